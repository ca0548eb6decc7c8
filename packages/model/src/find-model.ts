import { join } from 'node:path';
import { endpoint, isLoopback } from './address.js';
import { digestOf, readCache, writeCache } from './cache-file.js';
import { tokensIn } from './listings/listing.js';
import type { Provider } from './port.js';
import { probeProvider } from './probe.js';
import { builtInProvider } from './providers.js';
import { isVendor } from './vendors.js';
import { OLLAMA_WINDOW } from './wires/ollama-request.js';

const TIMEOUT_MS = 3000;
const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;
/** Their lists name no limits. */
const SILENT_VENDORS = ['openai', 'azure', 'gemini', 'deepseek'] as const;

/** All that a request needs to know of its model. A limit is undefined if nobody says. */
export interface FoundModel {
  provider: Provider;
  model: string;
  contextWindow: number | undefined;
  outputLimit: number | undefined;
  /** It is known to take no images. */
  blind?: boolean;
  /** It is served by an engine for open models, such as vLLM. */
  selfHosted?: boolean;
}

interface Wishes {
  model?: string;
  /** It counts for more than the server's. */
  contextWindow?: number;
  /** Keeps what a server said of a named model: for a day, or for a minute if it is local or did not say. */
  cacheFolder?: string;
}

/** Asks the server for what `wishes` leave open. It fails only if no model is named and the server lists none. */
export async function findModel(provider: Provider, wishes: Wishes): Promise<FoundModel | { error: string }> {
  const ready = builtInProvider(provider.id);
  const found = (
    model: string,
    said: { contextWindow?: unknown; outputLimit?: unknown; blind?: unknown; selfHosted?: unknown },
    wireApi = provider.wireApi,
  ) => ({
    provider: { ...provider, wireApi },
    model,
    contextWindow: tokensIn(
      wishes.contextWindow,
      said.contextWindow,
      ready?.contextWindow,
      wireApi === 'ollama' && OLLAMA_WINDOW,
    ),
    outputLimit: tokensIn(said.outputLimit),
    ...(said.blind === true && { blind: true }),
    ...(said.selfHosted === true && { selfHosted: true }),
  });
  const { model, cacheFolder } = wishes;
  if (!model && isVendor(provider, 'azure')) return { error: 'On Azure it is the name of your deployment.' };
  if (model && SILENT_VENDORS.some((vendor) => isVendor(provider, vendor))) return found(model, {});

  // The ready-made local servers load other models, and other windows, at any time.
  const changes = ready?.start || provider.wireApi === 'ollama';
  const file = model && cacheFolder && join(cacheFolder, `${digestOf(`${provider.baseUrl} ${model}`)}.json`);
  const cached = file ? readCache(file) : {};
  if (model && !changes && Number(cached.until) > Date.now()) return found(model, cached);

  const served = await probeProvider(provider, { model, signal: AbortSignal.timeout(TIMEOUT_MS) });
  const { models = [], contextWindow, outputLimit, blind, selfHosted, wireApi } = 'error' in served ? {} : served;
  const chosen = model ?? models[0];
  if (!chosen) return { error: 'error' in served ? served.error : 'Its server lists none that can chat.' };
  // What was true yesterday is a better guess than a default.
  const limits = 'error' in served ? cached : { contextWindow, outputLimit, blind, selfHosted };
  const url = endpoint(provider, '');
  const lasts = 'error' in served || !url || isLoopback(url) ? MINUTE_MS : DAY_MS;
  if (file) writeCache(file, { ...limits, until: Date.now() + lasts });
  return found(chosen, limits, wireApi);
}
