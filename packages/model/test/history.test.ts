import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { repairHistory } from '../src/history.js';
import { wires } from '../src/wires/index.js';
import { assistant, call, developer, historyOf, IMAGE, output, scripted, user, WIRES } from './scripted.js';

const text = fc.oneof(fc.constantFrom('', ' ', '\ud83d', 'a\udc00\\ud83d', '\u2028😀'), fc.string({ maxLength: 5 }));
const callId = fc.constantFrom('a', 'b', 'functions.run:0', 'x'.repeat(80), '');
const reasoning = fc.record({
  type: fc.constant('reasoning'),
  summary: fc.constant([]),
  sealed: fc.record({
    source: fc.constantFrom('ours', 'theirs'),
    data: fc.constantFrom('{"type":"thinking"}', 'torn'),
  }),
});
const toolCall = fc.record({
  type: fc.constant('tool_call'),
  callId,
  name: fc.constantFrom('run', 'made.up name', ''),
  input: fc.oneof(text, fc.constantFrom('{"a":1}', '{"a":"\\ud83d"}', '[1]')),
  freeform: fc.boolean(),
});
const toolOutput = fc.record({ type: fc.constant('tool_output'), callId, output: text, images: fc.subarray([IMAGE]) });
const said = fc.oneof(reasoning, toolCall, text.map(assistant));
const input = fc.oneof(text.map(user), text.map(developer));
const anyHistory = fc.array(fc.oneof(said, toolOutput, input), { maxLength: 14 });

/** What a thread adds between two requests: an answer, outputs for some of its calls, and new input. */
const step = fc
  .tuple(fc.array(said, { maxLength: 4 }), fc.array(input, { maxLength: 2 }), fc.boolean())
  .map(([answer, more, ran]) => {
    const outputs = answer.flatMap((item) => (item.type === 'tool_call' && ran ? [output(item.callId)] : []));
    return [...answer, ...outputs, ...more, ...(outputs.length > 0 ? [] : [user('Next')])];
  });

const targetOf = (wire, strictTemplate = false) => ({
  source: 'ours',
  takesFreeform: wire === 'responses',
  takesToolImages: wires[wire].takesToolImages,
  strictTemplate,
});

function encode(wire, items) {
  const target = targetOf(wire);
  const request = { model: 'm', instructions: 'Be brief.', items, tools: [], cacheKey: 'k' };
  return wires[wire].body(request, repairHistory(items, target), target).toString();
}

const holds = (arbitrary, check) => fc.assert(fc.property(arbitrary, check), { seed: 3, numRuns: 300 });

describe.each(WIRES)('any history on the %s wire', (wire) => {
  it('gives a request that extends the last one byte for byte, also after a restart', () => {
    holds(fc.array(step, { maxLength: 5 }), (steps) => {
      const items = [developer('Rules'), user('Hello')];
      for (const added of steps) {
        const before = encode(wire, items);
        items.push(...added);
        const after = encode(wire, items);
        expect(after.startsWith(`${before.slice(0, -2)},`)).toBe(true);
        expect(encode(wire, structuredClone(items))).toBe(after);
      }
    });
  });

  it('gives a request of well-formed Unicode', () => {
    holds(anyHistory, (items) => {
      JSON.parse(encode(wire, items), function check(key, value) {
        if (key === 'arguments') JSON.parse(value, check);
        if (typeof value === 'string') expect(value.isWellFormed()).toBe(true);
        return value;
      });
    });
  });

  it('has one output straight after each call, under an id and a name that every API takes', () => {
    holds(fc.tuple(anyHistory, fc.boolean()), ([items, strict]) => {
      const entries = repairHistory(items, targetOf(wire, strict));
      const idsIn = (entry, type) => entry?.items.filter((item) => item.type === type).map((item) => item.callId) ?? [];
      for (let index = 0; index <= entries.length; index++) {
        expect(idsIn(entries[index], 'tool_output')).toEqual(idsIn(entries[index - 1], 'tool_call'));
      }
      const calls = entries.flatMap((entry) => entry.items).filter((item) => item.type === 'tool_call');
      expect(new Set(calls.map((item) => item.callId)).size).toBe(
        items.filter((item) => item.type === 'tool_call').length,
      );
      for (const item of calls) expect(`${item.callId} ${item.name}`).toMatch(/^[\w-]{1,40} [\w-]{1,64}$/);
    });
  });
});

it('leaves text that only looks like a surrogate escape alone', () => {
  expect(JSON.parse(encode('chat', [user('\\ud83d \\\ud83d 😀')])).messages[1].content).toBe('\\ud83d \\\uFFFD 😀');
});

it('moves an output up to its call, fills in a missing one and drops a stray one', () => {
  const items = [output('stray'), call('a'), call('b'), user('Steer'), output('b', 'late')];
  expect(JSON.parse(encode('chat', items)).messages.slice(2)).toEqual([
    { role: 'tool', tool_call_id: 'a', content: expect.stringContaining('unknown') },
    { role: 'tool', tool_call_id: 'b', content: 'late' },
    { role: 'user', content: 'Steer' },
  ]);
});

it('pairs calls that reuse an id with their own outputs', () => {
  const items = [call('call_0'), output('call_0', 'one'), call('call_0'), output('call_0', 'two')];
  expect(JSON.parse(encode('responses', items)).input.map((item) => item.output)).toEqual([
    undefined,
    'one',
    undefined,
    'two',
  ]);
});

describe('a thread that changes provider', () => {
  const pairs = WIRES.flatMap((from) => WIRES.filter((to) => to !== from).map((to) => [from, to]));
  const first = { reasoning: 'PRIVATE', text: 'Looking.', calls: [{ name: 'run', args: { cmd: 'ls' }, id: 'run:0' }] };

  it.each(pairs)('from %s to %s keeps all but the reasoning, which is there again on return', async (from, to) => {
    const [before, after] = [await scripted(from, [first]), await scripted(to)];
    const items = [user('Hello'), ...(await before.ask()).items, output('run:0', 'a.txt')];
    await after.ask({ items });
    expect(after.requests[0].raw).toMatch(/Hello.*Looking.*ls.*a\.txt/);
    expect(after.requests[0].raw).not.toMatch(/PRIVATE|run:0/);
    await before.ask({ items });
    expect(JSON.stringify(historyOf(before.requests[1]))).toContain('PRIVATE');
  });

  it("does not show one model another's reasoning", async () => {
    const model = await scripted('responses', [first]);
    await model.ask({ model: 'other', items: (await model.ask()).items });
    expect(model.requests[1].raw).not.toContain('PRIVATE');
  });
});
