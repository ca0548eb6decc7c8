import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { makeFolder, writeFiles } from '@epiphany/test-kit';
import { describe, expect, test } from 'vitest';
import { FORMAT_VERSION, isIntact } from '../src/indexing/seal.js';
import { decodeSegment } from '../src/indexing/segment.js';
import { SegmentBuilder } from '../src/indexing/segment-builder.js';
import { filler, find, openIndex } from './open-index.js';

/** Files that have only just changed are read again, so these are left to age. */
async function settledFolder(files) {
  const root = makeFolder(files);
  await setTimeout(60);
  return root;
}

const savedFiles = (cacheDir, ending = '') =>
  readdirSync(cacheDir, { recursive: true })
    .map((name) => join(cacheDir, name))
    .filter((file) => file.endsWith(ending) && statSync(file).isFile());

/** One life of an index: what it finds, and how many files it had to index. */
async function visit(root, cacheDir, query = 'needle') {
  let indexed = 0;
  const index = openIndex(root, { cacheDir, onProgress: ({ total }) => (indexed ||= total) });
  const paths = await find(index, query);
  await index.close();
  return { paths: paths.sort(), indexed };
}

const files = { 'a.js': 'needle', 'b.js': 'hay', 'c.js': 'hay', 'd.js': 'hay' };

test('a saved index is used again, and updated by the file', async () => {
  const [root, cacheDir] = [await settledFolder(files), makeFolder()];
  expect(await visit(root, cacheDir)).toEqual({ paths: ['a.js'], indexed: 4 });
  expect(await visit(root, cacheDir)).toEqual({ paths: ['a.js'], indexed: 0 });
  writeFiles(root, { 'b.js': 'needle', 'a.js': null, 'lib/e.js': 'needle' });
  expect(await visit(root, cacheDir)).toEqual({ paths: ['b.js', 'lib/e.js'], indexed: 2 });
  for (const file of savedFiles(cacheDir)) expect(statSync(file).mode & 0o077).toBe(0);
});

test.each([
  ['cut short', (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ['empty', () => ''],
  ['changed in one bit', (bytes) => bytes.map((byte, at) => (at === bytes.length >> 1 ? byte ^ 1 : byte))],
  [
    'of another version',
    (bytes) => {
      bytes.writeInt32LE(FORMAT_VERSION + 1, 4);
      bytes.writeUInt32LE(crc32(bytes.subarray(4)), 0);
      return bytes;
    },
  ],
])('a saved index that is %s is rebuilt', async (_, damage) => {
  const [root, cacheDir] = [await settledFolder(files), makeFolder()];
  await visit(root, cacheDir);
  for (const file of savedFiles(cacheDir)) writeFileSync(file, damage(readFileSync(file)));
  expect(await visit(root, cacheDir)).toEqual({ paths: ['a.js'], indexed: 4 });
  expect(await visit(root, cacheDir)).toEqual({ paths: ['a.js'], indexed: 0 });
  expect(savedFiles(cacheDir, '.segment')).toHaveLength(1);
});

test('two indexes can build in one cache at once, and the spare copy goes', async () => {
  const [root, cacheDir] = [await settledFolder(files), makeFolder()];
  const visits = await Promise.all([visit(root, cacheDir), visit(root, cacheDir)]);
  expect(visits.map(({ paths }) => paths)).toEqual([['a.js'], ['a.js']]);
  expect(await visit(root, cacheDir)).toEqual({ paths: ['a.js'], indexed: 0 });
  expect(savedFiles(cacheDir, '.segment')).toHaveLength(1);
});

test('a saved list of files is not used once a folder or an ignore file has changed', async () => {
  const [root, cacheDir] = [await settledFolder({ ...files, '.gitignore': '' }), makeFolder()];
  mkdirSync(join(root, 'empty/inner'), { recursive: true });
  const visitLater = async () => (await visit(await setTimeout(60, root), cacheDir)).paths;
  expect(await visitLater()).toEqual(['a.js']);
  expect(savedFiles(cacheDir, 'listing')).toHaveLength(1);
  writeFiles(root, { 'empty/inner/new.js': 'needle' });
  expect(await visitLater()).toEqual(['a.js', 'empty/inner/new.js']);
  writeFiles(root, { '.gitignore': 'a.js' });
  expect(await visitLater()).toEqual(['empty/inner/new.js']);
});

test('a cache inside the workspace is not indexed', async () => {
  const root = await settledFolder(files);
  await visit(root, join(root, 'cache'));
  expect(await visit(root, join(root, 'cache'), 'segment listing')).toEqual({ paths: [], indexed: 0 });
});

test('search works when the cache cannot be written', async () => {
  const notAFolder = join(makeFolder({ file: '' }), 'file');
  expect((await visit(makeFolder(files), notAFolder)).paths).toEqual(['a.js']);
});

test('many edits leave few segments', async () => {
  const [root, cacheDir] = [makeFolder(), makeFolder()];
  const index = openIndex(root, { cacheDir });
  for (let edit = 0; edit < 14; edit++) {
    writeFiles(root, { [`f${edit}.js`]: 'needle' });
    await setTimeout(40);
    index.invalidate();
    expect(await find(index, 'needle', { limit: 50 })).toHaveLength(edit + 1);
  }
  await index.close();
  expect(savedFiles(cacheDir, '.segment').length).toBeLessThanOrEqual(9);
});

test('old half-written files and long unused indexes are removed, and nothing else', async () => {
  const [root, cacheDir] = [makeFolder(files), makeFolder({ 'notes/keep': '' })];
  const unused = join(cacheDir, 'f'.repeat(24));
  mkdirSync(unused);
  for (const folder of [unused, join(cacheDir, 'notes')]) utimesSync(folder, 1000, 1000);
  await visit(root, cacheDir);
  const partial = `${savedFiles(cacheDir, '.segment')[0]}.partial`;
  writeFileSync(partial, 'half');
  utimesSync(partial, 1000, 1000);
  await visit(root, cacheDir);
  expect([unused, partial, join(cacheDir, 'notes/keep')].map(existsSync)).toEqual([false, false, true]);
});

describe('a large folder', () => {
  const large = Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`f${at}.js`, `${filler(5000)}unique${at}x`]));

  test('is indexed by workers, with progress, while the event loop runs', async () => {
    const progress = [];
    const index = openIndex(await settledFolder(large), { onProgress: ({ done }) => progress.push(done) });
    let ticks = 0;
    const timer = setInterval(() => (ticks += Number(progress.length === 1)), 1);
    const { results } = await index.search('unique7x unique39x', { limit: 2 });
    clearInterval(timer);
    expect(results.map(({ path, lineEnd }) => `${path}:${lineEnd}`).sort()).toEqual(['f39.js:5001', 'f7.js:5001']);
    expect(progress).toEqual([0, expect.any(Number), 40]);
    expect(ticks).toBeGreaterThan(0);
  });

  test('can be closed while it is being indexed, and opened again', async () => {
    let closing: Promise<void> | undefined;
    const index = openIndex(makeFolder(large), { onProgress: () => (closing ??= index.close()) });
    await expect(index.search('unique7x')).rejects.toThrow(/was closed/);
    await closing;
    expect((await find(index, 'unique7x'))[0]).toBe('f7.js');
  });
});

test('files are indexed as in the stored sample of this format, or else its version must rise', () => {
  const fixtures = join(import.meta.dirname, 'fixtures');
  const sample = new Uint8Array(readFileSync(join(fixtures, `v${FORMAT_VERSION}.segment`)));
  const root = makeFolder({ 'src/sample.ts': readFileSync(join(fixtures, 'sample.txt'), 'utf8').replaceAll('\r', '') });
  const builder = new SegmentBuilder(root, true);
  builder.add('src/sample.ts');
  const content = ({ files, bytes: _bytes, ...columns }) => ({ ...columns, fields: Object.keys(files[0]) });
  expect(isIntact(sample)).toBe(true);
  expect(content(decodeSegment(builder.finish()))).toEqual(content(decodeSegment(sample)));
});
