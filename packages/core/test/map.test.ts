import { shop, writeFiles } from '@epiphany/test-kit';
import { expect, test } from 'vitest';
import { startRig } from './rig.js';

const { MAP, nodes, invariants, mapText, files } = shop;

test("a thread starts from the map, with its invariants as the user's and assumed, unless it is plain or ephemeral", async () => {
  const rig = await startRig({ files: { ...files, [MAP]: `\uFEFF${mapText.replaceAll('\n', '\r\n')}` } });
  const thread = await rig.read(await rig.thread());
  expect(thread.epiphanyState.invariants).toEqual([{ ...invariants[0], status: 'assumed', origin: 'user' }]);
  expect(thread.epiphanyState.graphs.architecture.nodes).toMatchObject(nodes.toReversed());
  for (const params of [{ plain: true }, { ephemeral: true }]) {
    expect(await rig.read(await rig.thread(undefined, params))).not.toHaveProperty('epiphanyState');
  }

  await rig.turn(thread.id, 'one');
  expect(rig.sent().join()).toContain('Money is in cents');
  writeFiles(rig.cwd, { [MAP]: null });
  await rig.restart(thread.id);
  const rewound = await rig.rewind(thread.id, { numTurns: 1 });
  expect(rewound.thread.epiphanyState).toEqual({ ...thread.epiphanyState, revision: 2 });
});
