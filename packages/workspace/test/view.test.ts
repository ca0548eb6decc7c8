import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { makeFolder, makeRepository, writeFiles } from '@epiphany/test-kit';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Snapshots, View } from '../src/index.js';
import { inotify } from '../src/view/inotify.js';
import { openSnapshots, settle, useEmptyHome } from './setting.js';

useEmptyHome();

const FILES = { '.gitignore': 'out\n*.log\n', a: 'a', 'src/b': 'b', 'src/deep/c': 'c', 'out/d': 'd', 'e.log': 'e' };

/** Snapshots that follow a folder, and a twin that always sweeps. */
async function follow(root) {
  await settle();
  const [{ snapshots }, twin] = [openSnapshots(root), openSnapshots(root).snapshots];
  onTestFinished(() => snapshots.close());
  await snapshots.follow();
  let before = await Promise.all([snapshots.take(), twin.take()]);
  const versions = (files) =>
    Object.fromEntries([...files].map(([path, file]) => [path, [file.version, file.ignored]]));
  /** What changed since the last call, which must be what a sweep finds. */
  const changed = async () => {
    const after = [await snapshots.take(), await twin.take()];
    const [deltas, swept] = [snapshots, twin].map((each, at) => each.changes(before[at], after[at]));
    expect(versions(snapshots.filesOf(after[0]))).toEqual(versions(twin.filesOf(after[1])));
    expect({ ...after[0] }).toEqual({ ...after[1] });
    // Whether a file counts as moved in goes by the moment of each look.
    const plain = (list) => list.map((delta) => ({ ...delta, unrestorable: undefined }));
    expect(plain(deltas)).toEqual(plain(swept));
    before = after;
    return deltas.map(({ path }) => path);
  };
  return { snapshots, changed };
}

/** Maps a file's first byte into memory, until `close` or the test's end. */
function mapped(root, path) {
  const libc = createRequire(import.meta.url)('koffi').load(null);
  const fd = fs.openSync(join(root, path), 'r+');
  let memory = libc.func('void *mmap(void *, size_t, int, int, int, long)')(null, 1, 3, 1, fd, 0);
  fs.closeSync(fd);
  const file = {
    write: (char) => (libc.func('void *memset(void *, int, size_t)')(memory, char.charCodeAt(0), 1), file),
    close() {
      if (memory) libc.func('int munmap(void *, size_t)')(memory, 1);
      memory = undefined;
    },
  };
  onTestFinished(() => file.close());
  return file;
}

const textOf = async (snapshots, path) =>
  String(await snapshots.read(snapshots.filesOf(await snapshots.take()).get(path).version));

function countSweeps() {
  const sweep = vi.spyOn(View.prototype, 'sweep');
  onTestFinished(() => sweep.mockRestore());
  return () => sweep.mock.contexts.filter((view) => view.isFollowed).length;
}

describe.runIf(process.platform === 'linux')('with the watcher', () => {
  test('edits, new and removed files and folders, ignored or not, need no sweep', async () => {
    const root = makeRepository(FILES);
    const { changed } = await follow(root);
    const sweeps = countSweeps();
    writeFiles(root, { a: 'new', 'src/b': null, 'new/deep/*': '', 'f.log': '', 'out/d': 'new' });
    expect(await changed()).toEqual(['a', 'f.log', 'new/deep/*', 'out/d', 'src/b']);
    fs.renameSync(join(root, 'src'), join(root, 'lib'));
    writeFiles(root, { 'new/deep/g': '', 'e.log': 'new', 'out/h': '' });
    expect(await changed()).toEqual(['e.log', 'lib/deep/c', 'new/deep/g', 'out/h', 'src/deep/c']);
    writeFiles(root, { 'lib/deep/c': 'new' });
    expect(await changed()).toEqual(['lib/deep/c']);
    expect(sweeps()).toBe(0);
  });

  test('after any series of changes, the view is what a sweep finds', async () => {
    const name = fc.constantFrom(
      'a',
      'src',
      'src/b',
      'src/deep',
      'src/deep/c',
      'out',
      'out/d',
      'out/x/y',
      'e.log',
      'n/m',
    );
    const rules = fc.constantFrom('', 'src\n', 'out\n!out/d\n', '*\n', 'deep/\n*.log\n');
    const git = (cwd, ...args) =>
      execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], { cwd, stdio: 'ignore' });
    const acts = {
      write: (to, _from, text) => (fs.mkdirSync(dirname(to), { recursive: true }), fs.appendFileSync(to, text)),
      remove: (to) => fs.rmSync(to, { recursive: true }),
      move: (to, from) => fs.renameSync(from, to),
      mkdir: (to) => fs.mkdirSync(to, { recursive: true }),
      link: (to, from) => fs.linkSync(from, to),
      symlink: (to, from) => fs.symlinkSync(from, to),
      chmod: (to) => fs.chmodSync(to, 0o755),
      ignore: (to, _from, text) => fs.writeFileSync(join(dirname(to), '.gitignore'), text),
      track: (to) => git(dirname(to), 'add', '-f', to),
      untrack: (to) => git(dirname(to), 'rm', '-r', '--cached', to),
      stash: (to) => git(dirname(to), 'stash', '-u'),
      reset: (to) => git(dirname(to), 'reset', '--hard'),
      init: (to) => git(to, 'init'),
      exclude: (to, _from, text) => fs.writeFileSync(join(dirname(to), '.git/info/exclude'), text),
    };
    const act = fc.constantFrom('write', 'write', 'write', 'move', 'move', 'remove', ...Object.keys(acts));
    const rounds = fc.array(fc.array(fc.tuple(act, name, name, rules), { maxLength: 4 }), { minLength: 8 });
    const property = fc.asyncProperty(fc.boolean(), rounds, async (inGit, series) => {
      const root = (inGit ? makeRepository : makeFolder)(FILES);
      const { changed } = await follow(root);
      for (const steps of series) {
        for (const [verb, to, from, text] of steps) {
          try {
            acts[verb](join(root, to), join(root, from), text);
          } catch {
            // Many steps make no sense where they fall.
          }
        }
        await changed();
        await changed();
      }
    });
    await fc.assert(property, { seed: 22, numRuns: 10, endOnFailure: true });
  });

  test.each([
    ['*.LOG', 'x.log'],
    ['x[[:digit:]]', 'x1'],
    ['x[!a]', 'xb'],
    ['x??', 'xé'],
    ['\uFEFFx', 'x'],
    ['x**y', 'xzy'],
    ['x.py[co]\r\n', 'src/x.pyc'],
  ])('a new file is judged as git judges it, under %j', async (pattern, path) => {
    const root = makeRepository({ ...FILES, '.gitignore': pattern });
    execFileSync('git', ['config', 'core.ignoreCase', 'true'], { cwd: root });
    const { snapshots, changed } = await follow(root);
    writeFiles(root, { [path]: '', plain: '' });
    expect(await changed()).toEqual([path, 'plain'].sort());
    expect(snapshots.filesOf(await snapshots.take()).get(path).ignored).toBe(true);
  });

  test('a write through a new hard link elsewhere is seen, and so is one through memory', async () => {
    const root = makeRepository(FILES);
    const { snapshots, changed } = await follow(root);
    const link = join(makeFolder(), 'link');
    fs.linkSync(join(root, 'a'), link);
    fs.writeFileSync(link, 'through a link');
    fs.rmSync(link);
    expect(await changed()).toEqual(['a']);

    mapped(root, 'src/b').write('!').close();
    expect(await changed()).toEqual(['src/b']);
    mapped(root, 'src/deep/c').write('!');
    snapshots.suspect([join(root, 'src/deep/c')]);
    expect(await changed()).toEqual(['src/deep/c']);
  });

  test('a file that another program keeps mapped is found by an audit, asked for or not', async () => {
    const root = makeRepository(FILES);
    const { snapshots, changed } = await follow(root);
    mapped(root, 'a').write('!');
    await snapshots.audit();
    expect(await changed()).toEqual(['a']);
    mapped(root, 'e.log').write('!');
    await expect.poll(() => textOf(snapshots, 'e.log'), { timeout: 30_000 }).toBe('!');
  });

  test('such a file is kept as it is before a command that names it', async () => {
    const root = makeRepository(FILES);
    const { snapshots } = await follow(root);
    mapped(root, 'a').write('!');
    const since = await snapshots.watch([join(root, 'a')]);
    writeFiles(root, { a: null });
    expect(String(await snapshots.read((await since()).deltas[0].before))).toBe('!');
  });

  test('a second write to a mapped page leaves the stamp alone, and is found once the file is closed', async () => {
    const root = makeRepository(FILES);
    const file = mapped(root, 'a').write('1');
    const { snapshots } = await follow(root);
    file.write('2').close();
    expect(await textOf(snapshots, 'a')).toBe('2');
  });

  test('when the queue overflows, one sweep finds what was dropped', async () => {
    const root = makeRepository(FILES);
    const { changed } = await follow(root);
    const sweeps = countSweeps();
    const files = ['a', 'e.log'].map((path) => fs.openSync(join(root, path), 'w'));
    const room = Number(fs.readFileSync('/proc/sys/fs/inotify/max_queued_events', 'utf8'));
    for (let at = 0; at <= room; at++) fs.writeSync(files[at % 2], 'x', 0);
    files.forEach((fd) => fs.closeSync(fd));
    writeFiles(root, { 'src/b': 'dropped', 'new/f': '' });
    expect(await changed()).toEqual(['a', 'e.log', 'new/f', 'src/b']);
    writeFiles(root, { 'src/deep/c': 'new', 'new/f': 'new' });
    expect(await changed()).toEqual(['new/f', 'src/deep/c']);
    expect(sweeps()).toBe(1);
  });

  const fail = () => {
    throw new Error('Broken.');
  };
  test.each([
    ['silent', 'drain', () => {}],
    ['dead', 'drain', fail],
    ['out of watches', 'add', fail],
  ])('when it is %s, every change is still found', async (_, method, instead) => {
    const root = makeRepository(FILES);
    const { changed } = await follow(root);
    const broken = vi.spyOn(inotify(), method).mockImplementation(instead);
    onTestFinished(() => broken.mockRestore());
    for (const text of ['one', 'two']) {
      writeFiles(root, { a: text, 'new/f': text, 'out/d': text });
      expect(await changed()).toEqual(['a', 'new/f', 'out/d']);
    }
  });

  test('a root that was replaced, and a store that was emptied, are noticed', async () => {
    const top = makeFolder({ 'one/root/a': 'one', 'two/root/a': 'two' });
    const [root, store] = [join(top, 'one/root'), join(makeFolder(), 'store')];
    await settle();
    const snapshots = new Snapshots(root, store);
    onTestFinished(() => snapshots.close());
    await snapshots.follow();
    fs.rmSync(store, { recursive: true });
    expect(await textOf(snapshots, 'a')).toBe('one');
    fs.renameSync(join(top, 'one'), join(top, 'old'));
    fs.renameSync(join(top, 'two'), join(top, 'one'));
    expect(await textOf(snapshots, 'a')).toBe('two');
  });
});
