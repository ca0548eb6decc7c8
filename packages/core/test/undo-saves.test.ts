import { setTimeout as sleep } from 'node:timers/promises';
import { sandboxStatus } from '@epiphany/sandbox';
import { git, requires, writeFiles } from '@epiphany/test-kit';
import { shell } from '@epiphany/test-kit/model';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { start, waitIn } from './undo-scene.js';

// The user saves in the very places where a command writes.

const { available } = await sandboxStatus();
const confines = requires('bubblewrap', available && process.platform === 'linux', 'the tests of watched saves');
const FILES = { '.gitignore': '__pycache__/\n', '__pycache__/keep': '', 'a.txt': 'old\n', 'src/b': 'b', 'src/c': 'c' };
/** Undo tracks no cache that a command does not name, so these marks stay out of its reports. */
const WAIT = `(cd "$(echo __pycache__)"; ${waitIn('.')})`;
/** Nobody saves a file within this time of a command's writing it. */
const PAUSE_MS = 500;

afterEach(() => vi.restoreAllMocks());

async function scene(sandbox) {
  // Root's unconfined commands are watched too, and here the command's text is to be the only witness.
  if (sandbox === 'danger-full-access') vi.spyOn(process, 'getuid').mockReturnValue(1000);
  const started = await start(FILES, { sandbox });
  async function saveDuring(command, saves) {
    const save = async () => (await sleep(PAUSE_MS), writeFiles(started.rig.cwd, saves));
    await started.during(`${command}; ${WAIT}`, save, '__pycache__');
  }
  return { ...started, saveDuring };
}

describe.each(['danger-full-access', ...(confines ? ['workspace-write'] : [])])('under %s, a save stays', (sandbox) => {
  test('in a file that the command wrote before', async () => {
    const { read, undo, saveDuring } = await scene(sandbox);
    await saveDuring('sed -i s/old/new/ a.txt; echo x > src/b; echo x > src/c', { 'a.txt': 'mine\n', 'src/b': 'mine' });
    expect(await undo()).toMatchObject({ restoredPaths: ['src/c'], uncertainPaths: ['a.txt', 'src/b'] });
    expect(read('a.txt', 'src/b', 'src/c')).toEqual(['mine\n', 'mine', 'c']);
  });

  test('in a folder that the command renamed', async () => {
    const { read, undo, saveDuring } = await scene(sandbox);
    await saveDuring('mv src lib', { 'lib/b': 'mine', 'lib/new': 'mine' });
    expect(await undo()).toMatchObject({ uncertainPaths: ['lib/b', 'lib/new'] });
    expect(read('src/b', 'src/c', 'lib/b', 'lib/c', 'lib/new')).toEqual(['b', 'c', 'mine', null, 'mine']);
  });

  test('and a file that the command edits after it moved its folder goes back', async () => {
    const { read, turn, undo } = await scene(sandbox);
    await turn(shell('mv src lib && sed -i s/b/x/ lib/b'));
    expect([(await undo()).complete, ...read('src/b', 'lib/b')]).toEqual([true, 'b', null]);
  });

  test('and a file that the command itself writes again and again goes back', async () => {
    const { read, turn, undo } = await scene(sandbox);
    await turn(shell('for n in 1 2; do echo $n >> a.txt; sleep 0.2; done; (echo 1; sleep 0.2; echo 2) > src/b'));
    expect([(await undo()).complete, ...read('a.txt', 'src/b')]).toEqual([true, 'old\n', 'b']);
  });
});

test.each(['git restore .', 'git checkout -- .', 'git reset -q --hard'])('a save after %s stays', async (command) => {
  const { rig, read, undo, saveDuring } = await scene('danger-full-access');
  writeFiles(rig.cwd, { 'a.txt': 'uncommitted\n' });
  await saveDuring(command, { 'src/b': 'mine', 'src/new': 'mine' });
  expect(await undo()).toMatchObject({ restoredPaths: ['a.txt'], uncertainPaths: ['src/b', 'src/new'] });
  expect([...read('a.txt', 'src/b'), git(rig.cwd, 'diff', '--cached')]).toEqual(['uncommitted\n', 'mine', '']);
});

test('a command that only reads leaves no doubt, though nothing watched it', async () => {
  const { turn, undo } = await scene('danger-full-access');
  await turn(shell('ls src'));
  expect(await undo()).not.toHaveProperty('beyondProject');
});
