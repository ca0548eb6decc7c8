import { randomBytes } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { eventually, failure } from '@epiphany/test-kit';
import { gate, shell } from '@epiphany/test-kit/model';
import { describe, expect, test } from 'vitest';
import { startRig, text } from './rig.js';

const OVERFLOW = { status: 400, body: { error: { code: 'context_length_exceeded', message: 'Too long.' } } };
const LONG = 'words '.repeat(2000);
const isSummaryRequest = ({ raw }) => raw.includes('about to be replaced by a summary');
const compactionsIn = ({ items }) => items.filter(({ type }) => type === 'contextCompaction').length;
const using = (input, step) => ({ ...step, usage: { input, output: 5 } });

describe('compaction', () => {
  test("keeps the user's messages and a summary for the model, and the whole transcript for clients", async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    await rig.turn(threadId, 'one', LONG);
    await rig.compact(threadId, 'The gist.');
    expect((await rig.restart(threadId)).turns[0].items[1].text).toBe(LONG);
    await rig.turn(threadId, 'two');
    expect(rig.sent()).toEqual([
      'one',
      ...['The gist.', '<permissions', '<environment'].map((words) => expect.stringContaining(words)),
      'two',
    ]);
  });

  test('comes by itself before a turn that would pass the limit', async () => {
    const rig = await startRig({ config: 'model_auto_compact_token_limit = 9000' });
    const threadId = await rig.thread();
    await rig.turn(threadId, 'one', using(9500, { text: 'a' }));
    const turn = await rig.turn(threadId, 'two', 'The gist.', 'b');
    expect([compactionsIn(turn), turn.items.at(-1).text]).toEqual([1, 'b']);
    expect(rig.sent().filter((part) => part === 'two')).toHaveLength(1);
  });

  test('comes in the middle of a turn, which goes on with its request and its steers last', async () => {
    const rig = await startRig({ config: 'model_context_window = 20000' });
    const threadId = await rig.thread();
    const { step, open } = gate('The gist.');
    const { turnId, ended } = await rig.begin(threadId, 'go', using(19_000, shell('echo hi')), step);
    await eventually(() => rig.model.requests.some(isSummaryRequest));
    await rig.session(threadId).steer(turnId, text('steered'));
    open();
    expect((await ended()).status).toBe('completed');
    expect(rig.outputs()).toEqual([expect.stringContaining('hi')]);
    expect(rig.sent().slice(-2)).toEqual(['go', 'steered']);
  });

  test.each([
    ['echoes its input', ({ raw }) => raw],
    ['is refused with HTTP 400', { status: 400 }],
    ['says nothing', {}],
  ])('shrinks the history without a model when the summariser %s', async (_, summariser) => {
    const rig = await startRig();
    const threadId = await rig.thread();
    await rig.turn(threadId, 'one', shell('echo marker'), LONG);
    expect((await rig.compact(threadId, summariser)).status).toBe('completed');
    await rig.turn(threadId, 'two');
    expect(rig.model.requests.filter(isSummaryRequest)).toHaveLength(1);
    expect(rig.sent().join()).toContain('echo marker');
    expect(rig.sent().join().length).toBeLessThan(LONG.length / 4);
  });

  test('keeps the history if the model cannot be reached, or if it is interrupted', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    await rig.turn(threadId, 'one', LONG);
    expect((await rig.compact(threadId, { status: 401 })).status).toBe('failed');

    const stalled = rig.compact(threadId, { stall: true });
    await eventually(() => rig.model.requests.length === 3);
    const turnId = rig.eventsOf('turnStarted').at(-1).turn.id;
    const steer = rig.session(threadId).steer(turnId, text('more'));
    await expect(steer).rejects.toMatchObject(failure('threadBusy'));
    rig.session(threadId).interrupt(turnId);
    expect((await stalled).status).toBe('interrupted');
    await rig.turn(threadId, 'two');
    expect(rig.sent().slice(-3)).toEqual(['one', LONG, 'two']);
  });

  test('stores a 2 MB image once, however often it runs', async () => {
    const image = Buffer.concat([Buffer.from('GIF89a'), randomBytes(2 * 2 ** 20)]);
    const rig = await startRig({ files: { 'big.gif': image }, git: false });
    const threadId = await rig.thread();
    await rig.send(threadId, { input: [{ type: 'localImage', path: 'big.gif' }] });
    for (let round = 0; round < 100; round++) {
      rig.model.requests.length = 0;
      await rig.compact(threadId, { text: 'The gist.', usage: { input: 2000, output: 5 } });
    }
    expect(rig.model.requests[0].raw).toContain('data:image/gif');
    const sizes = readdirSync(rig.home, { recursive: true, encoding: 'utf8' }).map(
      (name) => statSync(`${rig.home}/${name}`).size,
    );
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(image.length * 1.2);
  });
});

describe('an overflow', () => {
  /** A server that refuses every request over a size, and answers the others with `answer`. */
  const windowOf = (bytes, answer) =>
    Array.from(
      { length: 40 },
      () => (request) => (request.raw.length > bytes ? OVERFLOW : isSummaryRequest(request) ? 'The gist.' : answer),
    );

  test('is mended by a compaction, even if the request for the summary overflows too', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    await rig.turn(threadId, 'one', LONG.repeat(3));
    const turn = await rig.turn(threadId, 'two', ...windowOf(20_000, 'Done.'));
    expect([turn.status, compactionsIn(turn), turn.items.at(-1).text]).toEqual(['completed', 1, 'Done.']);
    expect(rig.sent().join()).toContain('The gist.');
  });

  test('that outlasts a compaction costs the earlier messages before the summary', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    await rig.turn(threadId, 'one', 'An answer.');
    expect((await rig.turn(threadId, 'two', OVERFLOW, 'The gist.', OVERFLOW)).status).toBe('completed');
    expect([rig.sent()[0], rig.sent().at(-1)]).toEqual([expect.stringContaining('The gist.'), 'two']);
  });

  test('that comes back after each compaction is reported as a loop', async () => {
    const rig = await startRig({ files: { 'big.txt': LONG.repeat(3) } });
    const turn = await rig.turn(await rig.thread(), 'read it', ...windowOf(20_000, shell('cat big.txt')));
    expect(turn.error).toEqual({ codexErrorInfo: 'contextWindowExceeded', message: expect.stringContaining('loop') });
    expect(compactionsIn(turn)).toBe(4);
  });

  test.each([10, 50])('by one message of %i parts fails that turn, and costs the history nothing', async (parts) => {
    const rig = await startRig();
    const threadId = await rig.thread();
    await rig.turn(threadId, 'one', 'An answer.');
    const failed = await rig.turn(threadId, LONG.repeat(parts), ...windowOf(20_000, 'Done.'));
    expect([failed.error.message, compactionsIn(failed)]).toEqual([expect.stringContaining('Shorten the message'), 0]);
    await rig.restart(threadId);
    expect((await rig.turn(threadId, 'short')).status).toBe('completed');
    expect(rig.sent().slice(-3)).toEqual(['one', 'An answer.', 'short']);
  });

  test('by a short message costs no history either, if the tools and context leave it no room', async () => {
    const rig = await startRig({ config: 'model_context_window = 4096' });
    const threadId = await rig.thread();
    await rig.turn(threadId, 'one', 'An answer.');
    const failed = await rig.turn(threadId, '123 '.repeat(800), OVERFLOW, OVERFLOW);
    expect([failed.status, compactionsIn(failed)]).toEqual(['failed', 0]);
  });

  test('by a message that fits by itself, but with no room for an answer, costs no history', async () => {
    const rig = await startRig({ config: 'model_context_window = 32768' });
    const threadId = await rig.thread();
    await rig.turn(threadId, 'one', 'An answer.');
    const trial = { text: 'Hm', usage: { input: 32_100, output: 16 } };
    const failed = await rig.turn(threadId, '123 '.repeat(7400), OVERFLOW, trial);
    expect([failed.error?.message, compactionsIn(failed)]).toEqual([expect.stringContaining('no room'), 0]);
  });

  test('by a long message that fits by itself is mended by a compaction', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    await rig.turn(threadId, 'one', LONG.repeat(2));
    const turn = await rig.turn(threadId, LONG, ...windowOf(35_000, 'Done.'));
    expect([turn.status, compactionsIn(turn), rig.sent().at(-1)]).toEqual(['completed', 1, LONG]);
  });

  test('by a message that cannot fit a known window is refused before it costs any history', async () => {
    const rig = await startRig({ config: 'model_context_window = 8192' });
    const refused = rig.turn(await rig.thread(), LONG.repeat(10));
    await expect(refused).rejects.toMatchObject(failure('limitExceeded', 'Put it in a file'));
    expect(rig.model.requests).toEqual([]);
  });

  test('that names the window teaches it to the thread', async () => {
    const rig = await startRig();
    const named = { status: 400, body: { error: { message: "This model's maximum context length is 8192 tokens." } } };
    await rig.turn(await rig.thread(), 'go', named);
    expect(rig.eventsOf('tokenUsage').at(-1).tokenUsage.modelContextWindow).toBe(8192);
  });

  test('that the server hides by dropping input shows in its usage, and the user is warned once', async () => {
    const rig = await startRig({ wire: 'chat' });
    const threadId = await rig.thread();
    await rig.turn(threadId, LONG.repeat(4), using(4096, { text: 'a' }));
    await rig.turn(threadId, 'more', using(4090, { text: 'a' }));
    expect(rig.warnings()).toEqual([expect.stringMatching(/drops.*model_context_window/)]);
  });
});
