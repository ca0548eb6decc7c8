import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Socket } from 'node:net';
import { constants } from 'node:os';
import type { Child, Launch } from './child.js';
import { TrailerReader } from './trailer.js';

export async function startPiped({ argv, cwd, env, onBytes, onStart, onEnd, onExit }: Launch): Promise<Child> {
  const reader = new TrailerReader(onBytes, (exitCode) => {
    // What is left in the background must not keep this process alive.
    child.unref();
    if (child.stdout instanceof Socket) child.stdout.unref();
    onExit(exitCode);
  });
  // Node gives a child sockets, on which `> /dev/stderr` fails, so the output goes through a real pipe.
  const wrapper = `{ ${reader.script}; } 2>&1 | PATH=/usr/bin:/bin:$PATH cat`;
  const child = spawn('/bin/sh', ['-c', wrapper, 'sh', ...argv], {
    cwd,
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  if (child.pid === undefined) throw (await once(child, 'error'))[0];
  onStart(child.pid);
  child.stdout.on('data', (chunk: Buffer) => reader.push(chunk));
  child.once('exit', onEnd);
  // If no trailer came, the wrapper was killed along with the command.
  child.once('close', (code, signal) => onExit(signal ? 128 + constants.signals[signal] : code || 1));
  return {};
}
