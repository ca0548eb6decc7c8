import { Harness } from '@epiphany/core';
import { readText, writeFiles } from '@epiphany/test-kit';
import { saveMap } from '@epiphany/thread-state';
import { expect, test } from 'vitest';
import { startRig } from './rig.js';

const MAP = '.epiphany/map.json';
const source = 'export const price = (item) => item.cents / 100;\n';
const nodes = [
  { id: 'price', title: 'Price', code_refs: [{ path: 'price.js', start_line: 1, end_line: 1 }] },
  { id: 'cart', title: 'Cart' },
];
const invariants = [{ id: 'cents', description: 'Money is in cents', status: 'verified' }];
const mapText = JSON.stringify({ format_version: 1, invariants, graphs: { architecture: { nodes } } }, null, 2);
const files = { 'price.js': source, [MAP]: mapText };
const retitle = (id, title) => ({ graphs: { architecture: { nodes: [{ id, title }] } } });
const titlesOnDisk = (rig) =>
  JSON.parse(readText(rig.cwd, MAP))
    .graphs.architecture.nodes.map(({ title }) => title)
    .sort();
const editByHand = (rig, from, to) =>
  writeFiles(rig.cwd, { [MAP]: readText(rig.cwd, MAP).replace(`"${from}"`, `"${to}"`) });

/** As `epiphany map save` does, beside the server. */
async function save({ home }, threadId) {
  const harness = new Harness({ home });
  return harness.withThread(threadId, saveMap).finally(() => harness.close());
}

test("a thread starts from the map, with its invariants as the user's and assumed, unless it is plain or ephemeral", async () => {
  const rig = await startRig({ files: { ...files, [MAP]: `\uFEFF${mapText.replaceAll('\n', '\r\n')}` } });
  const { thread } = await rig.request('thread/start', {});
  expect(thread.epiphanyState.invariants).toEqual([{ ...invariants[0], status: 'assumed', origin: 'user' }]);
  expect(thread.epiphanyState.graphs.architecture.nodes).toMatchObject(nodes.toReversed());
  for (const params of [{ plain: true }, { ephemeral: true }]) {
    expect((await rig.request('thread/start', params)).thread).not.toHaveProperty('epiphanyState');
  }

  await rig.turn(thread.id, 'one');
  expect(rig.sent().join()).toContain('Money is in cents');
  writeFiles(rig.cwd, { [MAP]: null });
  await rig.restart(thread.id);
  const rewound = await rig.request('thread/rollback', { threadId: thread.id, numTurns: 1 });
  expect(rewound.thread.epiphanyState).toEqual({ ...thread.epiphanyState, revision: 2 });
});

test('no thread starts from a map with a merge conflict, and the message names the line', async () => {
  const rig = await startRig({ files: { [MAP]: mapText.replace('\n', '\n<<<<<<< HEAD\n') } });
  const error = await rig.thread().catch((thrown) => thrown);
  expect(error).toMatchObject({
    data: { code: 'invalidMap' },
    message: expect.stringMatching(/map\.json:2\b|line 2\b/),
  });
  expect(await rig.request('workspace/epiphany/read', {})).toMatchObject({ map: null, mapError: error.message });
  expect((await rig.request('thread/list', {})).data).toEqual([]);
});

test("saving merges what a thread learned with a teammate's changes, and reports a clash instead of overwriting", async () => {
  const rig = await startRig({ files });
  const threadId = await rig.thread(retitle('price', 'Unit price'));
  editByHand(rig, 'Cart', 'Basket');
  expect(await save(rig, threadId)).toEqual({ changed: true, conflicts: [] });
  expect(await save(rig, threadId)).toEqual({ changed: false, conflicts: [] });
  expect(titlesOnDisk(rig)).toEqual(['Basket', 'Unit price']);

  await rig.update(threadId, retitle('price', 'Net price'));
  editByHand(rig, 'Unit price', 'Gross price');
  const conflict = { id: 'price', field: 'title', ours: 'Net price', theirs: 'Gross price' };
  expect(await save(rig, threadId)).toEqual({ changed: false, conflicts: [conflict] });
  expect(titlesOnDisk(rig)).toEqual(['Basket', 'Gross price']);

  await rig.update(threadId, retitle('price', 'Gross price'));
  expect((await save(rig, threadId)).conflicts).toEqual([]);
});

test('with no thread, a client follows the map, sees what changed under a ref, reanchors it and searches', async () => {
  const rig = await startRig({ files });
  await rig.request('workspace/epiphany/reanchor', {});
  await rig.request('workspace/epiphany/read', {});
  const refIn = (map) => map.graphs.architecture.nodes.find(({ id }) => id === 'price').code_refs[0];
  writeFiles(rig.cwd, { 'price.js': source.replace('100', '1000') });
  const { map } = await rig.client.until(
    'workspace/epiphany/mapUpdated',
    (news) => refIn(news.map).freshness === 'stale',
  );

  const { before, now } = await rig.request('workspace/epiphany/code', { ref: refIn(map) });
  expect([before, now]).toEqual([expect.stringContaining('100;'), expect.stringContaining('1000;')]);
  expect((await rig.request('workspace/epiphany/reanchor', { ids: ['price'] })).reanchoredIds).toEqual(['price']);
  const { results } = await rig.request('workspace/epiphany/retrieve', {
    query: 'item cents',
    pathPrefixes: ['price.js'],
  });
  expect(results[0].nodeIds).toEqual(['price']);
  await expect(rig.request('workspace/epiphany/init', {})).rejects.toMatchObject({ data: { code: 'invalidMap' } });
});

test('the text of an ignored file, or of one outside the workspace, is not served', async () => {
  const rig = await startRig({ files: { '.gitignore': '.env\n', '.env': 'SECRET=1\n' } });
  const code = (path) => rig.request('workspace/epiphany/code', { ref: { path, start_line: 1, end_line: 1 } });
  await expect(code('.env')).rejects.toMatchObject({ data: { code: 'notFound' } });
  await expect(code('../elsewhere')).rejects.toMatchObject({ data: { code: 'invalidParams' } });
});
