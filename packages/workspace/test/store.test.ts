import { once } from 'node:events';
import { readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { git, makeFolder, makeRepository, readText, writeFiles } from '@epiphany/test-kit';
import { expect, test, vi } from 'vitest';
import { Snapshots } from '../src/index.js';
import { cacheKeyOf, loadHashes } from '../src/snapshots/hash-cache.js';
import { ObjectStore } from '../src/snapshots/object-store.js';
import { openSnapshots, runScript, settle, startScript, treeOf, useEmptyHome } from './setting.js';

useEmptyHome();
const DAY = 86_400_000;
const fixtures = join(import.meta.dirname, 'fixtures');
const manyFiles = (count) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`d${n % 7}/${n}`, `${n}`]));
const objectOf = ({ oid }) => `objects/${oid.slice(0, 2)}/${oid.slice(2)}`;

test('the store is private, and git can read it', async () => {
  const root = makeFolder({ a: 'one\r\n' });
  const { store, run } = openSnapshots(root);
  const [{ before }] = await run(() => writeFiles(root, { a: null }));
  expect(git(root, '--git-dir', store, 'cat-file', 'blob', before.oid)).toBe('one\r\n');
  expect([store, join(store, objectOf(before))].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0]);
});

test("a kill during a snapshot, under a hook's variables, harms neither the store nor any .git", async () => {
  const root = makeRepository(manyFiles(200));
  git(root, '-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', makeRepository({ a: 'sub' }), 'sub');
  const start = treeOf(root);
  const { store, run, undo } = openSnapshots(root);
  vi.stubEnv('GIT_INDEX_FILE', join(root, '.git/index'));
  vi.stubEnv('GIT_OBJECT_DIRECTORY', join(root, '.git/objects'));
  const script = `
    import { existsSync, readdirSync } from 'node:fs';
    const objects = args[1] + '/objects';
    const watch = () => existsSync(objects) && readdirSync(objects).length > 5 ? process.kill(process.pid, 'SIGKILL') : setImmediate(watch);
    watch();
    await new workspace.Snapshots(...args).take();
    process.exit();`;
  expect(await once(startScript(script, root, store), 'exit')).toEqual([null, 'SIGKILL']);
  await undo(await run(() => writeFiles(root, { d0: null, d1: null, 'sub/a': 'changed' })));
  expect(treeOf(root)).toEqual(start);
});

test('processes share a store, and agree on the digest', async () => {
  const root = makeFolder(manyFiles(200));
  const { store, snapshots } = openSnapshots(root);
  const script = 'console.log(JSON.stringify(await new workspace.Snapshots(...args).take()))';
  const [first, second] = await Promise.all([runScript(script, root, store), runScript(script, root, store)]);
  expect([first.digest, second.digest]).toEqual([await snapshots.digest(), await snapshots.digest()]);
  expect(git(root, '--git-dir', store, 'fsck', '--dangling').match(/dangling blob/g)).toHaveLength(200);
});

test('a new process takes hashes from the cache, and does without a damaged one', async () => {
  const root = makeFolder(manyFiles(100));
  await settle();
  const { store, snapshots, run } = openSnapshots(root);
  const digest = await snapshots.digest();
  const cache = readText(store, 'hashes.json');
  // Only a process that did not read the file can be misled by this.
  writeFiles(store, { 'hashes.json': cache.replace(/[0-9a-f]{40}/, '0'.repeat(40)) });
  expect(await new Snapshots(root, store).digest()).not.toBe(digest);
  for (const damaged of [cache.slice(0, 99), '', 'null', '{"version":1,"hashes":[1]}', '{"version":2}']) {
    writeFiles(store, { 'hashes.json': damaged });
    expect(await new Snapshots(root, store).digest()).toBe(digest);
  }
  expect(await run(() => {})).toEqual([]);
});

test('version 1 of the cache and of deltas is still read', async () => {
  const stamp = { ino: 7, size: 4, mode: 0o100644, mtimeMs: 1000.5, ctimeMs: 2000.5 };
  const hashes = await loadHashes(new ObjectStore(fixtures));
  expect(hashes.get(cacheKeyOf(stamp, 'a'))).toBe('5626abf0f72e58d7a153368ba57db4c673c0e171');

  const root = makeFolder({ a: 'one\n' });
  const { snapshots, undo } = openSnapshots(root);
  await snapshots.take();
  writeFiles(root, { a: null, 'new/a': 'one\n' });
  const deltas = JSON.parse(readFileSync(join(fixtures, 'deltas.json'), 'utf8'));
  deltas[1].after.mode = statSync(join(root, 'new/a')).mode.toString(8);
  await undo(deltas);
  expect(treeOf(root)).toEqual({ a: '100644 one\n' });
});

test('a store that was deleted is filled again by the next snapshot', async () => {
  const root = makeFolder({ a: 'one' });
  await settle();
  const { store, snapshots, run, undo } = openSnapshots(root);
  await snapshots.take();
  rmSync(store, { recursive: true });
  await undo(await run(() => writeFiles(root, { a: 'two' })));
  expect(readText(root, 'a')).toBe('one');
});

test('a damaged object is never restored, and is mended before its file is replaced', async () => {
  const root = makeFolder({ a: 'one' });
  const { store, snapshots, run, undo } = openSnapshots(root);
  const deltas = await run(() => writeFiles(root, { a: 'two' }));
  writeFiles(store, { [objectOf(deltas[0].after)]: readFileSync(join(store, objectOf(deltas[0].before))) });
  expect(await snapshots.read(deltas[0].after)).toBeUndefined();
  await undo((await undo(deltas)).restore);
  expect(readText(root, 'a')).toBe('two');
});

test('a store that cannot be written fails the snapshot by name, but not the digest', async () => {
  const snapshots = new Snapshots(makeFolder({ a: '' }), join(makeFolder({ file: '' }), 'file/store'));
  await expect(snapshots.take()).rejects.toMatchObject({ code: 'storeFailed' });
  expect(await snapshots.digest()).toMatch(/^[0-9a-f]{64}$/);
});

test('bytes are kept for 30 days after the last snapshot that held them', async () => {
  const root = makeFolder({ early: 'one', late: 'two' });
  const { store, snapshots, run } = openSnapshots(root);
  const [early] = await run(() => writeFiles(root, { early: null }));
  const start = Date.now();
  const keptOnDay = async (day, prune, ...deltas) => {
    vi.setSystemTime(start + day * DAY);
    await prune();
    return Promise.all(deltas.map(async ({ before }) => (await snapshots.read(before)) !== undefined));
  };
  expect(await keptOnDay(30, () => snapshots.prune(), early)).toEqual([true]);
  const [late] = await run(() => writeFiles(root, { late: null }));
  expect(await keptOnDay(33, () => snapshots.prune(), early, late)).toEqual([false, true]);
  expect(await keptOnDay(63, () => Snapshots.pruneAll(dirname(store)), late)).toEqual([false]);
});
