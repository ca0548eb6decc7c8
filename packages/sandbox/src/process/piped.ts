import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { Socket } from 'node:net';
import { constants } from 'node:os';
import { StringDecoder } from 'node:string_decoder';
import type { Child, Launch } from './child.js';
import { TrailerReader } from './trailer.js';

/**
 * Node gives a child sockets, on which `> /dev/stderr` fails, so the output goes through a real pipe and `cat`.
 * The exit code follows it down that pipe: we then know that all of it has arrived, without waiting for
 * background processes to let go of the pipe.
 */
const wrapper = (token: string): string =>
  `{ "$@"; printf '\\377${token}%03d' $?; } 2>&1 | PATH=/usr/bin:/bin:$PATH cat`;

export async function startPiped({ argv, cwd, env, onText, onStart, onEnd }: Launch): Promise<Child> {
  const token = randomBytes(8).toString('hex');
  const child = spawn('/bin/sh', ['-c', wrapper(token), 'sh', ...argv], {
    cwd,
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  if (child.pid === undefined) throw (await once(child, 'error'))[0];
  onStart(child.pid);
  child.once('exit', onEnd);

  const decoder = new StringDecoder('utf8');
  const exited = new Promise<number>((resolve) => {
    const finish = (exitCode: number): void => {
      onText(decoder.end());
      // What is left in the background must not keep this process alive.
      child.unref();
      if (child.stdout instanceof Socket) child.stdout.unref();
      resolve(exitCode);
    };
    const reader = new TrailerReader(token, (bytes) => onText(decoder.write(bytes)), finish);
    child.stdout.on('data', (chunk: Buffer) => reader.push(chunk));
    // Without a trailer, the wrapper was killed along with the command.
    child.once('close', (code, signal) => finish(signal ? 128 + constants.signals[signal] : code || 1));
  });
  return { exited };
}
