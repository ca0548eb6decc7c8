import { describe, expect, it } from 'vitest';
import { assistant, call, events, output, refusal, scripted, user } from './scripted.js';

// Each server here refuses what the real one refuses, in its words.

const invalid = (message, more = {}) => refusal(400, { type: 'invalid_request_error', message, ...more });
const delta = (fields, finish_reason = null) => ({ choices: [{ delta: fields, finish_reason }] });
const run = { name: 'run', description: 'Runs.', parameters: { type: 'object' } };
const callDelta = (more = {}) => ({ id: '', function: { name: 'run', arguments: '{}' }, ...more });
const assistants = ({ body }) => body.messages.filter(({ role }) => role === 'assistant');
/** The history after a response, with an output for each of its calls. */
const after = ({ items }) => [
  user('Hello'),
  ...items,
  ...items.flatMap(({ callId }) => (callId ? output(callId) : [])),
];

describe('Gemini', () => {
  const signed = { google: { thought_signature: 'SIGNED' } };
  const gemini = (request) =>
    assistants(request).every(({ tool_calls: calls }) => !calls || calls[0].extra_content?.google.thought_signature)
      ? 'ok'
      : { status: 400, body: [{ error: { message: 'Function call is missing a thought_signature.' } }] };
  const calls = events(
    delta({ content: 'On it.', tool_calls: [callDelta({ extra_content: signed }), callDelta()] }, 'stop'),
  );

  it('gets each signature back on its own call, and no other model does', async () => {
    const model = await scripted('chat', [calls], { id: 'gemini' }, gemini);
    const items = after(await model.ask());
    expect((await model.ask({ items })).events.map(({ type }) => type)).not.toContain('retry');
    expect(assistants(model.requests[1])[0].tool_calls.map((one) => one.extra_content)).toEqual([signed, undefined]);
    await model.ask({ items, model: 'other' });
    expect(model.requests[2].raw).not.toContain('SIGNED');
  });

  it("takes up another model's calls", async () => {
    const model = await scripted('chat', [], { id: 'gemini' }, gemini);
    expect((await model.ask({ items: [user('Hello'), call('a'), output('a')] })).ok).toBe(true);
  });

  it('has its errors read out of their list', async () => {
    const model = await scripted('chat', [{ status: 400, body: [{ error: { message: 'API key not valid.' } }] }]);
    expect((await model.ask()).error).toMatchObject({ kind: 'auth', message: expect.stringContaining('400: API key') });
  });
});

describe('OpenRouter', () => {
  it('gets reasoning_details back whole, also those that follow the text', async () => {
    const piece = (more) => ({ reasoning_details: [{ type: 'reasoning.text', index: 0, ...more }] });
    const encrypted = { type: 'reasoning.encrypted', id: 'a', data: 'OPAQUE' };
    const model = await scripted('chat', [
      events(
        delta({ reasoning: 'One ', ...piece({ text: 'One ' }) }),
        delta({ reasoning: 'two', ...piece({ text: 'two' }) }),
        delta({ content: 'On it.', ...piece({ signature: 'SIGNED' }) }),
        delta({ reasoning_details: [encrypted], tool_calls: [callDelta({ id: 'a' })] }, 'tool_calls'),
      ),
    ]);
    await model.ask({ items: after(await model.ask()) });
    expect(assistants(model.requests[1])).toMatchObject([
      { content: 'On it.', reasoning_details: [{ text: 'One two', signature: 'SIGNED' }, encrypted] },
    ]);
  });

  it('is asked to cache for Claude alone', async () => {
    const model = await scripted('chat', [], { id: 'openrouter' });
    for (const name of ['~anthropic/claude-sonnet-latest', 'qwen/qwen3-coder']) await model.ask({ model: name });
    expect(model.requests.map(({ body }) => body.cache_control)).toEqual([{ type: 'ephemeral' }, undefined]);
  });

  it("shows and understands the provider's own error", async () => {
    const raw = JSON.stringify({ error: { message: 'prompt is too long: 210000 tokens > 200000 maximum' } });
    const model = await scripted('chat', [refusal(400, { message: 'Provider returned error', metadata: { raw } })]);
    expect((await model.ask()).error).toMatchObject({
      kind: 'overflow',
      contextWindow: 200_000,
      message: expect.stringContaining('Provider returned error: prompt is too long'),
    });
  });
});

describe('Anthropic', () => {
  const claude = { model: 'claude-sonnet-5-6' };

  it("is told to drop only the thinking that a change of tools unbinds, beside the user's own betas", async () => {
    const bound = ({ body, headers }) =>
      body.thinking.block_binding?.prefix_mismatch_behavior === 'drop_block' &&
      headers['anthropic-beta'] === 'mine,thinking-binding-controls-2026-08-01'
        ? 'ok'
        : invalid('Invalid `signature` in `thinking` block. The block is bound to a different conversation.');
    const headers = { 'Anthropic-Beta': 'mine' };
    const model = await scripted('messages', [{ reasoning: 'KEPT', text: 'a' }], { headers }, bound);
    await model.ask({ ...claude, items: [...after(await model.ask(claude)), user('More')], tools: [run] });
    expect(model.requests.map(({ raw }) => raw.includes('KEPT'))).toEqual([false, true]);
  });

  it('behind a gateway that does not know that control is asked without it', async () => {
    const old = ({ raw }) =>
      raw.includes('block_binding') ? invalid('thinking.adaptive.block_binding: Extra inputs are not permitted') : 'ok';
    const model = await scripted('messages', [], {}, old);
    expect([(await model.ask(claude)).ok, (await model.ask(claude)).ok, model.requests.length]).toEqual([
      true,
      true,
      3,
    ]);
  });

  it('is asked for all the output that the model has and the window holds', async () => {
    const model = await scripted('messages');
    await model.ask({ ...claude, outputLimit: 128_000, contextWindow: 1_000_000 });
    await model.ask({ ...claude, outputLimit: 128_000, contextWindow: 200_000, items: [user('word '.repeat(80_000))] });
    await model.ask({ ...claude, outputLimit: 128_000, maxOutputTokens: 500 });
    expect(model.requests.map(({ body }) => body.max_tokens)).toEqual([128_000, expect.closeTo(40_000, -2), 500]);
  });

  it('gets an output schema without the keywords that it refuses, which become description', async () => {
    const model = await scripted('messages');
    const minimum = { type: 'array', minItems: 2, items: { oneOf: [{ type: 'integer', maximum: 9 }] } };
    await model.ask({ ...claude, outputSchema: { $schema: 'x', type: 'object', properties: { minimum } } });
    const items = { anyOf: [{ type: 'integer', description: '{"maximum":9}' }] };
    expect(model.requests[0].body.output_config).toEqual({
      format: {
        type: 'json_schema',
        schema: {
          type: 'object',
          properties: { minimum: { type: 'array', items, description: '{"minItems":2}' } },
          additionalProperties: false,
        },
      },
    });
  });
});

it('DeepSeek gets reasoning_content on every message of the assistant', async () => {
  const deepseek = (request) =>
    assistants(request).every((message) => 'reasoning_content' in message)
      ? { reasoning: 'Hm', text: 'a' }
      : invalid('The `reasoning_content` in the thinking mode must be passed back to the API.');
  const model = await scripted('chat', [], { id: 'deepseek' }, deepseek);
  await model.ask({ items: [...after(await model.ask()), user('More'), assistant('b'), user('Again')] });
  expect(model.requests.map((one) => assistants(one).map((said) => said.reasoning_content))).toEqual([[], ['Hm', '']]);
});

describe('Azure', () => {
  const patch = { ...run, freeform: { grammar: 'start: /.+/' } };
  const azure = { id: 'azure', apiKey: 'made-up-key', maxRetries: 0 };

  it("gets its key in api-key, and all that a model may take, whatever the deployment's name", async () => {
    const model = await scripted('responses', [], azure);
    await model.ask({ model: 'gpt-4-team', effort: 'high', tools: [patch] });
    const [{ headers, body }] = model.requests;
    expect([headers['api-key'], headers.authorization]).toEqual(['made-up-key', undefined]);
    expect(body).toMatchObject({ reasoning: { effort: 'high' }, tools: [{ type: 'custom' }] });
  });

  it('is not sent again what an older model refuses', async () => {
    const older = ({ body, raw }) => {
      if (body.include) return invalid('Encrypted content is not supported with this model.', { param: 'include' });
      if (body.reasoning) return invalid("Unsupported parameter: 'reasoning.effort' is not supported with this model.");
      return raw.includes('"custom"') ? invalid("Invalid value: 'custom'.", { param: 'tools' }) : 'ok';
    };
    const model = await scripted('responses', [], azure, older);
    const ask = async () => (await model.ask({ model: 'gpt-5-team', effort: 'high', tools: [patch] })).ok;
    expect([await ask(), await ask(), model.requests.length]).toEqual([true, true, 5]);
  });
});

describe('an overflow', () => {
  const long = { items: [user('word '.repeat(8000))] };

  it.each([
    ["This model's maximum prompt length is 131072 but the request contains 537812 tokens.", 131_072],
    ['prompt token count of 140000 exceeds the limit of 128000', 128_000],
    ['invalid params, context window exceeds limit (2013)', undefined],
    ['Your request exceeded model token limit: 262144 (requested: 300000)', 262_144],
    ['the input length exceeds the context length', undefined],
    ['Range of input length should be [1, 30720]', 30_720],
    ['Prompt exceeds max length', undefined],
    ['the prompt is longer than the context length currently available to the model', undefined],
    ['The conversation is too large for this deployment.', undefined],
    ['Input tokens are more than we can take.', undefined],
  ])('is known by %j', async (message, contextWindow) => {
    const { error } = await (await scripted('chat', [invalid(message)])).ask();
    expect([error.kind, error.contextWindow]).toEqual(['overflow', contextWindow]);
  });

  it.each([
    ['输入 11234 超过 8192', long, 'overflow'],
    ['Bad request.', { ...long, contextWindow: 11_000 }, 'overflow'],
    ['Bad request.', { ...long, contextWindow: 100_000 }, 'badRequest'],
    ['Model x-20250514 was retired in 2026; see error 40012.', long, 'badRequest'],
    ['max_tokens exceeds the token limit for output.', {}, 'badRequest'],
  ])('in no known words, such as %j, is known by the size of the request', async (message, request, kind) => {
    expect((await (await scripted('chat', [invalid(message)])).ask(request)).error.kind).toBe(kind);
  });

  it('is not what a limit on tokens by the day is', async () => {
    const model = await scripted('chat', [refusal(429, 'Token limit exceeded.')], { maxRetries: 0 });
    expect((await model.ask()).error.kind).toBe('rateLimit');
  });
});

it.each([
  ['responses', { failed: { code: 'bio_policy', message: 'It touches pathogens.' } }],
  ['responses', { failed: { code: 'misalignment_policy_violation', message: 'It touches pathogens.' } }],
  ['chat', refusal(403, { code: 403, message: 'This model requires moderation. It touches pathogens.' })],
  ['chat', events(delta({ refusal: 'It touches pathogens.' }, 'content_filter'))],
  [
    'messages',
    events(
      {
        type: 'message_delta',
        delta: { stop_reason: 'refusal', stop_details: { explanation: 'It touches pathogens.' } },
      },
      { type: 'message_stop' },
    ),
  ],
])('a refusal by policy on the %s wire is final, and keeps its explanation', async (wire, step) => {
  const model = await scripted(wire, [step]);
  const { error } = await model.ask();
  expect([error.kind, error.message, model.requests.length]).toEqual([
    'badRequest',
    expect.stringContaining('pathogens'),
    1,
  ]);
});

it("a tool's schema goes whole to a provider that takes it, and plain once that refuses it", async () => {
  const parameters = { type: 'object', properties: { id: { $ref: '#/$defs/id' } }, $defs: { id: { pattern: '^a' } } };
  const model = await scripted('responses', ['ok', invalid("Invalid schema for function 'run'.")], { id: 'openai' });
  for (const _ of [1, 2]) await model.ask({ tools: [{ ...run, parameters }] });
  const sent = model.requests.map(({ body }) => body.tools[0].parameters);
  expect(sent).toEqual([parameters, parameters, { type: 'object', properties: { id: {} } }]);
});
