import { linkSync, renameSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { makeFolder, makeRepository, writeFiles } from '@epiphany/test-kit';
import { View } from '@epiphany/workspace';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { filler, find, openIndex } from './open-index.js';

test('a change that is reported is seen by the very next search', async () => {
  const root = makeRepository({ '.gitignore': 'out/\n', 'a.js': 'alpha', 'b.js': 'beta', 'c.js': 'gamma' });
  const index = openIndex(root);
  await index.warm();
  writeFiles(root, { 'a.js': 'needle', 'b.js': null, 'new/d.js': 'needle', 'out/e.js': 'needle' });
  renameSync(join(root, 'c.js'), join(root, 'moved.js'));
  index.invalidate(['a.js', 'b.js', join(root, 'new/d.js')]);
  expect(index.summary()).toMatchObject({ status: 'stale', dirtyPaths: ['a.js', 'b.js', 'new/d.js'] });
  expect((await find(index, 'needle alpha beta gamma')).sort()).toEqual(['a.js', 'moved.js', 'new/d.js']);
  expect(index.summary()).toMatchObject({ status: 'ready', dirtyPaths: [], indexedFileCount: 4 });
});

test('a change that is reported while the index is being built is not lost', async () => {
  const root = makeFolder({ 'a.js': 'alpha' });
  const index = openIndex(root, {
    onProgress({ done }) {
      if (done === 0 || index.summary().indexRevision) return;
      writeFiles(root, { 'late.js': 'needle' });
      index.invalidate();
    },
  });
  await index.warm();
  expect(await find(index, 'needle')).toEqual(['late.js']);
});

test('so is any other change, with a watcher or without', async () => {
  const roots = [makeRepository({ 'a.js': 'alpha', 'b.js': 'needle' }), makeFolder({ 'a.js': 'alpha' })];
  // A write through a hard link from outside raises no event in the folder.
  const link = join(makeFolder(), 'link');
  linkSync(join(roots[1], 'a.js'), link);
  const [unwatched, watched] = [openIndex(roots[0]), openIndex(roots[1], { watch: true })];
  await Promise.all([unwatched.warm(), watched.warm()]);
  writeFiles(roots[0], { 'deep/er/new.js': 'needle', 'b.js': null });
  writeFileSync(link, 'needle');
  expect(await find(unwatched, 'needle')).toEqual(['deep/er/new.js']);
  expect(await find(watched, 'needle')).toEqual(['a.js']);
});

test.each(['a.js', 'new.js'])('the summary shows that the watcher saw %s written', async (path) => {
  const root = makeFolder({ 'a.js': 'alpha' });
  const index = openIndex(root, { watch: true });
  await index.warm();
  const afterWriting = () => {
    writeFiles(root, { [path]: 'beta' });
    return index.summary();
  };
  await expect.poll(afterWriting, { timeout: 30_000 }).toMatchObject({ status: 'stale', dirtyPaths: [path] });
});

test('an excerpt is never older than its file, even if size and mtime are the same', async () => {
  const root = makeFolder({ 'a.js': 'limit = 100' });
  const file = join(root, 'a.js');
  utimesSync(file, 1000, 1000);
  const index = openIndex(root);
  await index.warm();
  writeFileSync(file, '\nlimit = 20');
  utimesSync(file, 1000, 1000);
  expect((await index.search('limit')).results).toMatchObject([{ excerpt: 'limit = 20', lineStart: 2 }]);
});

test('the summary builds nothing, and follows the index through its life', async () => {
  const root = makeFolder({ 'a.js': filler(100) });
  const seen = [];
  const index = openIndex(root, { onProgress: (progress) => seen.push([index.summary().status, progress]) });
  expect(index.summary()).toMatchObject({ status: 'unavailable', indexRevision: null, semanticAvailable: false });
  await index.warm();
  expect(seen).toEqual([
    ['indexing', { done: 0, total: 1 }],
    ['indexing', { done: 1, total: 1 }],
  ]);
  const ready = index.summary();
  expect(ready).toMatchObject({ workspaceRoot: root, status: 'ready', indexedFileCount: 1, indexedChunkCount: 3 });

  index.invalidate();
  expect((await index.search('padding')).indexSummary.indexRevision).toBe(ready.indexRevision);
  writeFiles(root, { 'a.js': 'other' });
  index.invalidate();
  expect((await index.search('padding')).indexSummary.indexRevision).not.toBe(ready.indexRevision);
});

test('after any series of edits and restarts, answers are those of a new index', async () => {
  const word = fc.constantFrom('alpha', 'beta', 'function gamma() {}', 'alphaBeta', filler(45));
  const content = fc.option(fc.array(word, { maxLength: 5 }).map((words) => words.join('\n')));
  const path = fc.constantFrom(...'abcdefghijk'.split('').map((name) => `${name}.js`), 'alpha/beta.js');
  const steps = fc.array(fc.tuple(path, content, fc.nat(5)), { minLength: 12, maxLength: 24 });
  const property = fc.asyncProperty(steps, async (edits) => {
    const root = makeFolder();
    const index = openIndex(root, { cacheDir: makeFolder() });
    for (const [file, text, restart] of edits) {
      writeFiles(root, { [file]: text });
      if (restart === 0) await index.close();
      index.invalidate([file]);
      await index.warm();
    }
    const [actual, expected] = await Promise.all(
      [index, openIndex(root)].map((each) => each.search('alpha beta gamma')),
    );
    expect(actual.results).toEqual(expected.results);
    expect(actual.indexSummary.indexRevision).toBe(expected.indexSummary.indexRevision);
  });
  await fc.assert(property, { seed: 4, numRuns: 12 });
});

test.runIf(process.platform === 'linux')(
  'fed by the watcher, with no sweep, answers are those of a new index',
  async () => {
    const root = makeRepository({ '.gitignore': 'out/\n', 'a.js': 'alpha', 'big.js': filler(20_000, 'beta') });
    symlinkSync('b.js', join(root, 'link.js'));
    await setTimeout(60);
    const sweep = vi.spyOn(View.prototype, 'sweep');
    onTestFinished(() => sweep.mockRestore());
    const sweeps = () => sweep.mock.contexts.filter((view) => view === sweep.mock.contexts[0]).length;
    const index = openIndex(root, { watch: true, cacheDir: makeFolder() });
    await index.warm();
    // One for the first answer, and one when the watch begins.
    await expect.poll(sweeps, { timeout: 30_000 }).toBe(2);

    const path = fc.constantFrom('a.js', 'b.js', 'big.js', 'src/c.js', 'src/deep/d.js', 'out/e.js', '.env');
    const edit = fc.tuple(path, fc.option(fc.constantFrom('alpha', 'beta', 'alpha beta', '\0'), { freq: 4 }));
    for (const [file, text] of fc.sample(edit, { seed: 3, numRuns: 30 })) {
      writeFiles(root, { [file]: text });
      const fresh = openIndex(root);
      const [actual, expected] = await Promise.all([index, fresh].map((each) => each.search('alpha beta')));
      expect(actual.results).toEqual(expected.results);
      expect(actual.indexSummary.indexRevision).toBe(expected.indexSummary.indexRevision);
      expect(index.skipped()).toEqual(fresh.skipped());
    }
    expect(sweeps()).toBe(2);
  },
);
