import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, readText, writeFiles } from '@epiphany/test-kit';
import { shell } from '@epiphany/test-kit/model';
import { startRig } from './rig.js';

export const waitIn = (folder) => `touch ${folder}/waiting; until [ -e ${folder}/go ]; do sleep 0.01; done`;
export const WAIT = waitIn('.git');
export const GIT = 'git -c user.name=T -c user.email=t@example.invalid';
export const LARGE = Buffer.alloc(17 << 20, 'rows ');

/** An active thread in a repository with these files. */
export async function start(files = {}, { threadParams, ...options } = {}) {
  const rig = await startRig({ files, ...options });
  const threadId = await rig.thread({ mode: { name: 'observe' } }, threadParams?.(rig));
  const read = (path) => (existsSync(join(rig.cwd, path)) ? readText(rig.cwd, path) : null);
  return {
    rig,
    threadId,
    read: (...paths) => paths.map(read),
    turn: (...steps) => rig.turn(threadId, 'Work', ...steps),
    undo: (more, id = threadId) => rig.rewind(id, { numTurns: 1, restoreFiles: true, keepRules: true, ...more }),
    /** Runs a command that has WAIT in it, and does something while it waits. */
    during: async (command, act, folder = '.git') => {
      const { ended } = await rig.begin(threadId, 'Work', shell(command));
      await eventually(() => existsSync(join(rig.cwd, folder, 'waiting')));
      await act();
      writeFiles(rig.cwd, { [`${folder}/go`]: '' });
      await ended();
    },
  };
}
