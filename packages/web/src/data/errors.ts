import { RpcError } from '@epiphany/app-server-protocol';

/** A read that fails so needs no message: it is made again once the connection is back. */
export const isDisconnection = (error: unknown): boolean => error instanceof RpcError && error.code === -32000;
