import { RpcError } from '@epiphany/app-server-protocol';
import type { ErrorCode } from '@epiphany/protocol';

export const hasCode = (error: unknown, code: ErrorCode): boolean =>
  error instanceof RpcError && error.data?.code === code;

/** A read that fails so needs no message: it is made again once the connection is back. */
export const isDisconnection = (error: unknown): boolean => error instanceof RpcError && error.code === -32000;
