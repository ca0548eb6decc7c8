import { claim, writeFiles } from '@epiphany/test-kit';
import { describe, expect, test } from 'vitest';
import { startRig } from './rig.js';

describe('a claim about a function', () => {
  const { edited, refIn, total } = claim;

  test('is fresh when that is shifted or moved, stale when edited, missing when deleted, and fresh when restored', async () => {
    const rig = startRig({ files: claim.files });
    const threadId = await rig.thread(claim.patch);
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
