import { shop, writeFiles } from '@epiphany/test-kit';
import { expect, test } from 'vitest';
import { startRig } from './rig.js';

const { MAP, source, mapText, files } = shop;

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
