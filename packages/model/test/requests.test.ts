import { describe, expect, it } from 'vitest';
import { assistant, call, developer, historyOf, IMAGE, output, picture, scripted, user } from './scripted.js';

const parameters = { type: 'object', properties: { input: { type: 'string' } } };
const patchTool = { name: 'apply_patch', description: 'Edits.', parameters, freeform: { grammar: 'start: /.+/' } };
const outputSchema = { type: 'object', properties: {}, additionalProperties: false };
const patchCall = { ...call('p', '*** Begin Patch', 'apply_patch'), freeform: true };

/** The second request of a thread that has used everything. */
async function fullRequest(wire, request) {
  const first = { reasoning: 'Hm.', text: 'Looking.', calls: [{ name: 'run', args: { cmd: 'ls' }, id: 'a' }] };
  const model = await scripted(wire, [first], { apiKey: 'secret-key\r\n' });
  const { items } = await model.ask(request);
  await model.ask({
    tools: [patchTool],
    outputSchema,
    effort: 'high',
    ...request,
    items: [
      developer('Rules'),
      picture(),
      ...items,
      patchCall,
      { ...output('a'), images: [IMAGE] },
      output('p'),
      developer('State'),
    ],
  });
  return model.requests[1];
}

describe('a whole request', () => {
  it('is as the Responses API wants it', async () => {
    const { path, headers, body } = await fullRequest('responses', { model: 'gpt-5.5', summary: 'auto' });
    const image = { type: 'input_image', image_url: IMAGE, detail: 'auto' };
    expect([path, headers.authorization]).toEqual(['/v1/responses', 'Bearer secret-key']);
    expect(body).toEqual({
      model: 'gpt-5.5',
      instructions: 'Be brief.',
      stream: true,
      store: false,
      include: ['reasoning.encrypted_content'],
      reasoning: { effort: 'high', summary: 'auto' },
      prompt_cache_key: 'thread',
      text: { format: { type: 'json_schema', name: 'answer', strict: true, schema: outputSchema } },
      tools: [
        {
          type: 'custom',
          name: 'apply_patch',
          description: 'Edits.',
          format: { type: 'grammar', syntax: 'lark', definition: 'start: /.+/' },
        },
      ],
      tool_choice: 'auto',
      parallel_tool_calls: true,
      input: [
        { type: 'message', role: 'developer', content: [{ type: 'input_text', text: 'Rules' }] },
        { type: 'message', role: 'user', content: [image] },
        { type: 'reasoning', summary: [{ type: 'summary_text', text: 'Hm.' }], encrypted_content: 'sealed:Hm.' },
        { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Looking.' }] },
        { type: 'function_call', call_id: 'a', name: 'run', arguments: '{"cmd":"ls"}' },
        { type: 'custom_tool_call', call_id: 'p', name: 'apply_patch', input: '*** Begin Patch' },
        { type: 'function_call_output', call_id: 'a', output: [{ type: 'input_text', text: 'done' }, image] },
        { type: 'custom_tool_call_output', call_id: 'p', output: 'done' },
        { type: 'message', role: 'developer', content: [{ type: 'input_text', text: 'State' }] },
      ],
    });
  });

  it('has one leading system message, no developer role and only functions for Chat Completions', async () => {
    const { path, headers, body } = await fullRequest('chat', { maxOutputTokens: 99 });
    const image = { type: 'image_url', image_url: { url: IMAGE } };
    expect([path, headers.authorization]).toEqual(['/v1/chat/completions', 'Bearer secret-key']);
    expect(body).toEqual({
      model: 'small',
      stream: true,
      stream_options: { include_usage: true },
      reasoning_effort: 'high',
      max_tokens: 99,
      response_format: { type: 'json_schema', json_schema: { name: 'answer', strict: true, schema: outputSchema } },
      tools: [{ type: 'function', function: { name: 'apply_patch', description: 'Edits.', parameters } }],
      messages: [
        { role: 'system', content: 'Be brief.\n\nRules' },
        { role: 'user', content: [image] },
        {
          role: 'assistant',
          content: 'Looking.',
          reasoning_content: 'Hm.',
          tool_calls: [
            { id: 'a', type: 'function', function: { name: 'run', arguments: '{"cmd":"ls"}' } },
            { id: 'p', type: 'function', function: { name: 'apply_patch', arguments: '{"input":"*** Begin Patch"}' } },
          ],
        },
        { role: 'tool', tool_call_id: 'a', content: 'done' },
        { role: 'tool', tool_call_id: 'p', content: 'done' },
        { role: 'user', content: [{ type: 'text', text: 'A tool call above returned this:' }, image] },
        { role: 'user', content: 'State' },
      ],
    });
  });

  it('is as the Messages API wants it, with cache marks outside the messages', async () => {
    const { path, headers, body } = await fullRequest('messages', { model: 'claude-sonnet-5-6' });
    const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } };
    const cache_control = { type: 'ephemeral' };
    expect(path).toBe('/v1/messages');
    expect(headers).toMatchObject({ 'x-api-key': 'secret-key', 'anthropic-version': '2023-06-01' });
    expect(body).toEqual({
      model: 'claude-sonnet-5-6',
      stream: true,
      max_tokens: 32_000,
      thinking: { type: 'adaptive', display: 'summarized', block_binding: { prefix_mismatch_behavior: 'drop_block' } },
      output_config: { effort: 'high', format: { type: 'json_schema', schema: outputSchema } },
      cache_control,
      system: ['Be brief.', 'Rules'].map((text) => ({ type: 'text', text, cache_control })),
      tools: [{ name: 'apply_patch', description: 'Edits.', input_schema: parameters }],
      messages: [
        { role: 'user', content: [image] },
        {
          role: 'assistant',
          content: [
            { type: 'thinking', thinking: 'Hm.', signature: 'sealed:Hm.' },
            { type: 'text', text: 'Looking.' },
            { type: 'tool_use', id: 'a', name: 'run', input: { cmd: 'ls' } },
            { type: 'tool_use', id: 'p', name: 'apply_patch', input: { input: '*** Begin Patch' } },
          ],
        },
        {
          role: 'user',
          content: [
            { type: 'tool_result', tool_use_id: 'a', content: [{ type: 'text', text: 'done' }, image] },
            { type: 'tool_result', tool_use_id: 'p', content: 'done' },
          ],
        },
        { role: 'user', content: [{ type: 'text', text: 'State' }] },
      ],
    });
  });
});

async function bodyOf(wire, request) {
  const model = await scripted(wire);
  await model.ask(request);
  return model.requests[0].body;
}

describe('options that depend on the model', () => {
  it.each([
    ['gpt-5.5', 'custom'],
    ['gpt-6.2-sol', 'custom'],
    ['gpt-5.2-chat-latest', 'function'],
    ['gpt-4.1', 'function'],
    ['gpt-35-turbo', 'function'],
    ['gpt-oss-20b', 'function'],
  ])('offers %s a tool with a grammar as a %s tool, and shows past calls alike', async (model, type) => {
    const body = await bodyOf('responses', { model, tools: [patchTool], items: [patchCall, output('p')] });
    expect([...body.tools, ...body.input].map((entry) => entry.type.split('_')[0])).toEqual([type, type, type]);
  });

  it('asks nothing about reasoning of a model that has none', async () => {
    const body = await bodyOf('responses', { model: 'gpt-4.1', effort: 'high' });
    expect([body.include, body.reasoning]).toEqual([undefined, undefined]);
  });

  it("uses OpenAI's own Chat Completions options for its models", async () => {
    const body = await bodyOf('chat', { model: 'gpt-5.5', maxOutputTokens: 9 });
    expect([body.prompt_cache_key, body.max_completion_tokens, body.max_tokens]).toEqual(['thread', 9, undefined]);
  });

  it.each([
    [{ model: 'claude-haiku-4-5-20251001', effort: 'medium' }, { type: 'enabled', budget_tokens: 8000 }, undefined],
    [{ model: 'claude-sonnet-4-20250514', effort: 'max' }, { type: 'enabled', budget_tokens: 24_000 }, undefined],
    [{ model: 'claude-haiku-4-5', effort: 'high', maxOutputTokens: 1000 }, undefined, undefined],
    [{ model: 'claude-haiku-4-5' }, undefined, undefined],
    [{ model: 'claude-opus-4-6', effort: 'minimal', summary: 'none' }, { type: 'adaptive', display: 'omitted' }, 'low'],
    [{ model: 'claude-opus-5', effort: 'none' }, undefined, 'low'],
  ])('asks for thinking in the way that suits %j', async (request, thinking, effort) => {
    const body = await bodyOf('messages', request);
    expect([body.thinking, body.output_config?.effort]).toEqual([thinking, effort]);
  });
});

it("sends back an assistant message's phase", async () => {
  const body = await bodyOf('responses', { items: [{ ...assistant('On it.'), phase: 'commentary' }, user('Go')] });
  expect(body.input[0].phase).toBe('commentary');
});

it("adds the provider's headers and query, whatever the base URL ends in", async () => {
  const model = await scripted('chat', [], {
    apiKey: 'unused',
    headers: { Authorization: 'Basic abc', 'X-Team': 'core' },
    queryParams: { 'api-version': '2025 04' },
  });
  model.provider.baseUrl = ` ${model.baseUrl.replace('http', 'HTTP')}/?tenant=a`;
  await model.ask({ instructions: '', items: [] });
  expect(model.requests[0]).toMatchObject({
    path: '/v1/chat/completions?tenant=a&api-version=2025+04',
    headers: { authorization: 'Basic abc', 'x-team': 'core' },
  });
  expect(historyOf(model.requests[0])).toEqual([]);
});

describe("a tool's schema", () => {
  const sent = async (parameters) =>
    (await bodyOf('chat', { tools: [{ name: 't', description: '', parameters }] })).tools[0].function.parameters;

  it('is an object with properties even when the tool has no arguments', async () => {
    expect(await sent({})).toEqual({ type: 'object', properties: {} });
  });

  it('loses patterns, bounds and references, but not properties of those names', async () => {
    const schema = {
      $schema: 'x',
      properties: {
        pattern: { $ref: '#/$defs/a~1b', description: 'What to find.' },
        list: { type: 'array', maxItems: 1e6 },
        either: { oneOf: [{ type: 'null' }, { type: 'integer', maximum: 2 ** 53 }] },
        self: { $ref: '#' },
        remote: { $ref: 'other.json#/a' },
      },
      allOf: [{ properties: { extra: { enum: ['a'] } }, required: ['extra'] }],
      required: ['pattern'],
      $defs: { 'a/b': { type: 'string', pattern: '\\d', maxLength: 64_000 } },
    };
    expect(await sent(schema)).toEqual({
      type: 'object',
      properties: {
        extra: { enum: ['a'] },
        pattern: { type: 'string', description: 'What to find.' },
        list: { type: 'array', items: {} },
        either: { anyOf: [{ type: 'null' }, { type: 'integer' }] },
        self: {},
        remote: {},
      },
      required: ['extra', 'pattern'],
    });
  });

  it('offers every member of a union at the top', async () => {
    const anyOf = ['a', 'b'].map((name) => ({ properties: { [name]: {} }, required: [name] }));
    expect(await sent({ anyOf })).toEqual({ type: 'object', properties: { a: {}, b: {} } });
  });

  it('stays small when its references multiply', async () => {
    const level = (next) => ({
      properties: Object.fromEntries(Array.from({ length: 20 }, (_, key) => [key, { $ref: `#/levels/${next}` }])),
    });
    const plain = await sent({ ...level(0), levels: Array.from({ length: 30 }, (_, index) => level(index + 1)) });
    expect(JSON.stringify(plain).length).toBeLessThan(50_000);
  });
});

describe('a request with calls turned off', () => {
  const request = { tools: [patchTool], noCalls: true };

  it.each([
    ['responses', 'small', 'none'],
    ['chat', 'small', 'none'],
    ['messages', 'small', { type: 'none' }],
    ['messages', 'claude-sonnet-4-5', undefined],
    ['chat', 'anthropic/claude-sonnet-4.5', undefined],
  ])('keeps its tools on %s for %s, with the tool choice %j', async (wire, name, choice) => {
    const model = await scripted(wire);
    await model.ask({ ...request, model: name });
    const { tools, tool_choice } = model.requests[0].body;
    expect([tools.length, tool_choice]).toEqual([1, choice]);
  });

  it('leaves the tool choice out for a server that refuses it', async () => {
    const model = await scripted('chat', [{ status: 400, body: { error: { message: 'tool_choice: not permitted' } } }]);
    expect((await model.ask({ ...request, model: 'picky' })).ok).toBe(true);
    expect(model.requests.map(({ body }) => body.tool_choice)).toEqual(['none', undefined]);
  });
});
