import { describe, expect, it } from 'vitest';
import { ask, assistant, call, events, historyOf, listen, scripted, user } from './scripted.js';

const answerTo = async (wire, list, request?) =>
  (await scripted(wire, [events(...list)], { maxRetries: 0 })).ask(request);

describe('a Responses server', () => {
  const done = (item) => ({ type: 'response.output_item.done', item });
  const completed = (response = {}) => ({ type: 'response.completed', response });

  it('may send only deltas, only finished items, or only the final output', async () => {
    const item = { type: 'message', content: [{ type: 'output_text', text: 'Hi' }] };
    const delta = { type: 'response.output_text.delta', delta: 'Hi' };
    for (const list of [[delta, completed()], [done(item), completed()], [completed({ output: [item] })]]) {
      expect(await answerTo('responses', list)).toMatchObject({ ok: true, items: [assistant('Hi')] });
    }
  });

  it('may call a tool with raw text, and label its messages', async () => {
    const { items } = await answerTo('responses', [
      done({ type: 'message', phase: 'commentary', content: [{ text: 'On it.' }] }),
      done({ type: 'custom_tool_call', call_id: 'a', name: 'run', input: 'raw' }),
      done({ type: 'custom_tool_call', call_id: 'b', name: 'run', input: 'ra', status: 'incomplete' }),
      completed(),
    ]);
    expect(items).toEqual([
      { ...assistant('On it.'), phase: 'commentary' },
      { ...call('a', 'raw'), freeform: true },
    ]);
  });

  it('may, like llama.cpp, call an answer complete that it cut inside a call', async () => {
    const cut = done({
      type: 'function_call',
      status: 'completed',
      call_id: 'a',
      name: 'run',
      arguments: '{"cmd": "ls"',
    });
    const list = [cut, completed({ status: 'completed', usage: { input_tokens: 414, output_tokens: 23 } })];
    expect(await answerTo('responses', list, { maxOutputTokens: 23 })).toMatchObject({ items: [], truncated: true });
  });

  it('may, like llama.cpp, give reasoning as text and want it back', async () => {
    const thought = {
      type: 'reasoning',
      summary: [],
      content: [{ type: 'reasoning_text', text: 'Hm.' }],
      encrypted_content: '',
    };
    const model = await scripted('responses', [events(done({ ...thought, id: 'rs_1' }), completed())]);
    const { items } = await model.ask();
    await model.ask({ items: [...items, assistant('So.'), user('And?')] });
    expect([items[0].summary, historyOf(model.requests[1])[0]]).toEqual([['Hm.'], thought]);
  });
});

describe('a Chat Completions server', () => {
  const delta = (fields, finish_reason = null) => ({ choices: [{ delta: fields, finish_reason }] });
  const whole = (id, args, index?) =>
    delta({ tool_calls: [{ index, id, function: { name: 'run', arguments: args } }] });

  it.each([0, undefined])('may give every call the index %s, with its arguments as an object', async (index) => {
    const { items } = await answerTo('chat', [whole('a', { n: 1 }, index), whole('b', '{}', index), '[DONE]']);
    expect(items).toEqual([call('a', '{"n":1}'), call('b')]);
  });

  it('may interleave calls, repeat their ids or give none, and close without [DONE]', async () => {
    const list = [whole('a', '{"n"', 0), whole(undefined, '{}', 1), whole('a', ':1}', 0), delta({}, 'stop')];
    const { items, usage } = await answerTo('chat', list);
    expect([items, usage]).toEqual([[call('a', '{"n":1}'), call(expect.stringMatching(/^call_\w{32}$/))], undefined]);
  });

  it('gets its reasoning back under the key that it used', async () => {
    const model = await scripted('chat', [
      events(delta({ reasoning: 'Hm.', content: '' }), delta({ content: 'So.' }, 'stop')),
    ]);
    await model.ask({ items: [...(await model.ask()).items, user('And?')] });
    expect(historyOf(model.requests[1])[1]).toEqual({ role: 'assistant', content: 'So.', reasoning: 'Hm.' });
  });

  it('may use CRLF and comments, split characters between packets, and stay open afterwards', async () => {
    const bytes = Buffer.from(
      `: hello\r\n\r\ndata:${JSON.stringify(delta({ content: '語😀' }))}\r\n\r\ndata: [DONE]\r\n\r\n`,
    );
    const { origin } = await listen((_, response) => bytes.forEach((byte) => response.write(Buffer.of(byte))));
    expect((await ask({ id: 'test', wireApi: 'chat', baseUrl: origin })).items).toEqual([assistant('語😀')]);
  });

  it.each(['error: {"code":400,"message":"No."}', 'event: error\ndata: {"code":400,"message":"No."}'])(
    'may report an error as %j',
    async (frame) => {
      const { error } = await (await scripted('chat', [{ ...events(), body: `${frame}\n\n` }])).ask();
      expect(error).toEqual({ kind: 'badRequest', message: expect.stringMatching(/failed: No\.$/) });
    },
  );
});

describe('a Messages server', () => {
  const start = (index, content_block) => ({ type: 'content_block_start', index, content_block });
  const stop = (index) => ({ type: 'content_block_stop', index });
  const end = { type: 'message_stop' };

  it('gets redacted and omitted thinking back as it sent them', async () => {
    const blocks = [
      { type: 'redacted_thinking', data: 'opaque' },
      { type: 'thinking', thinking: '', signature: 'signed' },
      { type: 'text', text: 'So.' },
    ];
    const model = await scripted('messages', [
      events(...blocks.flatMap((block, index) => [start(index, block), stop(index)]), end),
    ]);
    await model.ask({ items: [...(await model.ask()).items, user('And?')] });
    expect(historyOf(model.requests[1])[0].content).toEqual(blocks);
  });

  it('may, like llama.cpp, close all its blocks at the end', async () => {
    const { items } = await answerTo('messages', [
      start(0, { type: 'text', text: 'So.' }),
      start(1, { type: 'tool_use', id: 'a', name: 'run' }),
      { type: 'content_block_delta', index: 1, delta: { partial_json: '{"n":1}' } },
      stop(0),
      stop(1),
      end,
    ]);
    expect(items).toEqual([assistant('So.'), call('a', '{"n":1}')]);
  });

  it('counts what it wrote to the cache as input', async () => {
    const usage = { input_tokens: 3, cache_read_input_tokens: 100, cache_creation_input_tokens: 20 };
    const answer = await answerTo('messages', [{ type: 'message_start', message: { usage } }, end]);
    expect(answer.usage).toMatchObject({ inputTokens: 123, cachedInputTokens: 100, cacheWriteInputTokens: 20 });
  });
});

it.each([
  ['responses', [{ type: 'response.incomplete', response: { incomplete_details: { reason: 'content_filter' } } }]],
  ['chat', [{ choices: [{ finish_reason: 'content_filter' }] }]],
  ['messages', [{ type: 'message_delta', delta: { stop_reason: 'refusal' } }, { type: 'message_stop' }]],
])('reports a filtered %s answer as a refusal', async (wire, list) => {
  expect((await answerTo(wire, list)).error).toEqual({
    kind: 'badRequest',
    message: expect.stringContaining('declined'),
  });
});
