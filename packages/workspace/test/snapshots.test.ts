import { chmodSync, existsSync, mkdirSync, statSync, symlinkSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { git, makeFolder, makeRepository, writeFiles } from '@epiphany/test-kit';
import { describe, expect, test } from 'vitest';
import { Snapshots } from '../src/index.js';
import { isSettled } from '../src/stamp.js';
import { DROP_ROOT, hideGit, openSnapshots, patch, runScript, settle, useEmptyHome } from './setting.js';

useEmptyHome();
const pathsOf = (deltas) => deltas.map(({ path }) => path);

describe('a digest', () => {
  test('follows content, names and the right to execute, wherever and whenever it is taken', async () => {
    const files = { a: 'one', 'src/b': 'two' };
    const root = makeRepository(files);
    const { snapshots } = openSnapshots(root);
    const start = await snapshots.digest();
    expect((await openSnapshots(makeFolder(files)).snapshots.take()).digest).toBe(start);
    const digests = [start];
    for (const change of [{ a: 'other' }, { a: null, c: 'one' }, { c: null }]) {
      writeFiles(root, change);
      digests.push(await snapshots.digest());
    }
    writeFiles(root, files);
    expect(await snapshots.digest()).toBe(start);
    chmodSync(join(root, 'a'), 0o755);
    expect(new Set([...digests, await snapshots.digest()]).size).toBe(5);
  });

  test.each([
    ['at once', async () => {}],
    ['later', settle],
  ])('notices an edit that keeps size and mtime, made %s', async (_, wait) => {
    const root = makeFolder();
    const { snapshots } = openSnapshots(root);
    const digests = new Set();
    for (const content of ['a', 'b', 'c']) {
      writeFiles(root, { file: content });
      utimesSync(join(root, 'file'), 1000, 1000);
      await wait();
      digests.add(await snapshots.digest());
    }
    expect(digests.size).toBe(3);
  });

  test('trusts no stamp from within a tick of the read, and allows for coarse clocks', () => {
    expect(isSettled({ ctimeMs: 10_000.5 }, 10_005)).toBe(false);
    expect(isSettled({ ctimeMs: 10_000.5 }, 10_100)).toBe(true);
    expect(isSettled({ ctimeMs: 10_000 }, 11_900)).toBe(false);
    expect(isSettled({ ctimeMs: 10_000 }, 13_000)).toBe(true);
  });

  test('is not changed by .epiphany/ or ignored files, though both are in snapshots', async () => {
    const root = makeRepository({ '.gitignore': '*.log\n' });
    const { snapshots, run } = openSnapshots(root);
    const start = await snapshots.digest();
    const deltas = await run(() => writeFiles(root, { '.epiphany/map.json': '{}', 'a.log': '' }));
    expect(await snapshots.digest()).toBe(start);
    expect(pathsOf(deltas)).toEqual(['.epiphany/map.json', 'a.log']);
  });

  test.each([
    ['a file in an empty folder', (root) => writeFiles(root, { 'empty/deep/new': '' })],
    ['a file beside ignored ones', (root) => writeFiles(root, { 'logs/new': '' })],
    ['an edited ignore file', (root) => writeFiles(root, { 'self/.gitignore': '.gitignore\n' })],
    ['info/exclude', (root) => writeFiles(root, { '.git/info/exclude': 'loose\n' })],
    ['global excludes', () => writeFiles(process.env.HOME, { '.config/git/ignore': 'loose\n' })],
    ['git add -f', (root) => git(root, 'add', '-f', 'logs/a.log')],
  ])('sees %s after the listing was cached', async (_, change) => {
    const root = makeRepository({ '.gitignore': '*.log\n', 'logs/a.log': '', 'self/.gitignore': '*\n', 'self/a': '' });
    writeFiles(root, { loose: '' });
    mkdirSync(join(root, 'empty/deep'), { recursive: true });
    await settle();
    const { snapshots } = openSnapshots(root);
    const start = await snapshots.digest();
    change(root);
    expect(await snapshots.digest()).not.toBe(start);
  });
});

describe('a snapshot', () => {
  test('runs no git when nothing changed', async () => {
    const root = makeRepository({ a: '' });
    await settle();
    const { snapshots } = openSnapshots(root);
    const first = await snapshots.take();
    hideGit();
    expect(await snapshots.take()).toEqual({ digest: first.digest, warnings: [] });
  });

  test('keeps the bytes that an earlier digest only hashed', async () => {
    const root = makeFolder({ a: 'one' });
    await settle();
    const { snapshots, run } = openSnapshots(root);
    await snapshots.digest();
    const [delta] = await run(() => writeFiles(root, { a: null }));
    expect(String(await snapshots.read(delta.before))).toBe('one');
  });

  test('sees no change in a file that became ignored or unignored', async () => {
    const root = makeFolder({
      '.gitignore': '.env\ndata/\n',
      '.env': 'key',
      'data/deep/a': '',
      notes: '',
      'src/b': '',
    });
    const deltas = await openSnapshots(root).run(() => writeFiles(root, { '.gitignore': 'notes\nsrc/\n' }));
    expect(pathsOf(deltas)).toEqual(['.gitignore']);
  });

  test('sees git rm of the last tracked file in an ignored folder', async () => {
    const root = makeRepository({ 'dist/kept': 'a' });
    writeFiles(root, { '.gitignore': 'dist\n', 'dist/built': '' });
    const deltas = await openSnapshots(root).run(() => git(root, 'rm', '-q', 'dist/kept'));
    expect(deltas).toMatchObject([{ path: 'dist/kept', after: null }]);
  });

  test.each([17, 300])('says that a file of %i MB is not kept, and still sees it change', async (megabytes) => {
    const root = makeFolder({ big: '' });
    truncateSync(join(root, 'big'), megabytes << 20);
    const { snapshots, run, undo } = openSnapshots(root);
    expect((await snapshots.take()).warnings).toEqual(['Changes to big cannot be undone: it is over 16 MB.']);
    const deltas = await run(() => writeFiles(root, { big: 'small' }));
    expect(await undo(deltas)).toEqual({ restore: [], skipped: [{ path: 'big', reason: 'it is over 16 MB' }] });
  });

  test('refuses a tree of over 4 GB', async () => {
    const root = makeFolder();
    for (let index = 0; index < 21; index++) {
      writeFiles(root, { [index]: '' });
      truncateSync(join(root, `${index}`), 200 << 20);
    }
    await expect(openSnapshots(root).snapshots.take()).rejects.toMatchObject({ code: 'tooLarge' });
  });

  test('says that an unreadable file is not kept', async () => {
    const [root, store] = [makeFolder({ locked: 'a' }), makeFolder()];
    chmodSync(root, 0o755);
    chmodSync(store, 0o777);
    chmodSync(join(root, 'locked'), 0);
    const script = `${DROP_ROOT} console.log(JSON.stringify(await new workspace.Snapshots(...args).take()))`;
    const { warnings } = await runScript(script, root, join(store, 'own'));
    expect(warnings).toEqual(['Changes to locked cannot be undone: it cannot be read.']);
  });

  test('works without git, and says what that costs', async () => {
    const root = makeRepository({ a: 'one' });
    hideGit();
    const { snapshots, run, undo } = openSnapshots(root);
    expect((await snapshots.take()).warnings).toEqual([expect.stringContaining('Git is missing')]);
    await undo(await run(() => writeFiles(root, { b: 'new' })));
    expect(existsSync(join(root, 'b'))).toBe(false);
  });

  test('leaves out its own store and excluded folders inside the workspace', async () => {
    const root = makeFolder({ a: '' });
    const snapshots = new Snapshots(root, join(root, 'store'), { exclude: [join(root, 'home')] });
    const before = await snapshots.take();
    writeFiles(root, { 'home/log': '', b: '' });
    expect(pathsOf(snapshots.changes(before, await snapshots.take()))).toEqual(['b']);
  });
});

describe('an edit of known files', () => {
  test('keeps ignored files with their modes, and null for absent ones', async () => {
    const root = makeFolder({ '.gitignore': '.env\n', '.env': 'key' });
    chmodSync(join(root, '.env'), 0o600);
    const { snapshots } = openSnapshots(root);
    const kept = await snapshots.keep(['.env', 'absent']);
    expect(Object.fromEntries(kept)).toEqual({ '.env': { oid: expect.any(String), mode: '100600' }, absent: null });
    expect(String(await snapshots.read(kept.get('.env')))).toBe('key');
  });

  test('is recorded where links lead, with the folders that it made', async () => {
    const root = makeFolder({ 'real/a': 'one', same: '' });
    mkdirSync(join(root, 'real/empty'));
    symlinkSync('real', join(root, 'folder'));
    symlinkSync('real/a', join(root, 'link'));
    const { snapshots, undo } = openSnapshots(root);
    const edit = { link: 'two', 'folder/empty/new/b': '', same: '' };
    const files = Object.keys(edit).map((path) => join(root, path));
    const deltas = await patch(snapshots, files, () => writeFiles(root, edit));
    expect(deltas).toMatchObject([{ path: 'real/a' }, { path: 'real/empty/new/b', folders: 1 }]);
    await undo(deltas);
    expect(statSync(join(root, 'real/empty')).isDirectory()).toBe(true);
    expect(existsSync(join(root, 'real/empty/new'))).toBe(false);
  });
});
