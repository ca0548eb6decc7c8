import { EpiphanyError, messageOf } from '@epiphany/protocol';

/** Codex's clients expect this one code for every refusal; `error.data.code` tells them apart. */
const INVALID_REQUEST = -32600;
const INTERNAL_ERROR = -32603;

export const MAX_MESSAGE_BYTES = 32 * 1024 * 1024;

export interface RpcFailure {
  code: number;
  message: string;
  data: { code: string };
}

export const refusal = (code: string, message: string): RpcFailure => ({
  code: INVALID_REQUEST,
  message,
  data: { code },
});

export const failureOf = (error: unknown): RpcFailure =>
  error instanceof EpiphanyError
    ? refusal(error.code, error.message)
    : { code: INTERNAL_ERROR, message: messageOf(error), data: { code: 'internalError' } };
