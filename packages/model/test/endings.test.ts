import { expect, it } from 'vitest';
import { events, refusal, scripted } from './scripted.js';

const CALL = { index: 0, id: 'a', function: { name: 'run', arguments: '{}' } };
const said = (delta, choice = {}, rest = {}) =>
  events({ choices: [{ delta, finish_reason: 'stop', ...choice }], ...rest }, '[DONE]');

it.each([
  [429, 'Request too large for m in organization o on tokens per min (TPM): Limit 30000, Requested 45000.', 'overflow'],
  [413, 'Request too large for model `m` on tokens per minute (TPM): Limit 30000, Requested 45000.', 'overflow'],
  [429, 'Insufficient balance or no resource package. Please recharge.', 'quota'],
  [403, 'Content violates usage guidelines. Failed check: SAFETY_CHECK_TYPE_BIO', 'badRequest'],
  [500, 'output new_sensitive (1027)', 'badRequest'],
  [undefined, 'Output blocked by content filtering policy', 'badRequest'],
  [undefined, 'Output data may contain inappropriate content.', 'badRequest'],
  [500, 'model requires more system memory (20.1 GiB) than is available (8.0 GiB)', 'badRequest'],
])('status %s with %j is not waited out, nor blamed on the key', async (status, message, kind) => {
  const model = await scripted('chat', [status ? refusal(status, { message }) : events({ error: { message } })]);
  const { error } = await model.ask();
  expect([error.kind, model.requests.length]).toEqual([kind, 1]);
  expect(error.contextWindow).toBe(kind === 'overflow' ? 30_000 : undefined);
  expect(error.message.includes('model_context_window')).toBe(message.includes('memory'));
});

it("the wait that Gemini's rate limit names is obeyed", async () => {
  const error = { message: 'You exceeded your current quota. Please retry in 200s.', status: 'RESOURCE_EXHAUSTED' };
  expect((await (await scripted('chat', [refusal(429, error)])).ask()).error.message).toContain('in 4 minutes');
});

it.each([
  ['MALFORMED_FUNCTION_CALL', { ok: false, error: { message: expect.stringContaining('malformed_function_call') } }],
  ['PROHIBITED_CONTENT', { ok: false, error: { kind: 'badRequest' } }],
  ['MAX_TOKENS', { ok: true, truncated: true }],
  ['STOP', { ok: true, items: [{ type: 'tool_call' }] }],
  ['a_word_of_its_own', { ok: true, items: [{ type: 'tool_call' }] }],
])("a gateway's plain stop does not hide the provider's %s", async (native_finish_reason, result) => {
  const model = await scripted('chat', [said({ tool_calls: [CALL] }, { native_finish_reason })], { maxRetries: 0 });
  expect(await model.ask()).toMatchObject(result);
});

it.each([
  ['reasoning_effort', 'Model grok-4 does not support parameter reasoningEffort.'],
  ['reasoning_effort', '`reasoning_effort` is not supported with this model'],
  ['stream_options', 'Unrecognized request argument supplied: stream_options'],
])('%s is left out once the server says %j', async (key, message) => {
  const model = await scripted('chat', [], {}, ({ body }) => (key in body ? refusal(400, { message }) : 'ok'));
  for (const _ of [1, 2]) expect((await model.ask({ effort: 'high' })).ok).toBe(true);
  expect(model.requests).toHaveLength(3);
});

it("Mistral's answer in parts is read, and DeepSeek's count of cached tokens", async () => {
  const content = [
    { type: 'thinking', thinking: [{ type: 'text', text: 'Hm' }] },
    { type: 'text', text: 'Hi' },
  ];
  const usage = { prompt_tokens: 100, completion_tokens: 1, prompt_cache_hit_tokens: 64 };
  const result = await (await scripted('chat', [said({ content }, {}, { usage })])).ask();
  expect(result.items).toEqual([
    { type: 'reasoning', summary: ['Hm'] },
    { type: 'message', role: 'assistant', content: [{ type: 'text', text: 'Hi' }] },
  ]);
  expect(result.usage.cachedInputTokens).toBe(64);
});
