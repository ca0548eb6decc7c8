import { ReadStream } from 'node:tty';
import type { Watch } from '../watcher.js';
import type { Child, Launch } from './child.js';
import { TrailerReader } from './trailer.js';

/** A dumb terminal asks programs to draw no colours or cursor movements. */
const NAME = 'dumb';
const SIZE = { cols: 120, rows: 40 };

interface Terminal extends Required<Child> {
  pid: number;
  ended: Promise<number>;
  hangUp: () => void;
}

type OnData = (bytes: Buffer) => void;

async function openHere(script: string, { argv, cwd, env }: Launch, onData: OnData): Promise<Terminal> {
  const { spawn } = await import('@lydell/node-pty');
  const terminal = spawn('/bin/sh', ['-c', script, 'sh', ...argv], { ...SIZE, name: NAME, encoding: null, cwd, env });
  terminal.onData((bytes) => onData(Buffer.from(bytes)));
  return {
    pid: terminal.pid,
    ended: new Promise((resolve) =>
      terminal.onExit(({ exitCode, signal }) => resolve(signal ? 128 + signal : exitCode)),
    ),
    write: (chars) => terminal.write(chars),
    hangUp: () => terminal.kill('SIGHUP'),
  };
}

async function openWatched(
  script: string,
  { argv, cwd, env }: Launch,
  onData: OnData,
  watch: Watch,
): Promise<Terminal> {
  const { pid, fds, ended } = await watch.spawn({ script, argv, cwd, env: { ...env, TERM: NAME }, terminal: SIZE });
  // Reading fails once the other side is closed, which `ended` tells too.
  const stream = new ReadStream(fds[0] ?? -1).on('data', onData).on('error', () => {});
  // Closing our side hangs up.
  const hangUp = (): void => void stream.destroy();
  return { pid, ended: ended.finally(hangUp), write: (chars) => stream.write(chars), hangUp };
}

export async function startInTerminal(launch: Launch, watch: Watch | undefined): Promise<Child> {
  const { onBytes, onStart, onEnd, onExit } = launch;
  const reader = new TrailerReader(onBytes, (exitCode) => {
    terminal.hangUp();
    onExit(exitCode);
  });
  // Unread output is lost when a terminal closes, so the wrapper holds it open until we have the trailer.
  const script = `trap : INT QUIT; "$@"; code=$?; ${reader.print}; PATH=/usr/bin:/bin:$PATH sleep 30; exit $code`;
  const onData: OnData = (bytes) => reader.push(bytes);
  const terminal = await (watch ? openWatched(script, launch, onData, watch) : openHere(script, launch, onData));
  onStart(terminal.pid);
  void terminal.ended.then((exitCode) => {
    onEnd();
    onExit(exitCode);
  });
  return { write: terminal.write };
}
