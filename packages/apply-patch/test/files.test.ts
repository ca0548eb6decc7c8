import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { makeFolder, writeFiles } from '@epiphany/test-kit';
import { describe, expect, it, vi } from 'vitest';
import { applyPlan, PatchError, planPatch } from '../src/index.js';
import { apply, patch, tree } from './patching.js';

// The real file system, except that one chosen call fails as on a full disk.
const disk = vi.hoisted(() => ({ callsUntilFailure: Infinity }));
vi.mock('node:fs', async (importOriginal) => {
  const real = await importOriginal<Record<string, (...args: unknown[]) => unknown>>();
  const failing = ['renameSync', 'writeFileSync', 'mkdirSync', 'openSync', 'fchmodSync'].map((name) => [
    name,
    (...args: unknown[]) => {
      if (disk.callsUntilFailure-- === 0) throw new Error('ENOSPC: no space left on device');
      return real[name](...args);
    },
  ]);
  return { ...real, ...Object.fromEntries(failing) };
});

const FILES = { a: 'a\n', b: 'b\n', c: 'c\n' };
const EVERY_KIND = [
  '*** Add File: new/deep/笔 记.md',
  '+new',
  '*** Update File: a',
  '-a',
  '+A',
  '*** Delete File: b',
  '*** Update File: c',
  '*** Move to: new/c',
  '-c',
  '+C',
];
const RESULT = { a: 'A\n', new: 'folder', 'new/c': 'C\n', 'new/deep': 'folder', 'new/deep/笔 记.md': 'new\n' };

describe('a plan', () => {
  it('describes each change, and writes nothing until it is applied', async () => {
    const root = makeFolder(FILES);
    const plan = await planPatch(patch(...EVERY_KIND), root);
    expect(plan.changes).toMatchObject([
      { path: join(root, 'new/deep/笔 记.md'), kind: 'add', before: null, diff: 'new\n' },
      { path: join(root, 'a'), kind: 'update', after: Buffer.from('A\n'), diff: '@@ -1 +1 @@\n-a\n+A\n' },
      { path: join(root, 'b'), kind: 'delete', after: null, diff: 'b\n' },
      { path: join(root, 'c'), kind: 'update', movePath: join(root, 'new/c') },
    ]);
    expect(plan.paths).toEqual(['new/deep/笔 记.md', 'a', 'b', 'c', 'new/c'].map((path) => join(root, path)));
    expect(tree(root)).toEqual(FILES);
    await applyPlan(plan);
    expect(tree(root)).toEqual(RESULT);
  });

  it('shows what an add or a move would overwrite', async () => {
    const text = patch('*** Add File: a', '+new', '*** Update File: b', '*** Move to: c');
    expect((await planPatch(text, makeFolder(FILES))).changes).toMatchObject([
      { kind: 'update', diff: '@@ -1 +1 @@\n-a\n+new\n' },
      { kind: 'delete', diff: 'c\n' },
      { kind: 'update', diff: '' },
    ]);
  });

  it('names where a path leads that leaves the folder by .. or a link', async () => {
    const parent = makeFolder({ 'app/a': '', 'outside/a': '' });
    fs.symlinkSync('../outside', join(parent, 'app/folder'));
    fs.symlinkSync('../outside/missing', join(parent, 'app/dangling'));
    const text = patch('*** Add File: ../beside', '*** Add File: folder/new', '*** Add File: dangling');
    const { paths } = await planPatch(text, join(parent, 'app'));
    const expected = ['beside', 'app/folder/new', 'outside/new', 'app/dangling', 'outside/missing'];
    expect(paths).toEqual(expected.map((path) => join(parent, path)));
  });
});

describe('a patch', () => {
  it('keeps a file executable when it is edited, moved or overwritten', async () => {
    const root = makeFolder(FILES);
    for (const name of ['a', 'b', 'c']) fs.chmodSync(join(root, name), 0o750);
    await apply(root, '*** Update File: a', '-a', '*** Update File: b', '*** Move to: d', '*** Add File: c');
    expect(['a', 'c', 'd'].map((name) => fs.statSync(join(root, name)).mode & 0o777)).toEqual([0o750, 0o750, 0o750]);
  });

  it('builds on its own earlier operations', async () => {
    const root = makeFolder({ a: 'a\n' });
    await apply(root, '*** Delete File: a', '*** Add File: a/b', '+1', '*** Update File: ./a/b', '-1', '+2');
    expect(tree(root)).toEqual({ a: 'folder', 'a/b': '2\n' });
  });

  it('edits through a link, but deletes the link itself', async () => {
    const root = makeFolder({ a: '1\n' });
    for (const name of ['kept', 'gone']) fs.symlinkSync('a', join(root, name));
    await apply(root, '*** Update File: kept', '-1', '+2', '*** Update File: a', '-2', '+3', '*** Delete File: gone');
    expect(tree(root)).toEqual({ a: '3\n', kept: 'link' });
  });

  it.each([
    ['*** Update File: c|-other', 'Hunk 1 of c does not apply'],
    ['*** Update File: missing|-a', 'missing cannot be updated: there is no file'],
    ['*** Delete File: missing', 'missing cannot be deleted'],
    ['*** Delete File: folder', 'is a folder'],
    ['*** Add File: c/inner', 'is a file'],
    ['*** Add File: x|*** Add File: x/inner', 'is a file'],
    ['*** Update File: pipe|-a', 'not a regular file'],
    ['*** Add File: loop', 'loop of symbolic links'],
    ['*** Update File: huge|-a', 'over the limit of 32 MiB'],
    [`*** Add File: ${'x'.repeat(300)}`, 'name too long'],
  ])('changes no file if its third operation is refused (%#)', async (third, message) => {
    const root = makeFolder({ ...FILES, 'folder/a': '', huge: '' });
    execFileSync('mkfifo', [join(root, 'pipe')]);
    fs.symlinkSync('loop', join(root, 'loop'));
    fs.truncateSync(join(root, 'huge'), 33 * 1024 * 1024);
    const lines = ['*** Update File: a', '-a', '*** Delete File: b', ...third.split('|'), '*** Add File: last'];
    const error = await apply(root, ...lines).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(PatchError);
    expect(error.message).toContain(message);
    writeFiles(root, { huge: null, pipe: null, loop: null, folder: null });
    expect(tree(root)).toEqual(FILES);
  });

  it('changes no file whichever write fails', async () => {
    const root = makeFolder(FILES);
    const plan = await planPatch(patch(...EVERY_KIND), root);
    let failures = 0;
    for (; ; failures++) {
      disk.callsUntilFailure = failures;
      const error = await applyPlan(plan).catch((thrown) => thrown);
      disk.callsUntilFailure = Infinity;
      if (!error) break;
      expect(error.message).toMatch(/ENOSPC.*No file was changed/);
      expect(tree(root)).toEqual(FILES);
    }
    expect(failures).toBeGreaterThan(10);
    expect(tree(root)).toEqual(RESULT);
  });

  it.each([{ a: 'x\n' }, { b: null }, { 'new/c': 'mine\n' }])('is refused after a change of %j', async (change) => {
    const root = makeFolder(FILES);
    const plan = await planPatch(patch(...EVERY_KIND), root);
    writeFiles(root, change);
    const before = tree(root);
    await expect(applyPlan(plan)).rejects.toThrow('changed since the patch was read');
    expect(tree(root)).toEqual(before);
  });

  it('is refused if a folder has become a link since it was planned', async () => {
    const [root, outside] = [makeFolder(), makeFolder()];
    const plan = await planPatch(patch('*** Add File: folder/a'), root);
    fs.symlinkSync(outside, join(root, 'folder'));
    await expect(applyPlan(plan)).rejects.toThrow('changed since');
    expect(tree(outside)).toEqual({});
  });
});
