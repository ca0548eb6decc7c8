import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { type Files, makeFolder, makeRepository, writeFiles } from '@epiphany/test-kit';
import { configFor, patch, startScriptedModel } from '@epiphany/test-kit/model';
import { onTestFinished } from 'vitest';

export const EXECUTABLE = fileURLToPath(new URL('../bin/epiphany.js', import.meta.url));

export const PROJECT = {
  'src/cart.ts': `import { taxOf } from './tax.js';

export function totalPrice(prices: number[]): number {
  const sum = prices.reduce((a, b) => a + b, 0);
  return sum + taxOf(sum);
}
`,
  'src/tax.ts': 'export function taxOf(amount: number): number {\n  return amount * 0.2;\n}\n',
  'notes.txt': 'first\n',
};

export const editNotes = () => patch('*** Update File: notes.txt', '@@', '-first', '+second');

/** Someone with an empty home and a repository, who runs the built executable. */
export function newUser(files: Files = PROJECT) {
  const home = makeFolder();
  const cwd = makeRepository(files);
  const env: Record<string, string> = { PATH: process.env.PATH ?? '', HOME: home, EPIPHANY_HOME: home };

  function start(...args: string[]) {
    const child = spawn(process.execPath, [EXECUTABLE, ...args], { cwd, env });
    child.stdin.on('error', () => {}); // A command need not read its input.
    onTestFinished(() => void child.kill('SIGKILL'));
    return child;
  }

  async function pipe(input: string | Uint8Array, ...args: string[]) {
    const child = start(...args);
    child.stdin.end(input);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    return { code, stdout, stderr };
  }

  const run = (...args: string[]) => pipe('', ...args);
  const json = async (...args: string[]) => JSON.parse((await run(...args, '--json')).stdout);
  return { home, cwd, env, start, pipe, run, json };
}

/** The same, with a scripted model in the config. Its commands need no sandbox. */
export async function userWithModel(steps = [], files: Files = PROJECT) {
  const user = newUser(files);
  const model = await startScriptedModel(steps);
  onTestFinished(() => model.close());
  writeFiles(user.home, { 'config.toml': configFor(model, { config: 'model_context_window = 100000' }) });
  return { ...user, model };
}
