import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EpiphanyError, rolloutPayloads } from '@epiphany/protocol';
import { makeFolder } from '@epiphany/test-kit';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { endTurn } from '../src/end-turn.js';
import { RolloutFile } from '../src/file.js';
import { formatLines, parseLines } from '../src/lines.js';
import { replay } from '../src/replay.js';
import { surviving } from '../src/surviving.js';
import { ThreadLog } from '../src/thread-log.js';
import { timelineOf } from '../src/timeline.js';
import { turnsOf } from '../src/transcript.js';

// Written by the first release. It must open in every later one, so it is never written anew.
const SAMPLE = readFileSync(new URL('fixtures/rollout-v1.jsonl', import.meta.url));
const LINES = SAMPLE.toString().trimEnd().split('\n');
const { records: RECORDS } = parseLines(SAMPLE);
// Continues the sample with the types of record that came later. A new type gets a line at its end.
const LATER = readFileSync(new URL('fixtures/rollout-v1-later.jsonl', import.meta.url));
const { records: ALL } = parseLines(Buffer.concat([SAMPLE, LATER]));

const bytesOf = (lines) => Buffer.concat(lines.flatMap((line) => [Buffer.from(line), Buffer.from('\n')]));
const runs = (numRuns) => ({ seed: 1, numRuns });
const laterLine = fc.integer({ min: 1, max: LINES.length - 1 });

/** All that is made of a rollout's records. */
function readingOf(records) {
  const { state, conversation, usage, name, settings } = replay(records);
  const kept = surviving(records).records;
  const { history } = conversation;
  return { state, history, usage, name, settings, turns: turnsOf(kept, false), timeline: timelineOf(kept, false) };
}

describe('a rollout of format 1', () => {
  test('has a sample with every type of record, which reads back to the same bytes', () => {
    expect(new Set(ALL.map(({ type }) => type))).toEqual(new Set(Object.keys(rolloutPayloads)));
    expect(formatLines(ALL)).toBe(SAMPLE.toString() + LATER.toString());
  });

  test('obeys the types of record that came later', () => {
    const { conversation, restoring } = replay(ALL);
    const history = JSON.stringify(conversation.history);
    expect(history).toContain('was set aside');
    expect(history).not.toMatch(/Too long|Undone|Applied/);
    expect(restoring).toBe(false);
  });

  test('opens whole', () => {
    const { state, history, name, settings, turns } = readingOf(RECORDS);
    expect({ name, ...settings }).toMatchObject({ name: 'The rename', cwd: '/workspace', approval_policy: 'never' });
    expect(state).toMatchObject({
      objective: 'Rename a to b',
      revision: 6,
      invariants: [{ id: 'loads', status: 'verified' }],
    });
    expect(state.ledger.files.map(({ path }) => path).toSorted()).toEqual(['notes.md', 'src/a.js']);
    expect(turns.map(({ status, items }) => `${status}: ${items.map(({ type }) => type).join(' ')}`)).toEqual([
      'completed: userMessage reasoning fileChange commandExecution imageView mcpToolCall userMessage agentMessage agentMessage',
      'completed: enteredReviewMode exitedReviewMode agentMessage',
      'completed: contextCompaction',
      'failed: userMessage fileChange',
      'completed: userMessage agentMessage',
    ]);
    const requests = history.flatMap((item) => (item.type === 'user' ? item.content[0].text : []));
    expect(requests).toEqual(['Rename it', 'Keep the value', 'Tidy up', 'Look']);
  });

  test('reads the same with a BOM and CRLF', () => {
    expect(parseLines(Buffer.from(`\ufeff${LINES.join('\r\n')}\r\n`))).toMatchObject({
      records: RECORDS,
      damagedAt: [],
    });
  });
});

describe('the reader', () => {
  test('reports each line of garbage or NULs, and loses no record to it', () => {
    const garbage = fc.oneof(
      fc.uint8Array().map((bytes) => Buffer.of(0xff, ...bytes.filter((byte) => byte !== 0x0a))),
      fc.integer({ min: 1, max: 5000 }).map((length) => Buffer.alloc(length)),
      fc.json(),
      fc
        .constantFrom(...Object.keys(rolloutPayloads))
        .map((type) => JSON.stringify({ timestamp: '', type, payload: 7 })),
    );
    fc.assert(
      fc.property(fc.array(fc.tuple(laterLine, garbage)), (insertions) => {
        const lines = insertions.reduce((all, [at, line]) => all.toSpliced(at, 0, line), LINES);
        const { records, damagedAt } = parseLines(bytesOf(lines));
        expect([formatLines(records), damagedAt.length]).toEqual([SAMPLE.toString(), insertions.length]);
      }),
      runs(150),
    );
  });

  test("passes over a later release's types and keys, and keeps the keys", () => {
    const expected = readingOf(RECORDS);
    const type = fc.constantFrom('later', 'constructor', '__proto__', '');
    fc.assert(
      fc.property(laterLine, type, fc.jsonValue(), (at, unknownType, value) => {
        const lines = RECORDS.map((record) =>
          JSON.stringify({ ...record, later: value, payload: { ...record.payload, later: value } }),
        );
        lines.splice(at, 0, JSON.stringify({ timestamp: '', type: unknownType, payload: value }));
        const { records, damagedAt } = parseLines(bytesOf(lines));
        expect(damagedAt).toEqual([]);
        expect(readingOf(records)).toMatchObject(expected);
        expect(records.at(-1).payload).toHaveProperty('later');
      }),
      runs(30),
    );
  });

  test('makes a thread of whatever lines are lost, repeated, moved or altered', () => {
    const altered = (line, at, value) => {
      let count = 0;
      return JSON.stringify(JSON.parse(line), (key, old) => (key && count++ === at ? value : old));
    };
    const edit = fc.oneof(
      laterLine.map((at) => (lines) => lines.toSpliced(at, 1)),
      fc.tuple(laterLine, laterLine).map(
        ([at, from]) =>
          (lines) =>
            lines.toSpliced(at, 0, LINES[from]),
      ),
      fc.tuple(laterLine, fc.nat(30), fc.jsonValue({ maxDepth: 1 })).map(
        ([at, field, value]) =>
          (lines) =>
            lines.toSpliced(at, 1, altered(LINES[at], field, value)),
      ),
    );
    fc.assert(
      fc.property(fc.array(edit, { maxLength: 30, size: 'max' }), (edits) => {
        const { turns } = readingOf(parseLines(bytesOf(edits.reduce((lines, change) => change(lines), LINES))).records);
        expect(turns.map(({ status }) => status)).not.toContain('inProgress');
      }),
      runs(200),
    );
  });

  test('goes on from a file cut at any byte, with every call answered and no byte lost', async () => {
    const path = join(makeFolder(), 'rollout.jsonl');
    await fc.assert(
      fc.asyncProperty(fc.nat(SAMPLE.length), fc.nat(100), async (length, nuls) => {
        const cut = Buffer.concat([SAMPLE.subarray(0, length), Buffer.alloc(nuls)]);
        writeFileSync(path, cut);
        writeFileSync(`${path}.torn`, '');
        const opening = ThreadLog.open(new RolloutFile(path));
        if (length <= LINES[0].length) {
          await expect(opening).rejects.toBeInstanceOf(EpiphanyError);
          return;
        }
        const log = await opening;
        await endTurn(log, { status: 'interrupted' });
        await log.append({ type: 'thread_name', payload: { name: 'After' } });
        await log.close();

        const [after, aside] = [readFileSync(path), readFileSync(`${path}.torn`).subarray(0, -1)];
        expect(Buffer.concat([after.subarray(0, cut.length - aside.length), aside]).equals(cut)).toBe(true);
        const { records, damagedAt } = parseLines(after);
        const { name, openTurn, conversation } = replay(records);
        expect([damagedAt, name, openTurn, conversation.openCalls.size]).toEqual([[], 'After', undefined, 0]);
      }),
      runs(60),
    );
  });
});
