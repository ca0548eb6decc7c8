import { fieldOf, messageOf } from '@epiphany/protocol';
import { shown } from './address.js';
import { Failure } from './failures/failure.js';
import { readText, send } from './http.js';
import { type JsonObject, objectsIn, parseObject } from './json.js';
import { type Listed, type Page, seemsToChat, tokensIn } from './listings/listing.js';
import { listLmStudio } from './listings/lm-studio.js';
import { isSameModel, listOllama } from './listings/ollama.js';
import type { Provider, WireApi } from './port.js';

const TIMEOUT_MS = 10_000;
const MAX_LIST_LENGTH = 16 * 1024 * 1024;
/** Whom vLLM, SGLang, llama.cpp, Ollama and LM Studio name as their models' owner. */
const ENGINE_OWNERS = ['vllm', 'sglang', 'llamacpp', 'library', 'organization_owner'];

export type ProbeResult =
  | {
      /** Those that can chat, the best default first. */
      models: string[];
      contextWindow?: number;
      outputLimit?: number;
      /** The model is known to take no images. */
      blind?: boolean;
      /** It is served by an engine for open models, such as vLLM. */
      selfHosted?: boolean;
      /** The wire to use instead, if the server does not speak the provider's. */
      wireApi?: WireApi;
    }
  | { error: string };

/** As vLLM, Anthropic and OpenRouter name the limits. */
const listed = (entry: JsonObject): Listed => ({
  // Gemini lists its models under a prefix that requests need not have.
  id: String(entry.id).replace(/^models\/(?=gem)/, ''),
  chats: seemsToChat(String(entry.id)),
  selfHosted: ENGINE_OWNERS.includes(String(entry.owned_by)),
  contextWindow: tokensIn(
    entry.max_model_len,
    entry.max_input_tokens,
    fieldOf(entry.top_provider, 'context_length'),
    entry.context_length,
  ),
  outputLimit: tokensIn(entry.max_tokens, fieldOf(entry.top_provider, 'max_completion_tokens')),
});

/**
 * Asks a provider which models it serves, once, until `signal` aborts or else for ten seconds. The limits are those of
 * `model`, or else of the first, where the server tells them. Never rejects.
 */
export async function probeProvider(
  provider: Provider,
  { signal, model }: { signal?: AbortSignal; model?: string } = {},
): Promise<ProbeResult> {
  const deadline = signal ?? AbortSignal.timeout(TIMEOUT_MS);

  async function get(path: string, json?: object): Promise<{ url: URL; body: JsonObject | undefined }> {
    const reply = await send({ provider, path, body: json && Buffer.from(JSON.stringify(json)), signal: deadline });
    return { url: reply.url, body: parseObject(await readText(reply, MAX_LIST_LENGTH)) };
  }

  const page: Page = (path, json) =>
    get(path, json).then(
      ({ body }) => body,
      (error: unknown) => {
        if (error instanceof Failure && error.error.httpStatus) return undefined;
        throw error;
      },
    );

  async function listCompatible(): Promise<Listed[]> {
    const { url, body } = await get('/models');
    // Ollama's list is null until a model is pulled.
    if (body?.data !== null && !Array.isArray(body?.data)) {
      throw new Error(`${shown(url)} is not a list of models. Check the base_url of provider "${provider.id}".`);
    }
    const entries = objectsIn(body.data).filter(({ id }) => typeof id === 'string');
    const owner = entries[0]?.owned_by;
    if (owner === 'llamacpp') {
      // llama.cpp lists the window that the model was trained with, but serves the one that it was started with.
      const contextWindow = tokensIn(fieldOf((await page('/../props'))?.default_generation_settings, 'n_ctx'));
      return entries.map((entry) => ({ ...listed(entry), contextWindow }));
    }
    const native = provider.id === 'lmstudio' || owner === 'organization_owner' ? await listLmStudio(page) : [];
    if (native.length > 0) return native.map((entry) => ({ ...entry, selfHosted: true }));
    // Anthropic's list comes in pages, and leaves out aliases.
    const unlisted = provider.wireApi === 'messages' && model && !entries.some(({ id }) => id === model);
    const own = unlisted ? await page(`/models/${encodeURIComponent(model)}`) : undefined;
    return [...entries, ...(own?.id ? [{ ...own, id: model }] : [])].map(listed);
  }

  try {
    const native = provider.wireApi === 'ollama' ? await listOllama(page, model) : undefined;
    const all = (native ?? (await listCompatible())).map((entry) =>
      model && isSameModel(entry.id, model) ? { ...entry, id: model, chats: true } : entry,
    );
    const models = all.filter(({ chats }) => chats);
    // A server of one model answers to any name, and OpenRouter's names take a suffix for routing.
    const named = (name: string) => models.find(({ id }) => id === name);
    const chosen =
      model && all.length > 1
        ? (named(model) ?? named(model.replace(/:(?:nitro|floor|exacto|online)$/, '')))
        : models[0];
    return {
      models: models.map(({ id }) => id),
      contextWindow: chosen?.contextWindow,
      outputLimit: chosen?.outputLimit,
      ...(chosen?.blind && { blind: true }),
      ...(chosen?.selfHosted && { selfHosted: true }),
      ...(provider.wireApi === 'ollama' && !native && { wireApi: 'chat' }),
    };
  } catch (error) {
    if (deadline.aborted) return { error: `The server of provider "${provider.id}" did not list its models in time.` };
    return { error: messageOf(error) };
  }
}
