import { messageOf } from '@epiphany/core/internal';
import { EpiphanyError } from '@epiphany/protocol';

/** Codex's clients expect this one code for every refusal; `error.data.code` tells them apart. */
const INVALID_REQUEST = -32600;
const INTERNAL_ERROR = -32603;

export const MAX_MESSAGE_BYTES = 32 * 1024 * 1024;
const MAX_DEPTH = 128;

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

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Deep values parse, but would overflow the stack of whatever walks them next. */
export function checkDepth(params: unknown): void {
  let level = [params];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MAX_DEPTH)
      throw new EpiphanyError('limitExceeded', `The params are nested more than ${MAX_DEPTH} levels deep.`);
    level = level.flatMap((value) => (typeof value === 'object' && value ? Object.values(value) : []));
  }
}
