import { randomUUID } from 'node:crypto';
import { readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, eventually, git, makeFolder, makeRepository, writeFiles } from '@epiphany/test-kit';
import { QdrantClient } from '@qdrant/js-client-rest';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { idOf } from '../src/indexing/chunk-id.js';
import { LocalStore } from '../src/meaning/local-store.js';
import { find, openIndex } from './open-index.js';
import { qdrantUrl, serve } from './qdrant.js';

const TOPICS = [/cookie|biscuit/g, /login|authenticate/g, /invoice|billing/g, /retry|again/g];

/** A scripted model, which knows four topics by two words each. `seen` is all that it was sent. */
function scriptedModel(options = {}) {
  const seen: string[] = [];
  const embed = async (texts: string[]) => {
    seen.push(...texts);
    return texts.map((text) => [...TOPICS.map((topic) => text.match(topic)?.length ?? 0), 0.1]);
  };
  return { model: `scripted:${randomUUID()}`, embed, seen, ...options };
}

const files = {
  'src/jar.js': 'function keep(cookie) {}\n',
  'src/door.js': 'function check(login) {}\n',
  'lib/money.js': 'function total(invoice) {}\n',
};
const open = (root, model, options = {}) =>
  openIndex(root, { cacheDir: makeFolder(), embeddings: () => model, ...options });
const many = (count, word) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`many/${at}.js`, `${word}(${at})`]));

function daysLater(days: number): void {
  vi.setSystemTime(Date.now() + days * 86_400_000);
  onTestFinished(() => void vi.useRealTimers());
}

describe.each(['local', 'qdrant'])('with vectors kept in %s', (store) => {
  /** Gives a way to open any folder with one model and store. With Qdrant, each gets an empty home. */
  async function setUp(options = {}) {
    const model = scriptedModel({ ...options, qdrant: store === 'qdrant' ? { url: await qdrantUrl() } : undefined });
    const cacheDir = makeFolder();
    return { model, at: (root) => open(root, model, store === 'local' ? { cacheDir } : {}) };
  }

  test('a question that shares no word with the code is answered, once that is embedded', async () => {
    const { model, at } = await setUp({ queryPrefix: 'query: ', documentPrefix: 'passage: ' });
    const index = at(makeRepository(files));
    expect(await index.search('biscuit')).toMatchObject({
      results: [],
      notes: [expect.stringContaining('epiphany index')],
    });
    expect(await index.build()).toMatchObject({ embeddedChunkCount: 3 });
    const { results, indexSummary, notes } = await index.search('biscuit');
    expect([results[0].excerpt, notes]).toEqual(['function keep(cookie) {}', undefined]);
    expect(indexSummary.embeddings).toEqual({
      status: 'ready',
      model: model.model,
      store,
      pendingChunkCount: 0,
      reason: null,
    });
    const passages = Object.values(files).map((content) => `passage: ${content.trim()}`);
    expect(model.seen.toSorted()).toEqual([...passages.sort(), 'query: biscuit']);
  });

  test('another clone embeds only its query, and then only what nobody has', async () => {
    const { model, at } = await setUp();
    const [first, second] = [makeRepository(files), join(makeFolder(), 'other-name')];
    await at(first).build();
    git(first, 'clone', '-q', '.', second);
    model.seen.length = 0;
    const index = at(second);
    expect((await find(index, 'how to authenticate'))[0]).toBe('src/door.js');
    writeFiles(second, {
      'src/jar.js': null,
      'tin.js': '\uFEFFfunction keep(cookie) {}\r\n',
      'src/door.js': 'retry()',
    });
    await index.build();
    expect(model.seen).toEqual(['how to authenticate', 'retry()']);
    expect((await find(index, 'biscuit'))[0]).toBe('tin.js');
  });

  test('what only another branch has is no hit, and cannot crowd out what is here', async () => {
    const { at } = await setUp();
    const root = makeRepository({ ...files, 'src/jar.js': 'cookie(login)', ...many(120, 'cookie') });
    const index = at(root);
    await index.build();
    expect((await find(index, 'biscuit', { pathPrefixes: ['src'] }))[0]).toBe('src/jar.js');
    writeFiles(root, { many: null });
    index.invalidate();
    expect((await find(index, 'biscuit'))[0]).toBe('src/jar.js');
  });

  test('pruning removes what has long been unused, and keeps what another clone still uses', async () => {
    const { at } = await setUp();
    const [first, second] = [makeRepository(files), makeFolder()];
    git(first, 'clone', '-q', '.', second);
    writeFiles(first, { 'old.js': 'retry()' });
    await at(first).build();
    writeFiles(first, { 'old.js': null, 'lib/money.js': null });
    daysLater(25);
    await at(second).build();
    expect(await at(first).build({ prune: true })).toMatchObject({ prunedChunkCount: 0 });
    daysLater(25);
    expect(await at(first).build({ prune: true })).toMatchObject({ prunedChunkCount: 1, embeddedChunkCount: 0 });
    expect(await at(second).build()).toMatchObject({ embeddedChunkCount: 0 });
  });

  test('a model of another dimension leaves the answer to words, and says why', async () => {
    const { model, at } = await setUp();
    const root = makeRepository(files);
    await at(root).build();
    model.embed = async (texts) => texts.map(() => [1, 2]);
    const { results, indexSummary } = await at(root).search('the invoice');
    expect(results.map(({ path }) => path)).toEqual(['lib/money.js']);
    expect(indexSummary).toMatchObject({
      semanticAvailable: true,
      embeddings: { status: 'unavailable', reason: expect.stringMatching(/dimension 2, .* have 5/) },
    });
  });
});

describe('Qdrant', () => {
  test('has a collection for each project and model, with no text in it, which a shallow clone finds too', async () => {
    const url = await qdrantUrl();
    const model = scriptedModel({ qdrant: { url } });
    const [root, other, shallow] = [makeRepository(files), makeRepository({ 'a.js': 'retry()' }), makeFolder()];
    writeFiles(root, { 'more.js': 'more()' });
    commitAll(root);
    git(root, 'clone', '-q', '--depth=1', `file://${root}`, shallow);
    git(root, 'remote', 'add', 'origin', 'git@example.invalid:team/Shop.git');
    git(shallow, 'remote', 'set-url', 'origin', 'https://kim:made-up@example.invalid/team/shop');
    const counts = [];
    for (const folder of [root, shallow, other]) counts.push((await open(folder, model).build()).embeddedChunkCount);
    expect(counts).toEqual([4, 0, 1]);

    const client = new QdrantClient({ url, checkCompatibility: false });
    const ours = (await client.getCollections()).collections.filter(({ name }) =>
      name.includes(model.model.slice(-12)),
    );
    expect(ours).toHaveLength(2);
    for (const { payload } of (await client.scroll(ours[0].name)).points)
      expect(payload).toEqual({ used: expect.any(Number) });
  });

  test('that refuses is named, without its key', async () => {
    const url = await serve((request, response) => {
      const error = `${request.url} is not for ${String(request.headers['api-key'])}`;
      response.writeHead(403, { 'content-type': 'application/json' }).end(JSON.stringify({ status: { error } }));
    });
    const index = open(makeFolder(files), scriptedModel({ qdrant: { url: `${url}/team/`, apiKey: 'made-up-key' } }));
    const { results, notes } = await index.search('the invoice');
    expect(results).toHaveLength(1);
    expect(notes[0]).toContain(`Qdrant at ${url}/team answered HTTP 403: /team/collections is not for [key]`);
  });
});

test('meaning outweighs a file that has only a stray word of the question', async () => {
  const index = open(makeFolder({ ...files, 'src/log.js': '// Lines are stored here.' }), scriptedModel());
  await index.build();
  expect((await find(index, 'where is the biscuit of a visitor stored'))[0]).toBe('src/jar.js');
});

test('paths and exact symbols are answered as with no model, and are not sent', async () => {
  const [root, model] = [makeFolder(files), scriptedModel()];
  const index = open(root, model);
  await index.build();
  for (const query of ['src/jar.js', 'money', 'keep', 'door.check', 'src/'])
    expect((await index.search(query)).results).toEqual((await openIndex(root).search(query)).results);
  expect(model.seen).toHaveLength(3);
});

test('secrets, data and what the caller keeps back are never sent', async () => {
  const model = scriptedModel({ allows: (path) => path !== 'own.js', mask: (text) => text.replace('made-up', '*') });
  const root = makeFolder({
    '.env': 'A=1',
    id_rsa: 'key',
    'rows.csv': '1,2',
    'own.js': 'mine',
    'a.js': 'use(made-up)',
  });
  await open(root, model).build();
  expect(model.seen).toEqual(['use(*)']);
});

test('a build that fails goes on where it stopped, and a damaged file is made again', async () => {
  const [root, cacheDir, model] = [makeFolder(many(40, 'run')), makeFolder(), scriptedModel()];
  const failing = {
    ...model,
    embed: (texts) => (model.seen.length > 0 ? Promise.reject(new Error('Down.')) : model.embed(texts)),
  };
  expect(await open(root, failing, { cacheDir }).build()).toMatchObject({
    embeddedChunkCount: 32,
    indexSummary: { embeddings: { status: 'stale', pendingChunkCount: 8, reason: 'Down.' } },
  });
  const progress = [];
  await open(root, model, { cacheDir }).build({ onProgress: ({ done, total }) => progress.push([done, total]) });
  expect(progress).toEqual([
    [0, 8],
    [8, 8],
  ]);
  const saved = readdirSync(cacheDir, { recursive: true }).filter((name) => name.endsWith('.vectors'));
  truncateSync(join(cacheDir, saved.sort((a, b) => (a < b ? -1 : 1))[1]), 100);
  expect(await open(root, model, { cacheDir }).build()).toMatchObject({ embeddedChunkCount: 8 });
});

test('a chunk that the model refuses does not hold up the rest', async () => {
  const { embed, ...rest } = scriptedModel();
  const picky = (texts) =>
    texts.some((text) => text.includes('login')) ? Promise.reject(new Error('No.')) : embed(texts);
  expect(await open(makeFolder(files), { ...rest, embed: picky }).build()).toMatchObject({
    embeddedChunkCount: 2,
    indexSummary: { embeddings: { pendingChunkCount: 1, reason: expect.stringContaining('src/door.js: No.') } },
  });
});

test('edits are embedded in the background, and no query waits for that', async () => {
  const [root, model] = [makeFolder(files), scriptedModel()];
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const embed = async (texts) => (texts[0] === 'retry()' ? held.then(() => model.embed(texts)) : model.embed(texts));
  const index = open(root, { ...model, embed }, { watch: true });
  await index.build();
  writeFiles(root, { 'loop.js': 'retry()' });
  index.invalidate(['loop.js']);
  await eventually(() => index.summary().embeddings.status === 'indexing');
  expect((await find(index, 'biscuit'))[0]).toBe('src/jar.js');
  release();
  await eventually(() => index.summary().embeddings.status === 'ready');
  expect((await find(index, 'once again'))[0]).toBe('loop.js');
});

test('a slow model is waited for once, and used again when it has answered', async () => {
  const model = scriptedModel();
  const { embed } = model;
  const index = open(makeFolder(files), model);
  await index.build();
  const waiting = [];
  model.embed = (texts) => new Promise((resolve) => waiting.push(() => resolve(embed(texts))));
  for (const query of ['the invoice', 'the login'])
    expect(await index.search(query)).toMatchObject({ results: [{}], notes: [expect.stringContaining('is slow')] });
  expect(waiting).toHaveLength(1);
  model.embed = embed;
  waiting[0]();
  await eventually(async () => (await find(index, 'biscuit')).length > 0);
});

test('options can come, break and go while the index is open', async () => {
  let embeddings = () => undefined;
  const index = open(makeFolder(files), undefined, { embeddings: () => embeddings() });
  expect((await index.build()).indexSummary.embeddings).toBeUndefined();
  const model = scriptedModel();
  embeddings = () => model;
  expect(await index.build()).toMatchObject({ embeddedChunkCount: 3 });
  embeddings = () => JSON.parse('{');
  expect(await index.search('the invoice')).toMatchObject({ results: [{}], notes: [expect.stringContaining('JSON')] });
  embeddings = () => undefined;
  expect((await index.search('biscuit')).results).toEqual([]);
  expect(model.seen).toHaveLength(3);
});

test('the local store finds the nearest of more vectors than it ranks exactly, though all lean one way', async () => {
  let seed = 1;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647 - 0.5;
  const unit = (values) => Float32Array.from(values, (value) => value / Math.hypot(...values));
  const points = Array.from({ length: 1500 }, (_, at) => ({
    id: idOf(String(at)),
    vector: unit(Array.from({ length: 100 }, () => 1 + random())),
  }));
  const folder = makeFolder();
  const store = new LocalStore(folder, () => 'one');
  for (let at = 0; at < points.length; at += 30) await store.put(points.slice(at, at + 30), 1);
  expect(readdirSync(join(folder, 'one')).length).toBeLessThan(20);
  for (const { id, vector } of points.filter((_, at) => at % 100 === 0)) {
    const [nearest] = await store.nearest(unit([...vector].map((value) => value + random() / 20)), 2);
    expect(nearest.id).toBe(id);
  }
});
