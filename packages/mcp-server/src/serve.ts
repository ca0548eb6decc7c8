import { resolve } from 'node:path';
import { HostTools } from '@epiphany/sidecar';
import type { StoresOptions } from '@epiphany/thread-state';
import type { Transport } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { createServer } from './server.js';

export interface McpOptions extends StoresOptions {
  /** Any folder of the worktree. By default, the process's own. */
  cwd?: string;
  /** By default, the process's stdin and stdout. */
  transport?: Transport;
  /** Hears of what went wrong outside any tool call. */
  onError?: (error: unknown) => void;
}

export interface McpService {
  /** Ends the connection and any running check, and finishes saving the index. */
  close(): Promise<void>;
}

/** Long enough for the client's opening requests to be answered first. */
const PREPARE_AFTER_MS = 100;

/** Serves Epiphany's tools to one MCP client, on the workspace thread. */
export function serveMcp({ cwd = '.', transport, onError = () => {}, ...options }: McpOptions = {}): McpService {
  const tools = new HostTools({ ...options, cwd: resolve(cwd) });
  let timer: NodeJS.Timeout | undefined;
  let preparing: Promise<void> | undefined;
  const prepare = (): Promise<void> => (preparing ??= tools.prepare().catch(onError));

  const connection = serveStdio(
    () => {
      timer ??= setTimeout(() => void prepare(), PREPARE_AFTER_MS);
      return createServer(tools, prepare);
    },
    { transport, onerror: onError },
  );
  return {
    async close() {
      clearTimeout(timer);
      await connection.close();
      await preparing;
      await tools.close();
    },
  };
}
