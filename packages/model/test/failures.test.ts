import { once } from 'node:events';
import { describe, expect, it } from 'vitest';
import { Failure } from '../src/failures/failure.js';
import { judge } from '../src/retry.js';
import { ask, assistant, call, events, listen, refusal, scripted, WIRES } from './scripted.js';

async function failureOf(step, settings = {}) {
  const model = await scripted('responses', [step], { maxRetries: 0, ...settings });
  return (await model.ask()).error;
}

/** The wait before the first retry, which is then called off. */
async function firstWait(step) {
  const controller = new AbortController();
  const model = await scripted('responses', [step]);
  const result = await model.ask({}, { signal: controller.signal, onEvent: () => controller.abort() });
  expect([result.error.kind, model.requests.length]).toEqual(['aborted', 1]);
  return result.events[0].delayMs;
}

describe('an overflow', () => {
  it.each([
    ['OpenAI', 400, { code: 'context_length_exceeded', message: 'Too long.' }, undefined],
    ['OpenAI', 400, "This model's maximum context length is 128000 tokens. However, your messages", 128_000],
    [
      'Anthropic',
      400,
      { type: 'invalid_request_error', message: 'prompt is too long: 213462 tokens > 200000 maximum' },
      200_000,
    ],
    ['Anthropic', 400, 'input length and `max_tokens` exceed context limit: 188240 + 32000 > 200000', 200_000],
    ['Anthropic', 413, { type: 'request_too_large', message: 'Request exceeds the maximum size' }, undefined],
    [
      'llama.cpp',
      400,
      { type: 'exceed_context_size_error', message: 'Too long.', n_prompt_tokens: 3277, n_ctx: 2048 },
      2048,
    ],
    [
      'llama.cpp',
      400,
      'request (3277 tokens) exceeds the available context size (2048 tokens), try increasing it',
      2048,
    ],
    ['llama.cpp', 500, 'Context size has been exceeded.', undefined],
    ['Ollama', 400, 'prompt too long; exceeded max context length by 31 tokens', undefined],
    ['Ollama', 500, 'the input length exceeds the context length', undefined],
    [
      'LM Studio',
      400,
      'Trying to keep the first 10136 tokens when context the overflows. However, the model is loaded with context length of only 7866 tokens',
      7866,
    ],
    [
      'LM Studio',
      400,
      'The number of tokens to keep from the initial prompt is greater than the context length (n_keep: 9000 >= n_ctx: 8192)',
      8192,
    ],
    ['vLLM', 400, "This model's maximum context length is 16384 tokens. However, you requested 122946 tokens", 16_384],
    ['vLLM', 400, 'The decoder prompt (length 9000) is longer than the maximum model length of 8192.', 8192],
    ['vLLM', 400, "You passed 4097 input tokens. However, the model's context length is only 4096 tokens", 4096],
  ])('is known as %s words it with HTTP %i: %j', async (_, status, error, contextWindow) => {
    const failure = await failureOf(refusal(status, error));
    expect([failure.kind, failure.contextWindow]).toEqual(['overflow', contextWindow]);
  });

  it.each(WIRES)('is known inside a %s stream, and not retried', async (wire) => {
    const model = await scripted(wire, [{ failed: { code: 'context_length_exceeded', message: 'Too long.' } }]);
    expect([(await model.ask()).error.kind, model.requests.length]).toEqual(['overflow', 1]);
  });

  it('is not seen in a rate limit, nor in an echo of the request', async () => {
    expect((await failureOf(refusal(429, 'Rate limit: reduce the length of the prompt'))).kind).toBe('rateLimit');
    const echo = { status: 422, body: { detail: [{ msg: 'Field required', input: 'Why is my prompt is too long?' }] } };
    expect((await failureOf(echo)).kind).toBe('badRequest');
  });
});

describe('a refusal', () => {
  it.each([
    [400, { message: 'No thanks.' }, 'badRequest', /HTTP 400: No thanks\.$/],
    [401, { type: 'invalid_request_error', message: 'Who?' }, 'auth', /Who\?.*name its variable in env_key/],
    [404, 'model "x" not found', 'badRequest', /model "x" not found.*base_url and wire_api/],
    [429, { code: 'insufficient_quota', message: 'Spent.' }, 'quota', /Spent.*credit/],
    [400, { type: 'invalid_request_error', message: 'Your credit balance is too low' }, 'quota', /credit/],
  ])('with HTTP %i and %j is final', async (status, error, kind, message) => {
    const model = await scripted('responses', [refusal(status, error)]);
    expect((await model.ask()).error).toEqual({ kind, message: expect.stringMatching(message), httpStatus: status });
    expect(model.requests).toHaveLength(1);
  });

  it("names the key's variable, and never a key", async () => {
    const settings = { envKey: 'MY_KEY', apiKey: 'sk-very-secret', queryParams: { key: 'query-secret' } };
    const { message } = await failureOf(refusal(401, 'Bad key sk-very-secret or query-secret.'), settings);
    expect(message).toMatch(
      /responses answered HTTP 401: Bad key \[hidden\] or \[hidden\]\. Check the key in MY_KEY\.$/,
    );
    expect((await failureOf({ status: 401 }, { id: 'openai' })).message).toContain('Set OPENAI_API_KEY');
  });

  it("quotes a page's title, and otherwise one short line with no escape sequence", async () => {
    const page = { status: 502, body: `<html><title>Bad Gateway</title>${'<p>'.repeat(100_000)}` };
    expect((await failureOf(page)).message).toMatch(/HTTP 502: Bad Gateway$/);
    const { message } = await failureOf(refusal(400, `\x1b[2Jone\r\n\x07two ${'x'.repeat(5000)}`));
    expect(message).toMatch(/HTTP 400: one two x{1,600}…$/);
  });
});

describe.each(WIRES)('a retry on the %s wire', (wire) => {
  it('voids a stream that died inside the arguments of a call', async () => {
    const calls = [{ name: 'run', args: { cmd: 'ls' }, id: 'a' }];
    const model = await scripted(wire, [
      { text: 'half', calls, disconnect: true },
      { text: 'whole', calls },
    ]);
    const { items, events } = await model.ask();
    expect(items).toEqual([assistant('whole'), call('a', '{"cmd":"ls"}')]);
    const retry = events.findIndex((event) => event.type === 'retry');
    expect(events[retry]).toMatchObject({ attempt: 1, error: { kind: 'connection' } });
    expect(events.slice(0, retry).filter((event) => event.item?.type === 'tool_call')).toEqual([]);
    expect(model.requests[1].raw).toBe(model.requests[0].raw);
  });

  it.each([
    ['HTTP 500', { status: 500 }],
    ['an error in the stream', { text: 'a', failed: { code: 'overloaded_error', message: 'Overloaded' } }],
    ['a stream that just ends', events({})],
    ['an event that is not JSON', events('{"torn')],
  ])('follows %s', async (_, step) => {
    const { items, events } = await (await scripted(wire, [step, 'whole'])).ask();
    expect(items).toEqual([assistant('whole')]);
    expect(events.filter((event) => event.type === 'retry')).toMatchObject([{ error: { kind: 'server' } }]);
  });
});

describe('waiting', () => {
  it.each([
    [{ status: 429, headers: { 'retry-after': '2' } }, 2000],
    [{ status: 503, headers: { 'retry-after': '9', 'retry-after-ms': '8500' } }, 8500],
    [{ failed: { code: 'rate_limit_exceeded', message: 'Please try again in 1m2.5s.' } }, 62_500],
    [refusal(429, 'Rate limit reached. Please try again in 28ms.'), 28],
  ])('lasts as long as %j asks, and an interrupt ends it', async (step, asked) => {
    const wait = await firstWait(step);
    expect(wait).toBeGreaterThanOrEqual(asked);
    expect(wait).toBeLessThanOrEqual(asked + 100);
  });

  it('lasts until the date that Retry-After names', async () => {
    const headers = { 'retry-after': new Date(Date.now() + 110_000).toUTCString() };
    expect(await firstWait({ status: 429, headers })).toBeGreaterThan(50_000);
  });

  it('really passes before the next request', async () => {
    const times = [];
    const timed = (step) => () => (times.push(performance.now()), step);
    await (await scripted('chat', [timed({ status: 429, headers: { 'retry-after': '0.3' } }), timed('ok')])).ask();
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(295);
  });

  it('is left to the user when the server asks for an hour', async () => {
    const { message } = await failureOf({ status: 429, headers: { 'retry-after': '3600' } }, { maxRetries: 5 });
    expect(message).toContain('Try again in 60 minutes');
  });

  it('doubles up to a bound, for six retries unless told otherwise', () => {
    const failure = new Failure({ kind: 'server', message: '' });
    const delays = (limit) => [1, 2, 6, 7, 50].map((attempt) => judge(failure, attempt, 0, limit).delayMs);
    expect(delays(undefined)).toEqual([200, 400, 6400, undefined, undefined]);
    expect(delays(100)).toEqual([200, 400, 6400, 12_800, 20_000]);
  });
});

describe('a broken server', () => {
  it('that is not running is named after two quick retries, with how to start it', async () => {
    const { server, origin } = await listen(() => {});
    await once(server.close(), 'close');
    const { error, events } = await ask({ id: 'ollama', wireApi: 'chat', baseUrl: `${origin}/v1` });
    expect(error.message).toContain(`Nothing listens at ${origin}; start Ollama with \`ollama serve\``);
    expect(events.map((event) => event.delayMs <= 400)).toEqual([true, true]);
  });

  it.each([
    ['before it answers', () => new Promise(() => {})],
    ['midway', { text: 'a', stall: true }],
  ])('that falls silent %s is given up', async (_, step) => {
    const failure = await failureOf(step, { idleTimeoutMs: 100 });
    expect(failure).toEqual({ kind: 'connection', message: expect.stringContaining('sent nothing for 0.1 s') });
  });

  it('that sends an endless event is cut off, for good', async () => {
    const { origin } = await listen((_, response) => {
      const more = () => void response.write('x'.repeat(1 << 20));
      response.on('drain', more).write('data: ');
      more();
    });
    const { error, events } = await ask({ id: 'test', wireApi: 'chat', baseUrl: origin });
    expect([error.message, events]).toEqual([expect.stringContaining('an event over 16 MB'), []]);
  });

  it('that answers 200 with no stream is quoted', async () => {
    const { kind, message } = await failureOf({ status: 200, body: { error: 'Unexpected endpoint or method.' } });
    expect([kind, message]).toEqual(['badRequest', expect.stringMatching(/Unexpected endpoint.*Check the base_url/)]);
  });

  it('that closes a kept connection as it is reused costs no retry', async () => {
    const used = new WeakSet();
    const { origin } = await listen(({ socket }, response) => {
      if (used.has(socket)) socket.destroy();
      else response.end('data: [DONE]\n\n');
      used.add(socket);
    });
    const provider = { id: 'test', wireApi: 'chat', baseUrl: origin, maxRetries: 0 };
    expect([(await ask(provider)).ok, (await ask(provider)).ok]).toEqual([true, true]);
  });

  it('that redirects is not followed, so the key stays', async () => {
    const elsewhere = await scripted('responses');
    const headers = { location: `${elsewhere.baseUrl}/responses?token=1` };
    const { message } = await failureOf({ status: 307, headers }, { apiKey: 'secret-key', maxRetries: 5 });
    expect(message).toContain(`redirects to ${elsewhere.baseUrl}/responses. `);
    expect(elsewhere.requests).toEqual([]);
  });
});

describe('a mistake in the settings', () => {
  it.each(['localhost:11434', '', 'ftp://127.0.0.1', 'http://'])(
    'such as the base URL %j is named',
    async (baseUrl) => {
      expect((await ask({ id: 'mine', wireApi: 'chat', baseUrl })).error.message).toMatch(
        /base_url of provider "mine" must/,
      );
    },
  );

  it('such as https for a plain server is named at once', async () => {
    const model = await scripted('chat');
    const { error, events } = await ask({ ...model.provider, baseUrl: model.baseUrl.replace('http', 'https') });
    expect([error.message, events]).toEqual([expect.stringContaining('its http or https'), []]);
  });

  it('such as a line break in a header sends nothing', async () => {
    const model = await scripted('chat', [], { headers: { 'x-team': 'a\r\nx-admin: yes' } });
    expect((await model.ask()).error).toEqual({ kind: 'badRequest', message: expect.stringContaining('x-team') });
    expect(model.requests).toEqual([]);
  });
});

it('sends nothing when it was interrupted beforehand', async () => {
  const model = await scripted('chat');
  expect([(await model.ask({}, { signal: AbortSignal.abort() })).error.kind, model.requests]).toEqual(['aborted', []]);
});
