import { writeFiles } from '@epiphany/test-kit';
import { describe, expect, test } from 'vitest';
import { startRig } from './rig.js';

describe('a claim about a function', () => {
  const total =
    'function total(items) {\n  const sum = items.reduce((a, b) => a + b.price, 0);\n  return round(sum * TAX);\n}\n';
  const edited = total.replace('b.price', 'b.cost');
  const node = (fields) => ({ graphs: { architecture: { nodes: [{ id: 'total', ...fields }] } } });
  const refIn = (state) => state.graphs.architecture.nodes[0].code_refs[0];

  async function anchored() {
    const rig = startRig({ files: { 'cart.js': total } });
    const code_refs = [{ path: 'cart.js', start_line: 1, end_line: 4 }];
    return { rig, threadId: await rig.thread(node({ title: 'Total', code_refs })) };
  }

  test('is fresh when that is shifted or moved, stale when edited, missing when deleted, and fresh when restored', async () => {
    const { rig, threadId } = await anchored();
    const after = async (files) => {
      writeFiles(rig.cwd, files);
      await rig.restart(threadId);
      return refIn(await rig.state(threadId));
    };
    expect(await after({ 'cart.js': `\n\n${total}` })).toMatchObject({
      freshness: 'fresh',
      start_line: 3,
      end_line: 6,
    });
    expect(await after({ 'cart.js': '', 'sum.js': total })).toMatchObject({ freshness: 'fresh', path: 'sum.js' });
    expect(await after({ 'sum.js': edited })).toMatchObject({ freshness: 'stale' });
    expect(await after({ 'sum.js': null })).toMatchObject({ freshness: 'missing' });
    expect(await after({ 'cart.js': total })).toMatchObject({ freshness: 'fresh', path: 'cart.js', start_line: 1 });
    expect((await rig.state(threadId)).revision).toBe(1);
  });
});
