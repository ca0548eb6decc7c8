import { resolve } from 'node:path';
import { Harness, type HarnessOptions, prepareForHost, type Sight } from '@epiphany/core/internal';
import type { Transport } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { createServer } from './server.js';

export interface McpOptions extends HarnessOptions {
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
  const harness = new Harness(options);
  const folder = resolve(cwd);
  const sight: Sight = { state: undefined };
  let timer: NodeJS.Timeout | undefined;
  let preparing: Promise<void> | undefined;
  const prepare = (): Promise<void> => (preparing ??= prepareForHost(harness, folder, sight).catch(onError));

  const connection = serveStdio(
    () => {
      timer ??= setTimeout(() => void prepare(), PREPARE_AFTER_MS);
      return createServer(harness, folder, sight, prepare);
    },
    { transport, onerror: onError },
  );
  return {
    async close() {
      clearTimeout(timer);
      await connection.close();
      await preparing;
      await harness.close();
    },
  };
}
