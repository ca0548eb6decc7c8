import { chmodSync, chownSync, linkSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { git, makeFolder, makeRepository, readText, writeFiles } from '@epiphany/test-kit';
import { expect, test } from 'vitest';
import { Snapshots } from '../src/index.js';
import { DROP_ROOT, openSnapshots, patch, runScript, settle, treeOf, useEmptyHome } from './setting.js';

useEmptyHome();

test("a patch, a shell edit and a new file are undone, and the user's edit is kept", async () => {
  const root = makeFolder({ patched: 'one', edited: 'two', mine: 'three' });
  const { snapshots, run, undo } = openSnapshots(root);
  const deltas = await patch(snapshots, ['patched'], () => writeFiles(root, { patched: 'agent' }));
  writeFiles(root, { mine: 'user' });
  const expected = { ...treeOf(root), patched: expect.stringMatching(/ one$/) };
  deltas.push(...(await run(() => writeFiles(root, { edited: 'agent', 'new/deep/file': 'agent' }))));
  expect((await undo(deltas)).skipped).toEqual([]);
  expect(treeOf(root)).toEqual(expected);
});

test('several names of one file are all taken back', async () => {
  const root = makeFolder({ a: 'old' });
  linkSync(join(root, 'a'), join(root, 'b'));
  const { run, undo } = openSnapshots(root);
  const start = treeOf(root);
  const deltas = await run(() => {
    writeFiles(root, { a: 'agent' });
    for (const name of ['c', 'd']) linkSync(join(root, 'a'), join(root, name));
  });
  await settle();
  expect((await undo(deltas)).restore).toHaveLength(4);
  expect(treeOf(root)).toEqual(start);
});

test('a file that the user also touched, between turns or after them, is left alone', async () => {
  const root = makeFolder({ between: '1', after: '2' });
  const { run, undo } = openSnapshots(root);
  const first = await run(() => writeFiles(root, { between: 'agent', after: 'agent' }));
  writeFiles(root, { between: 'user' });
  const second = await run(() => writeFiles(root, { between: 'user and agent' }));
  writeFiles(root, { after: 'user' });
  const tree = treeOf(root);
  expect((await undo([...first, ...second])).skipped).toEqual([
    { path: 'after', reason: 'it has changed since' },
    { path: 'between', reason: 'it was also changed by someone else' },
  ]);
  expect(treeOf(root)).toEqual(tree);
});

test("another thread's changes stay, and a delta marked unrestorable is reported", async () => {
  const root = makeFolder({ a: '1', b: '2', c: '3' });
  const { snapshots, store, run, undo } = openSnapshots(root);
  const ours = await patch(snapshots, ['a'], () => writeFiles(root, { a: 'ours' }));
  await patch(new Snapshots(root, store), ['b'], () => writeFiles(root, { b: 'theirs' }));
  const [unsure] = await run(() => writeFiles(root, { c: 'either' }));
  const { skipped } = await undo([...ours, { ...unsure, unrestorable: 'two threads ran' }]);
  expect(skipped).toEqual([{ path: 'c', reason: 'two threads ran' }]);
  expect(['a', 'b', 'c'].map((path) => readText(root, path))).toEqual(['1', 'theirs', 'either']);
});

test('any name, any bytes and files of nested clones come back exactly, and no .git is written', async () => {
  const root = makeRepository({ '.gitattributes': '* text eol=lf ident\n', 'tracked.log': 'kept' });
  git(root, 'clone', '-q', makeRepository({ inner: 'nested' }), 'clone');
  const files = { 'résumé 文書.txt': 'a\r\nb\n$Id$', latin: Buffer.from([0xe9, 0, 0xff]), '-a\nb': '\uFEFF' };
  writeFiles(root, { ...files, '.gitignore': '*.log\n' });
  const start = treeOf(root);
  const { run, undo } = openSnapshots(root);
  const changed = [...Object.keys(files), 'clone/inner', 'tracked.log'];
  await undo(await run(() => writeFiles(root, Object.fromEntries(changed.map((path) => [path, 'changed'])))));
  expect(treeOf(root)).toEqual(start);
});

test('modes, links and swaps of files and folders are undone, and the undo can be undone', async () => {
  const root = makeFolder({ script: 'a', secret: 'b', file: 'c', 'folder/deep/d': 'd', plain: 'e', 'linked/f': 'f' });
  const at = (path) => join(root, path);
  chmodSync(at('script'), 0o755);
  chmodSync(at('secret'), 0o600);
  symlinkSync('plain', at('link'));
  mkdirSync(at('empty'));
  const outside = makeFolder({ f: 'outside', plain: 'outside' });
  const [start, outsideStart] = [treeOf(root), treeOf(outside)];
  const { run, undo } = openSnapshots(root);
  const deltas = await run(() => {
    chmodSync(at('script'), 0o644);
    writeFiles(root, { secret: null, file: null, folder: null, link: null, plain: null, linked: null });
    writeFiles(root, { 'file/in/side': '1', folder: '2', link: '3', 'empty/new/file': '4' });
    symlinkSync(join(outside, 'plain'), at('plain'));
    symlinkSync(outside, at('linked'));
  });
  const end = treeOf(root);
  const plan = await undo(deltas);
  expect(treeOf(root)).toEqual(start);
  await undo(plan.restore);
  expect(treeOf(root)).toEqual(end);
  expect(treeOf(outside)).toEqual(outsideStart);
});

test('a new folder goes only if it is left empty, whichever turn made it', async () => {
  const root = makeFolder();
  const { run, undo } = openSnapshots(root);
  const first = await run(() => writeFiles(root, { 'gone/a': '1', 'stays/a': '2' }));
  const second = await run(() => writeFiles(root, { 'gone/b': '3', 'gone/a': null }));
  writeFiles(root, { 'stays/mine': 'user' });
  await undo([...first, ...second]);
  expect(Object.keys(treeOf(root))).toEqual(['stays', 'stays/mine']);
});

test("a file does not replace a folder that holds the user's files", async () => {
  const root = makeFolder({ a: 'file', '.gitignore': '*.log\n' });
  const { run, undo } = openSnapshots(root);
  const deltas = await run(() => writeFiles(root, { a: null, 'a/b': 'agent' }));
  writeFiles(root, { 'a/mine.log': 'user' });
  expect((await undo(deltas)).skipped).toEqual([{ path: 'a', reason: 'a/mine.log is in its way' }]);
  expect(readText(root, 'a/mine.log')).toBe('user');
});

test('a name that was a folder in one turn and a file in another is restored as only one of them', async () => {
  const root = makeFolder({ 'd/a': 'one' });
  const { run, undo } = openSnapshots(root);
  const first = await run(() => writeFiles(root, { d: null }));
  writeFiles(root, { d: 'user' });
  const second = await run(() => writeFiles(root, { d: null }));
  expect((await undo([...first, ...second])).skipped).toEqual([{ path: 'd/a', reason: 'd is in its way' }]);
  expect(readText(root, 'd')).toBe('user');
});

test('nothing is written through a symlink or a hard link, outside the workspace or into .git', async () => {
  const top = makeFolder({ 'root/src/a': 'one', 'root/hard': 'two', 'outside/b': 'three' });
  const root = join(top, 'root');
  const { run, undo } = openSnapshots(root);
  const deltas = await run(() => writeFiles(root, { 'src/a': null, hard: 'agent' }));
  writeFiles(root, { src: null });
  symlinkSync('../outside', join(root, 'src'));
  linkSync(join(root, 'hard'), join(top, 'outside/hard'));
  const outside = treeOf(join(top, 'outside'));
  const strays = ['../outside/c', join(top, 'outside/d'), '.git/config'].map((path) => ({ ...deltas[1], path }));
  const plan = await undo([...deltas, ...strays]);
  expect(plan.restore.map(({ path }) => path)).toEqual(['hard']);
  expect(plan.skipped).toHaveLength(4);
  expect(treeOf(join(top, 'outside'))).toEqual(outside);
});

test('a file that existed but was not in the snapshot is never deleted, even if it was moved', async () => {
  const root = makeFolder({
    '.gitignore': '.env\nnode_modules/\n',
    '.env': 'key',
    'node_modules/a': 'rows',
    'node_modules/b': 'more',
  });
  await settle();
  const { run, undo } = openSnapshots(root);
  const deltas = await run(() => {
    writeFiles(root, { '.gitignore': null });
    renameSync(join(root, 'node_modules/b'), join(root, 'moved'));
  });
  expect((await undo(deltas)).skipped).toContainEqual({ path: 'moved', reason: expect.stringContaining('only copy') });
  expect(['.env', 'node_modules/a', 'moved'].map((path) => readText(root, path))).toEqual(['key', 'rows', 'more']);
});

test('a moved file goes back, unless its old name is taken: then it stays', async () => {
  const root = makeFolder({ a: 'one', b: 'two' });
  await settle();
  const { run, undo } = openSnapshots(root);
  const deltas = await run(() => {
    for (const name of ['a', 'b']) renameSync(join(root, name), join(root, `${name}2`));
  });
  writeFiles(root, { b: 'user' });
  await undo(deltas);
  expect(Object.keys(treeOf(root))).toEqual(['a', 'b', 'b2']);
});

test('with a pruned snapshot, planning and restoring both say so and touch no file', async () => {
  const root = makeFolder({ a: 'one' });
  const { snapshots, store, run } = openSnapshots(root);
  const deltas = await run(() => writeFiles(root, { a: 'two', b: 'new' }));
  const [plan, tree] = [await snapshots.planRestore(deltas), treeOf(root)];
  rmSync(store, { recursive: true });
  await expect(snapshots.planRestore(deltas)).rejects.toMatchObject({ code: 'snapshotMissing' });
  await expect(snapshots.restore(plan)).rejects.toMatchObject({ code: 'snapshotMissing' });
  expect(treeOf(root)).toEqual(tree);
});

test('an edit between the plan and the restore stops it before any file is touched', async () => {
  const root = makeFolder({ a: '1', b: '2' });
  const { snapshots, run } = openSnapshots(root);
  const plan = await snapshots.planRestore(await run(() => writeFiles(root, { a: 'agent', b: 'agent' })));
  writeFiles(root, { b: 'user' });
  await expect(snapshots.restore(plan)).rejects.toMatchObject({ code: 'restoreFailed' });
  expect([readText(root, 'a'), readText(root, 'b')]).toEqual(['agent', 'user']);
});

test('a restore that was cut short can be run again', async () => {
  const root = makeFolder({ a: '1', b: '2' });
  const start = treeOf(root);
  const { snapshots, run, undo } = openSnapshots(root);
  const deltas = await run(() => writeFiles(root, { a: 'agent', b: 'agent' }));
  await snapshots.restore({ restore: (await snapshots.planRestore(deltas)).restore.slice(0, 1) });
  expect((await undo(deltas)).skipped).toEqual([]);
  expect(treeOf(root)).toEqual(start);
});

test('a restore that fails half way puts back what it did', async () => {
  const top = makeFolder({ 'root/a': '1', 'root/locked/b': '2' });
  if (process.getuid() === 0) {
    for (const path of ['', ...Object.keys(treeOf(top))]) chownSync(join(top, path), 65534, 65534);
  }
  const script = `
    import * as fs from 'node:fs';
    ${DROP_ROOT} process.chdir(args[0]);
    const snapshots = new workspace.Snapshots('.', '../store');
    const before = await snapshots.take();
    for (const path of ['a', 'locked/b', 'new']) fs.writeFileSync(path, 'agent');
    const plan = await snapshots.planRestore(snapshots.changes(before, await snapshots.take()));
    fs.chmodSync('locked', 0o555);
    console.log(JSON.stringify(await snapshots.restore(plan).catch((error) => error.message)));
    fs.chmodSync('locked', 0o755);`;
  expect(await runScript(script, join(top, 'root'))).toMatch(/^locked\/b could not be restored.*as they were/);
  expect(['a', 'locked/b', 'new'].map((path) => readText(top, `root/${path}`))).toEqual(['agent', 'agent', 'agent']);
});
