import { startScriptedModel } from '@epiphany/test-kit/model';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { endpoint } from '../src/address.js';
import { proxyFor } from '../src/agents.js';
import { builtInProviders, probeProvider } from '../src/index.js';
import { wires } from '../src/wires/index.js';
import { ask, listen, scripted } from './scripted.js';

it('resolves each ready-made provider to its own address', () => {
  const addresses = Object.entries(builtInProviders).map(([id, provider]) => [
    id,
    endpoint({ id, ...provider }, wires[provider.wireApi].path)?.href,
  ]);
  expect(Object.fromEntries(addresses)).toEqual({
    openai: 'https://api.openai.com/v1/responses',
    anthropic: 'https://api.anthropic.com/v1/messages',
    gemini: 'https://generativelanguage.googleapis.com/v1beta/openai/chat/completions',
    openrouter: 'https://openrouter.ai/api/v1/chat/completions',
    deepseek: 'https://api.deepseek.com/v1/chat/completions',
    azure: undefined,
    ollama: 'http://127.0.0.1:11434/api/chat',
    lmstudio: 'http://127.0.0.1:1234/v1/chat/completions',
    llamacpp: 'http://127.0.0.1:8080/v1/chat/completions',
  });
});

describe('a probe', () => {
  async function probe(pages, options?) {
    const model = await startScriptedModel([], { pages });
    onTestFinished(() => model.close());
    return probeProvider({ id: 'test', wireApi: 'chat', baseUrl: model.baseUrl }, options);
  }

  it("lists the models, with the named one's window", async () => {
    const pages = { '/v1/models': { data: [{ id: 'a' }, { id: 'b', max_model_len: 8192 }] } };
    expect(await probe(pages)).toEqual({ models: ['a', 'b'] });
    expect(await probe(pages, { model: 'b' })).toEqual({ models: ['a', 'b'], contextWindow: 8192 });
  });

  it('takes the window that llama.cpp was started with, not the one that the model was trained with', async () => {
    const pages = {
      '/v1/models': { data: [{ id: 'a.gguf', owned_by: 'llamacpp', meta: { n_ctx_train: 8192 } }] },
      '/props': { default_generation_settings: { n_ctx: 2048 } },
    };
    expect(await probe(pages)).toEqual({ models: ['a.gguf'], contextWindow: 2048, selfHosted: true });
  });

  it('gives up at its deadline', async () => {
    const { origin } = await listen(() => {});
    const result = await probeProvider(
      { id: 'slow', wireApi: 'chat', baseUrl: origin },
      { signal: AbortSignal.timeout(50) },
    );
    expect(result).toEqual({ error: 'The server of provider "slow" did not list its models in time.' });
  });

  it('tells a server with no model from one that is no model server', async () => {
    expect(await probe({ '/v1/models': { data: null } })).toEqual({ models: [] });
    expect(await probe({ '/v1/models': { hello: 1 } })).toEqual({
      error: expect.stringContaining('not a list of models'),
    });
    expect(await probe({})).toEqual({ error: expect.stringContaining('HTTP 404') });
  });
});

describe('a proxy', () => {
  // Only the proxy on loopback is ever connected to: it is told this name, and answers by itself.
  const remote = (scheme) => ({
    id: 'test',
    wireApi: 'chat',
    baseUrl: `${scheme}://model.invalid/v1`,
    apiKey: 'secret-key',
  });

  beforeEach(() => {
    for (const name of Object.keys(process.env)) if (/proxy$/i.test(name)) vi.stubEnv(name, undefined);
  });
  afterEach(() => void vi.unstubAllEnvs());

  it('carries plain requests when HTTP_PROXY names it', async () => {
    const seen = [];
    const { origin } = await listen((request, response) => {
      seen.push(request.url);
      request.resume().on('end', () => response.end('data: [DONE]\n\n'));
    });
    vi.stubEnv('HTTP_PROXY', origin);
    expect([(await ask(remote('http'))).ok, (await ask(remote('http'))).ok]).toEqual([true, true]);
    expect(seen).toEqual(Array(2).fill('http://model.invalid/v1/chat/completions'));
  });

  it('is asked for a tunnel when HTTPS_PROXY names it, and does not see the key', async () => {
    const { server, origin } = await listen(() => {});
    const seen = [];
    server.on('connect', (request, socket) => {
      seen.push(request.url, JSON.stringify(request.headers).includes('secret-key'));
      socket.end('HTTP/1.1 407 Proxy Authentication Required\r\ncontent-length: 0\r\n\r\n');
    });
    vi.stubEnv('HTTPS_PROXY', origin);
    expect((await ask(remote('https'))).error).toMatchObject({
      kind: 'auth',
      message: expect.stringContaining('HTTPS_PROXY'),
    });
    expect(seen).toEqual(['model.invalid:443', false]);
  });

  it('that hangs does not hold up an interrupt', async () => {
    const { server, origin } = await listen(() => {});
    const controller = new AbortController();
    const sockets = [];
    server.on('connect', (_, socket) => (sockets.push(socket), controller.abort()));
    onTestFinished(() => sockets.forEach((socket) => socket.destroy()));
    vi.stubEnv('HTTPS_PROXY', origin);
    expect((await ask(remote('https'), {}, { signal: controller.signal })).error.kind).toBe('aborted');
  });

  it('is passed over for NO_PROXY and for this machine', async () => {
    const { origin } = await listen((_, response) => response.writeHead(400).end());
    vi.stubEnv('ALL_PROXY', origin);
    vi.stubEnv('NO_PROXY', '.inside.invalid');
    expect((await proxyFor(new URL('https://outside.invalid'))).origin).toBe(origin);
    expect(await proxyFor(new URL('https://model.inside.invalid'))).toBeUndefined();
    expect((await (await scripted('chat')).ask()).ok).toBe(true);
  });

  it('of another kind is refused rather than passed over', async () => {
    vi.stubEnv('ALL_PROXY', 'socks5://proxy.invalid');
    await expect(proxyFor(new URL('https://model.invalid'))).rejects.toThrow('not an http:// or https:// address');
  });
});
