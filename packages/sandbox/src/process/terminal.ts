import type { Child, Launch } from './child.js';
import { TrailerReader } from './trailer.js';

/** A dumb terminal draws no colours or cursor movements, which a model would have to read as text. */
const TERMINAL = { name: 'dumb', cols: 120, rows: 40, encoding: null };

export async function startInTerminal({ argv, cwd, env, onBytes, onStart, onEnd, onExit }: Launch): Promise<Child> {
  const { spawn } = await import('@lydell/node-pty');
  const reader = new TrailerReader(onBytes, (exitCode) => {
    terminal.kill('SIGHUP');
    onExit(exitCode);
  });
  // Unread output is lost when a terminal closes, so the wrapper holds it open until we have the trailer.
  const wrapper = `trap : INT QUIT; ${reader.script}; PATH=/usr/bin:/bin:$PATH sleep 30; exit $code`;
  const terminal = spawn('/bin/sh', ['-c', wrapper, 'sh', ...argv], { ...TERMINAL, cwd, env });
  onStart(terminal.pid);
  terminal.onData((bytes) => reader.push(Buffer.from(bytes)));
  terminal.onExit(({ exitCode, signal }) => {
    onEnd();
    onExit(signal ? 128 + signal : exitCode);
  });
  return { write: (chars) => terminal.write(chars) };
}
