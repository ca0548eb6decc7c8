import { eventually } from '@epiphany/test-kit';
import { gate, shell } from '@epiphany/test-kit/model';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startRig, statuses } from './rig.js';

const THINKING = { reasoning: 'Hm.', truncated: true };

test.each([
  ['is empty', {}, 'empty response'],
  ['is blank', { reasoning: 'Hm.', text: '\n' }, 'empty response'],
  ['runs out of tokens while thinking', THINKING, 'while thinking'],
  ['runs out of tokens in its answer', { text: 'Half', truncated: true }, 'ran out of output tokens'],
])('a response that %s is followed up twice, and then fails the turn', async (_, step, cause) => {
  const rig = await startRig();
  const threadId = await rig.thread();
  const mended = await rig.turn(threadId, 'one', step, step, shell('true'), step, 'Done.');
  expect([mended.status, mended.items.at(-1).text]).toEqual(['completed', 'Done.']);
  expect(rig.sent().at(-1)).toContain('<unfinished_answer>');
  const failed = await rig.turn(threadId, 'two', step, step, step);
  expect([failed.status, failed.error.message]).toEqual(['failed', expect.stringContaining(cause)]);
});

test.each([
  ['messages', 'schema_enforcement_failed'],
  ['messages', 'a_new_reason'],
  ['chat', 'insufficient_system_resource'],
  ['responses', 'a_new_reason'],
  ['ollama', 'unload'],
])('on %s, a response that ends with %s runs none of its calls', async (wire, stopReason) => {
  const rig = await startRig({ wire });
  rig.model.pages['/api/tags'] = { models: [] };
  const turn = await rig.turn(await rig.thread(), 'go', ...Array(3).fill({ ...shell('true'), stopReason }));
  expect([turn.status, turn.error.message, statuses(turn)]).toEqual([
    'failed',
    expect.stringContaining(stopReason),
    [],
  ]);
});

test.each([
  ['messages', { stopReason: 'model_context_window_exceeded' }],
  ['chat', { truncated: true, usage: { input: 19_900, output: 100 } }],
])('on %s, a window that fills during the answer is compacted', async (wire, ending) => {
  const rig = await startRig({ wire, config: 'model_context_window = 20000' });
  const turn = await rig.turn(await rig.thread(), 'go', { text: 'Half', ...ending }, 'The gist.', 'Done.');
  expect(turn.items.map(({ type, text }) => text ?? type)).toEqual(['userMessage', 'contextCompaction', 'Done.']);
  expect(rig.eventsOf('error')).toMatchObject([{ willRetry: true }]);
});

test('clients hear for how long the server has been silent', async () => {
  const rig = await startRig();
  const threadId = await rig.thread();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const { step, open } = gate();
  const { ended } = await rig.begin(threadId, 'go', step);
  await rig.until('textDelta');
  vi.advanceTimersByTime(31_000);
  await eventually(() => rig.warnings().length === 2);
  open();
  await ended();
  vi.advanceTimersByTime(120_000);
  expect(rig.eventsOf('warning')).toMatchObject([
    { silentSeconds: 15, message: 'Waiting for the server, which has been silent for 15 s.' },
    { silentSeconds: 30 },
  ]);
});

test('what a server has refused is not sent again after a restart', async () => {
  const rig = await startRig();
  const threadId = await rig.thread();
  await rig.turn(threadId, 'one', { reasoning: 'OLD', text: 'a' });
  await rig.turn(threadId, 'two', { status: 400, body: { error: { code: 'invalid_encrypted_content' } } });
  await rig.harness.close();
  // As in a new process: no module remembers anything.
  vi.resetModules();
  const { Harness } = await import('../src/index.js');
  rig.harness = new Harness({ home: rig.home, cwd: rig.cwd });
  await rig.resume(threadId);
  await rig.turn(threadId, 'three');
  expect(rig.model.requests.map(({ raw }) => raw.includes('OLD'))).toEqual([false, true, false, false]);
});
