import { expect, test } from 'vitest';
import { batchDeltas } from '../src/data/batch-deltas.js';
import { emptyTranscript, reduceTranscript } from '../src/data/transcript.js';

const turn = (id, status = 'inProgress', items = []) => ({ id, status, items, error: null });
const message = (id, text) => ({ type: 'agentMessage', id, text });
const started = { type: 'turn', turn: turn('t') };
const delta = (type, itemId, text, summaryIndex) => ({ type, turnId: 't', itemId, delta: text, summaryIndex });
const play = (...events) => events.reduce(reduceTranscript, emptyTranscript);

test('streamed text builds a message, which outlasts the end of its turn', () => {
  const { turns } = play(
    started,
    { type: 'item', turnId: 't', item: message('m', '') },
    delta('text', 'm', 'Hel'),
    delta('text', 'm', 'lo'),
    { type: 'turn', turn: turn('t', 'interrupted') },
  );
  expect(turns).toEqual([turn('t', 'interrupted', [message('m', 'Hello')])]);
});

test('a stream that is joined midway shows its tail, and then the whole message', () => {
  const midway = play(started, delta('text', 'm', 'lo'));
  expect(midway.turns[0].items).toEqual([message('m', 'lo')]);
  const done = reduceTranscript(midway, { type: 'item', turnId: 't', item: message('m', 'Hello') });
  expect(done.turns[0].items).toEqual([message('m', 'Hello')]);
});

test('each part of a reasoning summary grows by itself', () => {
  const { turns } = play(
    started,
    delta('reasoning', 'r', 'a', 0),
    delta('reasoning', 'r', 'b', 1),
    delta('reasoning', 'r', 'c', 1),
  );
  expect(turns[0].items[0].summary).toEqual(['a', 'bc']);
});

test('a retry voids the unfinished text, and says why until more arrives', () => {
  const retrying = play(
    started,
    { type: 'item', turnId: 't', item: message('kept', 'Whole') },
    delta('text', 'void', 'Half'),
    { type: 'retry', turnId: 't', reason: 'The stream dropped', voidItemIds: ['void'] },
  );
  expect(retrying.turns[0].items).toEqual([message('kept', 'Whole')]);
  expect(retrying.retrying).toBe('The stream dropped');
  expect(reduceTranscript(retrying, delta('text', 'new', 'Again')).retrying).toBeUndefined();
});

test("the server's silence is told until more arrives", () => {
  const silent = play(started, { type: 'waiting', message: 'Silent for 15 s.' });
  expect(silent.waiting).toBe('Silent for 15 s.');
  expect(reduceTranscript(silent, delta('text', 'a', 'Now')).waiting).toBeUndefined();
});

test('a command that floods keeps only the end of its output', () => {
  const item = { type: 'commandExecution', id: 'c', aggregatedOutput: null };
  const flood = Array.from({ length: 100 }, () => delta('output', 'c', 'x'.repeat(10_000)));
  const { turns } = play(started, { type: 'item', turnId: 't', item }, ...flood, delta('output', 'c', 'end'));
  expect(turns[0].items[0].aggregatedOutput).toMatch(/^x{31997}end$/);
});

test('earlier pages go before what is shown, with no turn twice', () => {
  const { turns, earlier } = play(
    { type: 'latestPage', page: { data: [turn('4'), turn('3')], nextCursor: 'more' } },
    { type: 'earlierPage', page: { data: [turn('3'), turn('2'), turn('1')], nextCursor: null } },
  );
  expect(turns.map(({ id }) => id)).toEqual(['1', '2', '3', '4']);
  expect(earlier).toBeNull();
});

test('streaming leaves the other turns as the same objects, and an unknown turn is ignored', () => {
  const before = play({ type: 'turn', turn: turn('old', 'completed') }, started);
  expect(reduceTranscript(before, delta('text', 'm', 'Hi')).turns[0]).toBe(before.turns[0]);
  expect(reduceTranscript(before, { ...delta('text', 'm', 'Hi'), turnId: 'other' }).turns).toBe(before.turns);
});

test('deltas wait to share a render, but never past a later event or for long', async () => {
  const delivered = [];
  const send = batchDeltas((event) => delivered.push(event.delta ?? event.type));
  send(delta('text', 'm', 'a'));
  expect(delivered).toEqual([]);
  send(started);
  expect(delivered).toEqual(['a', 'turn']);
  send(delta('text', 'm', 'b'));
  await expect.poll(() => delivered, { timeout: 30_000 }).toEqual(['a', 'turn', 'b']);
});
