import { readText, shop, writeFiles } from '@epiphany/test-kit';
import { expect, test } from 'vitest';
import { saveMap } from '../src/index.js';
import { startRig } from './rig.js';

const { MAP, files } = shop;

const retitle = (id, title) => ({ graphs: { architecture: { nodes: [{ id, title }] } } });
const titlesOnDisk = (rig) =>
  JSON.parse(readText(rig.cwd, MAP))
    .graphs.architecture.nodes.map(({ title }) => title)
    .sort();
const editByHand = (rig, from, to) =>
  writeFiles(rig.cwd, { [MAP]: readText(rig.cwd, MAP).replace(`"${from}"`, `"${to}"`) });

const save = (rig, threadId) => saveMap(rig.loaded(threadId));

test("saving merges what a thread learned with a teammate's changes, and reports a clash instead of overwriting", async () => {
  const rig = startRig({ files });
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

test('the text of an ignored file, or of one outside the workspace, is not served', async () => {
  const rig = startRig({ files: { '.gitignore': '.env\n', '.env': 'SECRET=1\n' } });
  const code = (path) => rig.code({ path, start_line: 1, end_line: 1 });
  await expect(code('.env')).rejects.toMatchObject({ code: 'notFound' });
  await expect(code('../elsewhere')).rejects.toMatchObject({ code: 'invalidParams' });
});
