import { makeFolder } from '@epiphany/test-kit';
import { describe, expect, it } from 'vitest';
import { findModel } from '../src/index.js';
import { developer, IMAGE, output, picture, refusal, scripted, user } from './scripted.js';

async function find(wire, id, pages, wishes = {}) {
  const model = await scripted(wire, [], { id });
  Object.assign(model.pages, pages);
  return findModel(model.provider, wishes);
}

describe('Ollama', () => {
  const trained = (tokens) => ({ model_info: { 'general.architecture': 'x', 'x.context_length': tokens } });
  const shown = {
    'vectors:latest': { capabilities: ['embedding'] },
    'plain:latest': { capabilities: ['completion'], ...trained(8192) },
    'coder:latest': { capabilities: ['completion', 'tools'], ...trained(262_144) },
    'tuned:7b': { capabilities: ['completion', 'tools'], parameters: 'num_ctx    16384', ...trained(262_144) },
  };
  const pages = {
    '/api/tags': { models: Object.keys(shown).map((name) => ({ name })) },
    '/api/show': ({ model }) => shown[model],
  };

  it.each([
    [{}, 'coder:latest', 32_768],
    [{ model: 'plain' }, 'plain', 8192],
    [{ model: 'tuned:7b' }, 'tuned:7b', 16_384],
    [{ model: 'coder', contextWindow: 100_000 }, 'coder', 100_000],
  ])('with %j runs %s, with a window of %i', async (wishes, model, contextWindow) => {
    expect(await find('ollama', 'ollama', pages, wishes)).toMatchObject({ model, contextWindow });
  });

  it('has no default if it has no model, or only one that embeds', async () => {
    for (const models of [null, [{ name: 'vectors:latest' }]])
      expect(await find('ollama', 'ollama', { ...pages, '/api/tags': { models } })).toHaveProperty('error');
  });

  it('is asked at every turn, and keeps its last window while it does not answer', async () => {
    const model = await scripted('ollama', [], { id: 'ollama' });
    const wishes = { model: 'tuned:7b', cacheFolder: makeFolder() };
    const window = async () => (await findModel(model.provider, wishes)).contextWindow;
    Object.assign(model.pages, pages);
    expect(await window()).toBe(16_384);
    model.pages['/api/show'] = { parameters: 'num_ctx 100000' };
    expect(await window()).toBe(100_000);
    await model.close();
    expect(await window()).toBe(100_000);
  });

  it('behind a proxy that passes only /v1 is spoken to there', async () => {
    const found = await find('ollama', 'ollama', { '/v1/models': { data: [{ id: 'nomic-embed-text' }, { id: 'a' }] } });
    expect(found).toMatchObject({ model: 'a', provider: { wireApi: 'chat' }, contextWindow: undefined });
  });

  it('is given the window and forbidden to truncate, and gets its own thinking and calls back', async () => {
    const first = { reasoning: 'Hm', text: ['On ', 'it'], calls: [{ name: 'run', args: { a: 1 }, id: 'c' }] };
    const model = await scripted('ollama', [first]);
    const start = [developer('Rules'), picture()];
    const { items } = await model.ask({ items: start });
    await model.ask({ items: [...start, ...items, output('c')], contextWindow: 8192, effort: 'none' });
    expect(model.requests[1].body).toEqual({
      model: 'small',
      stream: true,
      truncate: false,
      shift: false,
      think: false,
      options: { num_ctx: 8192 },
      messages: [
        { role: 'system', content: 'Be brief.\n\nRules' },
        { role: 'user', content: '', images: [IMAGE.split(',')[1]] },
        {
          role: 'assistant',
          content: 'On it',
          thinking: 'Hm',
          tool_calls: [{ id: 'c', function: { name: 'run', arguments: { a: 1 } } }],
        },
        { role: 'tool', tool_call_id: 'c', tool_name: 'run', content: 'done' },
      ],
    });
  });

  it('reports an overflow where it would have dropped a message', async () => {
    const ollama = ({ body, raw }) =>
      raw.length / 4 > (body.options.num_ctx ?? 4096) && body.truncate === false
        ? refusal(400, 'the input length exceeds the context length')
        : 'ok';
    const model = await scripted('ollama', [], {}, ollama);
    const items = [user('word '.repeat(8000))];
    expect((await model.ask({ items })).ok).toBe(true);
    expect((await model.ask({ items, contextWindow: 4096 })).error.kind).toBe('overflow');
  });

  it('is sent a note for an image that its model cannot see, which it would drop in silence', async () => {
    const seeing = { ...pages, '/api/show': { capabilities: ['completion', 'vision'] } };
    expect((await find('ollama', 'ollama', seeing)).blind).toBeUndefined();
    const { blind } = await find('ollama', 'ollama', pages);
    const model = await scripted('ollama');
    expect(await model.ask({ items: [picture()], blind })).toMatchObject({ droppedImages: true });
    expect(model.requests[0].body.messages[1]).toEqual({ role: 'user', content: expect.stringContaining('left out') });
  });

  it("gets no `required: true` from a tool's schema, for which it refuses the request", async () => {
    const parameters = { properties: { a: { type: 'string', required: true } }, required: ['a'] };
    const model = await scripted('ollama');
    await model.ask({ tools: [{ name: 'run', description: '', parameters }] });
    const plain = { type: 'object', properties: { a: { type: 'string' } }, required: ['a'] };
    expect(model.requests[0].body.tools[0].function.parameters).toEqual(plain);
  });

  it.each([
    [404, "model 'small' not found", 'ollama pull'],
    [400, 'registry.ollama.ai/library/small:latest does not support tools', 'Set model'],
  ])('answers %i with %j, and the user hears what to do', async (status, words, remedy) => {
    const { error } = await (await scripted('ollama', [refusal(status, words)])).ask();
    expect(error.message).toContain(remedy);
  });

  it('is asked again without an effort that its model cannot make', async () => {
    const model = await scripted('ollama', [refusal(400, '"small" does not support thinking')]);
    await model.ask({ effort: 'high' });
    expect(model.requests.map(({ body }) => body.think)).toEqual(['high', undefined]);
  });
});

const listing = (entry) => ({ '/v1/models': { data: [{ id: 'other' }, { id: 'm', ...entry }] } });
const instance = { id: 'm', config: { context_length: 9000 } };

it.each([
  ['vllm', 'responses', listing({ max_model_len: 9000 }), undefined],
  [
    'openrouter',
    'chat',
    listing({ context_length: 1, top_provider: { context_length: 9000, max_completion_tokens: 700 } }),
    700,
  ],
  ['anthropic', 'messages', listing({ max_input_tokens: 9000, max_tokens: 700 }), 700],
  ['anthropic', 'messages', { '/v1/models/m': { id: 'm-2026', max_input_tokens: 9000, max_tokens: 700 } }, 700],
  [
    'lmstudio',
    'chat',
    { '/api/v1/models': { models: [{ key: 'm', max_context_length: 99_000, loaded_instances: [instance] }] } },
    undefined,
  ],
  [
    'lmstudio',
    'chat',
    { '/api/v0/models': { data: [{ id: 'm', max_context_length: 99_000, loaded_context_length: 9000 }] } },
    undefined,
  ],
])('%s is asked for the limits of a named model', async (id, wire, pages, outputLimit) => {
  expect(await find(wire, id, pages, { model: 'm' })).toMatchObject({ contextWindow: 9000, outputLimit });
});

it("LM Studio's default is a model that is loaded and chats", async () => {
  const models = [
    { key: 'vectors', type: 'embedding', loaded_instances: [{ ...instance, id: 'vectors' }] },
    { key: 'idle', type: 'llm', loaded_instances: [] },
    { key: 'm', type: 'llm', loaded_instances: [instance] },
  ];
  expect(await find('chat', 'lmstudio', { '/api/v1/models': { models } })).toMatchObject({ model: 'm' });
});

it('a server is not asked at every turn, and one that does not say leaves the default', async () => {
  const model = await scripted('messages', [], { id: 'anthropic' });
  const wishes = { model: 'm', cacheFolder: makeFolder() };
  Object.assign(model.pages, listing({ max_input_tokens: 1_000_000 }));
  await findModel(model.provider, wishes);
  await model.close();
  expect(await findModel(model.provider, wishes)).toMatchObject({ contextWindow: 1_000_000 });
  expect(await findModel(model.provider, { model: 'm' })).toMatchObject({ contextWindow: 200_000 });
});
