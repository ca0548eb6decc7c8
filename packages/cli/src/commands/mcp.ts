import { serveMcp } from '@epiphany/mcp-server';
import { messageOf } from '@epiphany/protocol';
import type { Command } from 'commander';
import { onStopSignal } from '../exit.js';
import { overridesOf } from '../options.js';
import { printWarning } from '../terminal/output.js';
import { defineLogin } from './mcp-login.js';

async function serve(overrides: string[]): Promise<void> {
  const service = serveMcp({ overrides, onError: (error) => printWarning(messageOf(error)) });
  await new Promise<void>((resolve) => {
    onStopSignal(resolve);
    process.stdin.once('end', resolve).once('close', resolve);
  });
  await service.close();
}

export const runBare = () => serve([]);

export function define(command: Command): void {
  command.action(() => serve(overridesOf(command)));
  defineLogin(command.command('login'));
}
