import { spawn } from 'node:child_process';
import type { Readable } from 'node:stream';
import { ProcessTree } from '@epiphany/sandbox';

const MAX_OUTPUT_BYTES = 2 ** 20;
/** What a hook leaves in the background may hold its output open. */
const LINGER_MS = 200;

export type Ending = { code: number; stdout: string; stderr: string } | { failure: string };

interface Launch {
  command: string;
  cwd: string;
  env: Record<string, string>;
  input: string;
  seconds: number;
  signal: AbortSignal;
  /** Holds whatever the hook leaves running. */
  parent: ProcessTree;
}

function collect(stream: Readable): () => string {
  const chunks: Buffer[] = [];
  let size = 0;
  stream.on('data', (chunk: Buffer) => {
    if (size < MAX_OUTPUT_BYTES) chunks.push(chunk);
    size += chunk.length;
  });
  return () => new TextDecoder().decode(Buffer.concat(chunks)).trim();
}

/** Runs one hook, outside the sandbox. If it takes too long it is ended, with all that it started. */
export function runHook({ command, cwd, env, input, seconds, signal, parent }: Launch): Promise<Ending> {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve({ failure: 'was interrupted' });
    const tree = new ProcessTree(parent);
    const child = spawn('bash', ['--norc', '-c', command], { cwd, env: { ...env, ...tree.env }, detached: true });
    if (child.pid !== undefined) tree.adopt(child.pid);
    const [stdout, stderr] = [collect(child.stdout), collect(child.stderr)];
    let stopped: string | undefined;
    const stop = (why: string): void => {
      stopped = why;
      void tree.kill();
    };
    const interrupt = (): void => stop('was interrupted');
    let timer = setTimeout(() => stop(`did not end within ${seconds} s, and was stopped`), seconds * 1000);
    const settle = (ending: Ending): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', interrupt);
      resolve(ending);
    };
    const end = (): void =>
      settle(stopped ? { failure: stopped } : { code: child.exitCode ?? 128, stdout: stdout(), stderr: stderr() });
    signal.addEventListener('abort', interrupt);
    child.on('error', (error) => settle({ failure: `did not start (${error.message})` }));
    child.on('exit', () => {
      tree.leaderEnded();
      clearTimeout(timer);
      // After one more look at the pipes, which a busy process may not have had.
      timer = setTimeout(() => setImmediate(end), LINGER_MS);
    });
    child.on('close', end);
    // A hook need not read its input.
    child.stdin.on('error', () => {}).end(input);
  });
}
