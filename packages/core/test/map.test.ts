import { writeFiles } from '@epiphany/test-kit';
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
