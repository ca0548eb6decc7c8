import { shown } from './address.js';
import { readText, send } from './http.js';
import { isObject, parseObject, type JsonObject } from './json.js';
import type { Provider } from './port.js';

const TIMEOUT_MS = 10_000;
const MAX_LIST_LENGTH = 16 * 1024 * 1024;

export type ProbeResult = { models: string[]; contextWindow?: number } | { error: string };

/**
 * Asks a provider which models it serves, once, until `signal` aborts or else for ten seconds. `contextWindow` is that of `model`, or of the
 * server's only model, where the server tells it. Never rejects.
 */
export async function probeProvider(
  provider: Provider,
  { signal, model }: { signal?: AbortSignal; model?: string } = {},
): Promise<ProbeResult> {
  const deadline = signal ?? AbortSignal.timeout(TIMEOUT_MS);

  async function get(path: string): Promise<{ url: URL; body: JsonObject | undefined }> {
    const reply = await send({ provider, path, signal: deadline });
    return { url: reply.url, body: parseObject(await readText(reply, MAX_LIST_LENGTH)) };
  }

  async function windowOf(entry: JsonObject): Promise<unknown> {
    // As vLLM, Anthropic and OpenRouter name it.
    if (entry.owned_by !== 'llamacpp') return entry.max_model_len ?? entry.max_input_tokens ?? entry.context_length;
    // llama.cpp lists the window that the model was trained with, but serves the one that it was started with.
    const settings = (await get('/../props').catch(() => undefined))?.body?.default_generation_settings;
    return isObject(settings) && settings.n_ctx;
  }

  try {
    const { url, body } = await get('/models');
    // Ollama's list is null until a model is pulled.
    const list = body?.data === null ? [] : body?.data;
    if (!Array.isArray(list)) {
      return { error: `${shown(url)} is not a list of models. Check the base_url of provider "${provider.id}".` };
    }
    const entries = list.filter(isObject);
    const models = entries.map((entry) => entry.id).filter((id) => typeof id === 'string');
    const chosen = entries.length === 1 ? entries[0] : entries.find((entry) => entry.id === model);
    const contextWindow = chosen && (await windowOf(chosen));
    return typeof contextWindow === 'number' && contextWindow > 0 ? { models, contextWindow } : { models };
  } catch (error) {
    if (deadline.aborted) return { error: `The server of provider "${provider.id}" did not list its models in time.` };
    return { error: error instanceof Error ? error.message : String(error) };
  }
}
