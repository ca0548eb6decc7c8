import { shell } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { startRig } from './rig.js';

test('the breakdown of the context adds up, and after a compaction foretells the next request', async () => {
  const rig = await startRig({ files: { 'AGENTS.md': 'Be brief. '.repeat(800) } });
  const threadId = await rig.thread({ objective: 'Count' });
  async function look() {
    const { parts, tokenUsage } = await rig.request('thread/epiphany/context', { threadId });
    expect(Object.values(parts).reduce((sum, tokens) => sum + tokens)).toBe(tokenUsage.last.totalTokens);
    return { ...parts, total: tokenUsage.last.totalTokens };
  }
  await rig.turn(threadId, 'count', shell('seq 1 8000'), shell('true'), 'Counted.');
  const before = await look();
  expect(before.calls).toBeGreaterThan(before.total / 2);

  await rig.compact(threadId);
  await rig.restart(threadId);
  const after = await look();
  expect(after.calls).toBeLessThan(before.calls / 10);
  expect(after.instructions).toBeGreaterThan(2000);
  expect(after.summary).toBeGreaterThan(0);
  await rig.turn(threadId, 'go on');
  expect(after.total / (await look()).total).toBeCloseTo(1, 1);
});
