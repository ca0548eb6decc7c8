import type { Child, Launch } from './child.js';

/** A dumb terminal draws no colours or cursor movements, which a model would have to read as text. */
const TERMINAL = { name: 'dumb', cols: 120, rows: 40 };

export async function startInTerminal({ argv, cwd, env, onText, onStart, onEnd }: Launch): Promise<Child> {
  const { spawn } = await import('@lydell/node-pty');
  const [program = '', ...args] = argv;
  const terminal = spawn(program, args, { ...TERMINAL, cwd, env });
  onStart(terminal.pid);
  terminal.onData(onText);
  const exited = new Promise<number>((resolve) => {
    terminal.onExit(({ exitCode, signal }) => {
      onEnd();
      resolve(signal ? 128 + signal : exitCode);
    });
  });
  return { exited, write: (chars) => terminal.write(chars) };
}
