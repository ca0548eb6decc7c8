import { describe, expect, it } from 'vitest';
import { assistant, call, scripted, WIRES } from './scripted.js';

describe.each(WIRES)('the %s wire', (wire) => {
  it('streams reasoning, text and calls, each item after its deltas', async () => {
    const calls = [
      { name: 'run', args: { cmd: 'ls' }, id: 'a' },
      { name: 'run', args: {}, id: 'b' },
    ];
    const model = await scripted(wire, [{ reasoning: 'Hm.', text: ['Let me ', 'look 👀\u2028.'], calls }]);
    const { items, events } = await model.ask();
    expect(items).toEqual([
      { type: 'reasoning', summary: ['Hm.'], sealed: { source: `test/${wire}/small`, data: expect.any(String) } },
      assistant('Let me look 👀\u2028.'),
      call('a', '{"cmd":"ls"}'),
      call('b'),
    ]);
    expect(events.map((event) => event.delta ?? event.item)).toEqual([
      'Hm.',
      items[0],
      'Let me ',
      'look 👀\u2028.',
      ...items.slice(1),
    ]);
  });

  it('counts cached tokens as input and reasoning as output', async () => {
    const model = await scripted(wire, [{ text: 'a', usage: { input: 100, cached: 40, output: 20, reasoning: 5 } }]);
    expect((await model.ask()).usage).toEqual({
      totalTokens: 120,
      inputTokens: 100,
      cachedInputTokens: 40,
      cacheWriteInputTokens: 0,
      outputTokens: 20,
      reasoningOutputTokens: 5,
    });
  });

  it('delivers 20,000 deltas whole and in order, wherever the chunks fall', async () => {
    const text = Array.from({ length: 20_000 }, (_, index) => `${index}語😀`);
    const { items, events } = await (await scripted(wire, [{ text }])).ask();
    expect(events.slice(0, -1).map((event) => event.delta)).toEqual(text);
    expect(items).toEqual([assistant(text.join(''))]);
  });

  it('hands over a call with broken arguments, so that the model can be told', async () => {
    const calls = [
      { name: 'run', args: '{"cmd":', id: 'a' },
      { name: 'run', args: '', id: 'b' },
    ];
    expect((await (await scripted(wire, [{ calls }])).ask()).items).toEqual([call('a', '{"cmd":'), call('b')]);
  });

  it.each(['{"cmd":"rm -rf bui', ''])('leaves out a call that ran out of tokens at %j', async (args) => {
    const calls = [
      { name: 'run', args: {}, id: 'a' },
      { name: 'run', args },
    ];
    const { items, truncated, events } = await (await scripted(wire, [{ text: 'So', calls, truncated: true }])).ask();
    expect([items, truncated]).toEqual([[assistant('So'), call('a')], true]);
    expect(events.flatMap((event) => event.item ?? [])).toEqual(items);
  });

  it('gives calls that share an id their own', async () => {
    const twin = { name: 'run', args: {}, id: 'call_0' };
    const { items } = await (await scripted(wire, [{ calls: [twin, twin] }])).ask();
    expect(new Set(items.map((item) => item.callId)).size).toBe(2);
  });

  it('stops at an interrupt, hangs up, and says nothing more', async () => {
    const model = await scripted(wire, [{ text: ['a', 'b', 'c'], stall: true }]);
    const controller = new AbortController();
    const result = await model.ask({}, { signal: controller.signal, onEvent: () => controller.abort() });
    expect(result).toMatchObject({ ok: false, error: { kind: 'aborted' }, events: [{ delta: 'a' }] });
    await model.requests[0].closed;
  });

  it('keeps its connection between requests', async () => {
    const model = await scripted(wire);
    for (let turn = 0; turn < 5; turn++) await model.ask();
    expect(model.requests.map((request) => request.connection)).toEqual([1, 1, 1, 1, 1]);
  });

  it('notices from the usage that a 4,096-token window dropped input in silence', async () => {
    const prose = 'The quick brown fox jumps over the lazy dog. '.repeat(1000);
    const counted = (input) => ({ text: 'ok', usage: { input, output: 1 } });
    const model = await scripted(wire, [counted(4096), counted(10_000), counted(4096)]);
    expect((await model.ask({ instructions: prose })).droppedInput).toBe(true);
    expect((await model.ask({ instructions: prose })).droppedInput).toBeUndefined();
    expect((await model.ask({ instructions: `a${' '.repeat(80)}b\n`.repeat(1000) })).droppedInput).toBeUndefined();
  });

  it('blames the chat template, not the window, when only the tools went uncounted and there was room', async () => {
    const prose = (sentences) => 'The quick brown fox jumps over the lazy dog. '.repeat(sentences);
    const tools = [{ name: 'run', description: prose(250), parameters: { type: 'object' } }];
    const model = await scripted(wire, Array(3).fill({ text: 'ok', usage: { input: 1102, output: 1 } }));
    const losses = async (request) => Object.keys(await model.ask(request)).filter((key) => key.startsWith('dropped'));
    expect(await losses({ instructions: prose(100), tools, contextWindow: 8192 })).toEqual(['droppedTools']);
    expect(await losses({ instructions: prose(100), tools })).toEqual(['droppedTools']);
    expect(await losses({ instructions: prose(300), tools, contextWindow: 8192 })).toEqual(['droppedInput']);
  });
});
