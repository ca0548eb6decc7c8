import { spawn } from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { expect, onTestFinished, vi } from 'vitest';
import { EXECUTABLE } from './user.js';

export const KEYS = {
  enter: '\r',
  escape: '\x1b',
  up: '\x1b[A',
  tab: '\t',
  ctrlC: '\x03',
  ctrlD: '\x04',
  shiftTab: '\x1b[Z',
  ctrlG: '\x07',
  ctrlO: '\x0f',
};

/** Runs the executable on a real pseudo-terminal, and reads it as a person would: through a terminal emulator. */
export function openTerminal({ cwd, env }, ...args: string[]) {
  const size = { cols: 100, rows: 30 };
  const emulator = new xterm.Terminal({ ...size, scrollback: 5000, allowProposedApi: true });
  const pty = spawn(process.execPath, [EXECUTABLE, ...args], { ...size, cwd, env, name: 'xterm-256color' });
  let raw = '';
  let running = true;
  pty.onData((data) => {
    raw += data;
    emulator.write(data);
  });
  const exited = new Promise<number>((resolve) =>
    pty.onExit(({ exitCode }) => {
      running = false;
      resolve(exitCode);
    }),
  );
  onTestFinished(async () => {
    if (running) pty.kill('SIGKILL');
    await exited;
  });

  /** The scrollback and the screen. */
  function text(): string {
    const buffer = emulator.buffer.active;
    return Array.from({ length: buffer.length }, (_, row) => buffer.getLine(row)?.translateToString(true)).join('\n');
  }

  const until = (check: () => void) => vi.waitFor(check, { timeout: 30_000, interval: 20 });
  return {
    exited,
    text,
    raw: () => raw,
    press: (keys: string) => pty.write(keys),
    submit: (line: string) => pty.write(line + KEYS.enter),
    sees: (expected: string | RegExp) => until(() => expect(text()).toMatch(expected)),
    loses: (gone: string | RegExp) => until(() => expect(text()).not.toMatch(gone)),
    resize(cols: number, rows: number) {
      emulator.resize(cols, rows);
      pty.resize(cols, rows);
    },
  };
}

export async function openChat(user, ...args: string[]) {
  const chat = openTerminal(user, ...args);
  await chat.sees('context left');
  const finishes = async (answer: string) => {
    await chat.sees(answer);
    await chat.loses('Esc interrupts');
  };
  return { ...chat, finishes };
}
