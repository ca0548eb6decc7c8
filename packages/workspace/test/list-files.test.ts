import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, git, makeFolder, makeRepository, writeFiles } from '@epiphany/test-kit';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { listFiles } from '../src/index.js';
import { DROP_ROOT, hideGit, runScript, useEmptyHome } from './setting.js';

useEmptyHome();
const filesOf = async (root) => (await listFiles(root)).files;
const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, '']));
const gitLists = (root) => git(root, 'ls-files', '-z', '-co', '--exclude-standard').split('\0').filter(Boolean).sort();

describe.each([
  ['with git', () => {}],
  ['with no git on PATH', hideGit],
])('%s', (_, prepare) => {
  test('negations, nested ignore files, info/exclude and global excludes apply', async () => {
    const root = makeRepository();
    writeFiles(process.env.HOME, { '.config/git/ignore': '*.swp\n' });
    writeFiles(root, {
      '.gitignore': 'p/*\n!p/app\n*.log\nout/\n',
      '.git/info/exclude': 'mine\n',
      'src/.gitignore': '!keep.log\n!out/\n/local\n',
      ...empty('p/app/a', 'p/lib/b', 'a.log', 'mine', 'a.swp', 'local', 'out/c'),
      ...empty('src/keep.log', 'src/local', 'src/out/d', 'src/out/e.log'),
    });
    prepare();
    expect(await filesOf(root)).toEqual([
      '.gitignore',
      'local',
      'p/app/a',
      'src/.gitignore',
      'src/keep.log',
      'src/out/d',
    ]);
  });

  test('a worktree that lies inside its own repository is no part of it', async () => {
    const root = makeRepository({ a: '' });
    git(root, 'worktree', 'add', '-q', '.claude/worktrees/fix');
    prepare();
    expect([await filesOf(root), await filesOf(join(root, '.claude/worktrees/fix'))]).toEqual([['a'], ['a']]);
  });

  test('rules from above apply in a subfolder and in a linked worktree', async () => {
    const root = makeRepository({ '.gitignore': 'app/gen/\n', 'app/a': '' });
    const linked = join(makeFolder(), 'linked');
    git(root, 'worktree', 'add', '-q', linked);
    writeFiles(root, { '.git/info/exclude': 'mine\n', ...empty('app/gen/b', 'app/mine', 'other') });
    writeFiles(linked, empty('app/gen/b', 'app/mine', 'app/c'));
    prepare();
    expect(await filesOf(join(root, 'app'))).toEqual(['a']);
    expect(await filesOf(linked)).toEqual(['.gitignore', 'app/a', 'app/c']);
  });

  test('submodules and unignored nested clones are listed by their own rules', async () => {
    const library = makeRepository({ 'a.log': '', '.gitignore': 'junk\n' });
    const root = makeRepository({ '.gitignore': '*.log\nvendor/\n' });
    git(root, '-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', library, 'sub');
    for (const clone of ['deep/clone', 'vendor/clone']) git(root, 'clone', '-q', library, clone);
    writeFiles(root, empty('sub/junk', 'deep/clone/junk'));
    prepare();
    expect(await filesOf(root)).toEqual([
      '.gitignore',
      '.gitmodules',
      'deep/clone/.gitignore',
      'deep/clone/a.log',
      'sub/.gitignore',
      'sub/a.log',
    ]);
  });

  test('a folder that its repository wholly ignores stands alone', async () => {
    const root = makeRepository({
      '.gitignore': 'scratch\n',
      'scratch/a': '',
      'scratch/.gitignore': 'b',
      'scratch/b': '',
    });
    prepare();
    expect(await filesOf(join(root, 'scratch'))).toEqual(['.gitignore', 'a']);
  });

  test('an ignore file may have a BOM and CRLF, and names may be in any script', async () => {
    const root = makeRepository();
    writeFiles(root, { '.gitignore': '\uFEFFa\r\nмусор/\r\n', ...empty('a', 'мусор/b', '文 書\n.md', '...') });
    prepare();
    expect(await filesOf(root)).toEqual(['...', '.gitignore', '文 書\n.md']);
  });

  test('bad links and FIFOs are skipped and counted, unless ignored', async () => {
    const root = makeRepository({ '.gitignore': 'quiet\n', 'src/a': '' });
    const outside = makeFolder({ secret: '' });
    const links = {
      loop: 'loop',
      up: '.',
      out: join(outside, 'secret'),
      outdir: outside,
      dangling: 'no',
      good: 'src/a',
    };
    for (const [path, target] of Object.entries(links)) symlinkSync(target, join(root, path));
    execFileSync('mkfifo', ['pipe', 'quiet'], { cwd: root });
    prepare();
    expect(await listFiles(root)).toEqual({
      files: ['.gitignore', 'good', 'src/a'],
      skipped: [
        { path: 'dangling', reason: 'brokenLink' },
        { path: 'loop', reason: 'brokenLink' },
        { path: 'out', reason: 'linkOutside' },
        { path: 'outdir', reason: 'linkOutside' },
        { path: 'pipe', reason: 'notAFile' },
        { path: 'up', reason: 'notAFile' },
      ],
    });
  });

  test('a tree past the limit is refused with a way to narrow it', async () => {
    const root = makeRepository(empty('a', 'b', 'c'));
    prepare();
    expect((await listFiles(root, { maxFiles: 3 })).files).toHaveLength(3);
    await expect(listFiles(root, { maxFiles: 2 })).rejects.toMatchObject({
      code: 'tooManyFiles',
      message: expect.stringContaining('subfolder'),
    });
  });
});

test('a tracked file is listed though a rule matches it, and only while it exists', async () => {
  const root = makeRepository(empty('dist/deep/kept', 'a.log', 'gone', 'swapped'));
  writeFiles(root, { '.gitignore': 'dist\n*.log\n', gone: null, swapped: null, ...empty('dist/new', 'swapped/in') });
  expect(await filesOf(root)).toEqual(['.gitignore', 'a.log', 'dist/deep/kept', 'swapped/in']);
});

test('a tracked folder that became a link to elsewhere leaks nothing', async () => {
  const root = makeRepository({ 'src/a': '' });
  writeFiles(root, { src: null });
  symlinkSync(makeFolder({ a: 'secret' }), join(root, 'src'));
  expect(await listFiles(root)).toEqual({ files: [], skipped: [{ path: 'src', reason: 'linkOutside' }] });
});

test('core.excludesFile applies', async () => {
  const root = makeRepository();
  writeFiles(root, empty('a', 'b'));
  writeFiles(process.env.HOME, { '.gitconfig': '[core]\nexcludesFile = ~/rules\n', rules: 'a\n' });
  expect(await filesOf(root)).toEqual(['b']);
});

test('a folder that is no repository goes by its ignore files', async () => {
  const root = makeFolder({ '.gitignore': 'out/\n', '.git/not-a-repository': '', ...empty('a', 'out/b') });
  expect(await filesOf(root)).toEqual(['.gitignore', 'a']);
});

test('a repository with a damaged index is still listed', async () => {
  const root = makeRepository({ a: '' });
  writeFiles(root, { '.git/index': 'damaged' });
  expect(await filesOf(root)).toEqual(['a']);
});

test('unreadable files and folders are skipped and counted', async () => {
  const root = makeFolder(empty('a', 'b', 'locked/c'));
  chmodSync(root, 0o755);
  for (const path of ['b', 'locked']) chmodSync(join(root, path), 0);
  const list = await runScript(`${DROP_ROOT} console.log(JSON.stringify(await workspace.listFiles(args[0])))`, root);
  chmodSync(join(root, 'locked'), 0o755);
  expect(list).toEqual({ files: ['a'], skipped: ['b', 'locked'].map((path) => ({ path, reason: 'unreadable' })) });
});

test("nothing that a repository's config names is run or followed", async () => {
  const root = makeRepository({ a: '' });
  const marks = makeFolder();
  git(root, 'config', 'core.fsmonitor', `touch ${marks}/ran; true`);
  gitLists(root);
  expect(existsSync(join(marks, 'ran'))).toBe(true);
  rmSync(join(marks, 'ran'));
  git(root, 'config', 'core.worktree', makeFolder({ elsewhere: '' }));
  writeFiles(root, { b: '' });
  expect(await filesOf(root)).toEqual(['a', 'b']);
  expect(existsSync(join(marks, 'ran'))).toBe(false);
});

test("a hook's GIT_* variables do not redirect the listing", async () => {
  const other = makeRepository({ other: '' });
  const root = makeRepository({ tracked: '' });
  writeFiles(root, { '.gitignore': 'tracked\n' });
  vi.stubEnv('GIT_DIR', join(other, '.git'));
  vi.stubEnv('GIT_INDEX_FILE', join(other, '.git/index'));
  expect(await filesOf(root)).toEqual(['.gitignore', 'tracked']);
});

test('a home folder, the whole disk, a missing folder and an aborted call are refused', async () => {
  await expect(listFiles(process.env.HOME)).rejects.toMatchObject({ code: 'tooBroad' });
  await expect(listFiles('/')).rejects.toMatchObject({ code: 'tooBroad' });
  await expect(listFiles(join(makeFolder(), 'no'))).rejects.toMatchObject({ code: 'notAFolder' });
  await expect(listFiles(makeRepository(), { signal: AbortSignal.abort() })).rejects.toMatchObject({
    name: 'AbortError',
  });
});

test('any tree under any rules is listed as git lists it', async () => {
  const folder = fc.array(fc.constantFrom('a', 'b', 'c d', '[x]'), { maxLength: 3 });
  const file = fc.tuple(folder, fc.constantFrom('f.js', 'g.log', '#h', 'é')).map((parts) => parts.flat().join('/'));
  const glob = fc.constantFrom(
    'a',
    'b',
    '*',
    '**',
    '*.log',
    'f.*',
    '[ab]',
    '[!a].log',
    'f?js',
    'c d',
    '\\#h',
    '\\[x]',
    'é',
  );
  const rule = fc
    .tuple(
      fc.constantFrom('', '!'),
      fc.constantFrom('', '', '/'),
      fc.array(glob, { minLength: 1, maxLength: 2 }),
      fc.constantFrom('', '', '/', ' '),
    )
    .map(([not, anchor, parts, end]) => not + anchor + parts.join('/') + end);
  const rules = fc.array(rule, { maxLength: 4 }).map((lines) => lines.join('\n'));
  const trees = fc.record({
    files: fc.array(file, { minLength: 8, maxLength: 20 }),
    ignoreFiles: fc.array(
      fc.tuple(
        folder.map((parts) => parts.slice(0, 1)),
        rules,
      ),
      { minLength: 1, maxLength: 3 },
    ),
    exclude: rules,
    tracked: fc.nat(3),
  });
  const gitPath = process.env.PATH;
  const property = fc.asyncProperty(trees, async ({ files, ignoreFiles, exclude, tracked }) => {
    vi.stubEnv('PATH', gitPath);
    const root = makeFolder(empty(...files.slice(0, tracked)));
    git(root, 'init', '-q', '--template=');
    if (tracked > 0) commitAll(root);
    writeFiles(root, { ...empty(...files), '.git/info/exclude': exclude });
    for (const [parts, text] of ignoreFiles) writeFiles(root, { [[...parts, '.gitignore'].join('/')]: text });
    expect(await filesOf(root)).toEqual(gitLists(root));

    writeFiles(root, { '.git/index': null });
    const untracked = gitLists(root);
    hideGit();
    expect(await filesOf(root)).toEqual(untracked);
  });
  await fc.assert(property, { seed: 4, numRuns: 40 });
});
