import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Socket } from 'node:net';
import type { Watch } from '../watcher.js';
import { type Child, exitCodeOf, type Launch } from './child.js';
import { TrailerReader } from './trailer.js';

interface Shell {
  pid: number;
  /** Its output and its errors. */
  streams: Socket[];
  ended: Promise<number>;
  unref?: () => void;
}

const CAT = 'PATH=/usr/bin:/bin:$PATH cat';

async function spawnHere(script: string, { argv, cwd, env }: Launch): Promise<Shell> {
  // Node gives a child sockets, on which `> /dev/stderr` fails, so the output goes through real pipes.
  const wrapper = `{ { ${script}; } 2>&1 >&3 3>&- | ${CAT} >&2 3>&-; } 3>&1 | ${CAT}`;
  const child = spawn('/bin/sh', ['-c', wrapper, 'sh', ...argv], {
    cwd,
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  if (child.pid === undefined) throw (await once(child, 'error'))[0];
  return {
    pid: child.pid,
    streams: [child.stdout, child.stderr].filter((stream) => stream instanceof Socket),
    ended: new Promise((resolve) => child.once('exit', (code, signal) => resolve(exitCodeOf(code, signal)))),
    unref: () => child.unref(),
  };
}

async function spawnWatched(script: string, { argv, cwd, env }: Launch, watch: Watch): Promise<Shell> {
  const { pid, fds, ended } = await watch.spawn({ script, argv, cwd, env });
  return { pid, ended, streams: fds.map((fd) => new Socket({ fd, writable: false })) };
}

export async function startPiped(launch: Launch, watch: Watch | undefined): Promise<Child> {
  const { onBytes, onErrorBytes, onStart, onEnd, onExit } = launch;
  const listeners = onErrorBytes ? [onBytes, onErrorBytes] : [onBytes];
  let unfinished = listeners.length;
  const onTrailer = (exitCode: number): void => {
    if (--unfinished > 0) return;
    // What is left in the background must not keep this process alive.
    shell.unref?.();
    for (const stream of shell.streams) stream.unref();
    onExit(exitCode);
  };
  const readers = listeners.map((listener) => new TrailerReader(listener, onTrailer));
  const trailers = readers.map(({ print }, index) => `${print} >&${index + 1}`).join('; ');
  const script = `{ "$@"; code=$?; ${trailers}; }${onErrorBytes ? '' : ' 2>&1'}`;
  const shell = await (watch ? spawnWatched(script, launch, watch) : spawnHere(script, launch));
  onStart(shell.pid);
  const closed = shell.streams.map((stream, index) => {
    stream.on('data', (chunk: Buffer) => readers[index]?.push(chunk));
    return once(stream, 'close');
  });
  void shell.ended.then(onEnd);
  void Promise.allSettled(closed)
    .then(() => shell.ended)
    .then(onExit);
  return {};
}
