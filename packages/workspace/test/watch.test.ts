import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder, writeFiles } from '@epiphany/test-kit';
import { expect, onTestFinished, test, vi } from 'vitest';
import { watchWorkspace } from '../src/index.js';
import { runScript, useEmptyHome } from './setting.js';

useEmptyHome();

async function listen(root) {
  const heard = [];
  const watcher = await watchWorkspace(root, (paths) => heard.push(...[paths].flat()));
  onTestFinished(() => watcher.close());
  const hears = (path, act = () => {}) =>
    vi.waitFor(
      () => {
        act();
        expect(heard).toContain(path);
      },
      { timeout: 20_000 },
    );
  return { heard, watcher, hears };
}

test('an edit and a deletion are reported by relative path', async () => {
  const root = makeFolder({ 'src/a': '', b: '' });
  const { watcher, hears } = await listen(root);
  expect(watcher.working).toBe(true);
  writeFiles(root, { 'src/a': 'new', b: null });
  await hears('src/a');
  await hears('b');
});

test('folders that are new, moved, made again or unignored come to be watched', async () => {
  const root = makeFolder({ '.gitignore': 'out\n', 'out/a': '', 'old/deep/a': '', 'again/a': '' });
  const { hears } = await listen(root);
  renameSync(join(root, 'old'), join(root, 'moved'));
  writeFiles(root, { 'new/deep/a': '', '.gitignore': '', again: null, 'again/a': '' });
  await hears('unknown');
  for (const path of ['new/deep/b', 'moved/deep/b', 'again/b', 'out/b']) {
    await hears(path, () => writeFiles(root, { [path]: 'x' }));
  }
});

test('closing one watcher leaves another of the same root working', async () => {
  const root = makeFolder();
  const [first, second] = await Promise.all([listen(root), listen(root)]);
  await first.watcher.close();
  writeFiles(root, { a: '' });
  await second.hears('a');
  expect(first.heard).toEqual([]);
  expect([first.watcher.working, second.watcher.working]).toEqual([false, true]);
});

test('a watcher says so once its root is gone', async () => {
  const top = makeFolder({ 'root/a': '' });
  const { watcher, hears } = await listen(join(top, 'root'));
  writeFiles(top, { root: null });
  await hears('unknown');
  await vi.waitFor(() => expect(watcher.working).toBe(false), { timeout: 20_000 });
});

test('a watcher that cannot start says so and does not throw', async () => {
  expect((await listen(join(makeFolder(), 'missing'))).watcher.working).toBe(false);
  expect((await listen(process.env.HOME)).watcher.working).toBe(false);
});

test('an open watcher does not keep the process alive', async () => {
  const script = 'console.log((await workspace.watchWorkspace(args[0], () => {})).working)';
  expect(await runScript(script, makeFolder({ 'src/a': '' }))).toBe(true);
});
