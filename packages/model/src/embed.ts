import { setTimeout } from 'node:timers/promises';
import { shown } from './address.js';
import { Failure } from './failures/failure.js';
import { readText, send } from './http.js';
import { objectsIn, parseObject, wellFormedJson } from './json.js';
import type { Provider } from './port.js';
import { judge } from './retry.js';

const MAX_ANSWER_LENGTH = 64 * 1024 * 1024;
const SHORTEST_CUT = 100;
/** How llama.cpp, vLLM and OpenAI turn down a text that does not fit their model. Ollama cuts it by itself. */
const TOO_LONG = /too (large|long)|larger than|context (length|size)|maximum (input|context)|fewer than \d+ tokens/i;

/**
 * A vector for each text, from an OpenAI-compatible `/embeddings`. A text that is too long for the model is cut until it
 * fits, and a busy server is tried again. Rejects with a message that is fit to show.
 */
export async function embedTexts(
  provider: Provider,
  model: string,
  texts: readonly string[],
  signal?: AbortSignal,
): Promise<number[][]> {
  const again = (some: readonly string[]): Promise<number[][]> => embedTexts(provider, model, some, signal);
  for (let attempt = 1; ; attempt++) {
    try {
      return await ask(provider, model, texts, signal);
    } catch (failure) {
      if (!(failure instanceof Failure)) throw failure;
      const { kind, message } = failure.error;
      if (kind === 'overflow' || (kind !== 'rateLimit' && TOO_LONG.test(message))) {
        const half = texts.length >> 1;
        if (half > 0) return [...(await again(texts.slice(0, half))), ...(await again(texts.slice(half)))];
        const [text = ''] = texts;
        if (text.length > SHORTEST_CUT) return again([text.slice(0, text.length * 0.7)]);
        throw failure;
      }
      // Search has words to fall back on, so nobody should wait for a server that is down.
      const verdict = kind === 'connection' ? failure : judge(failure, attempt, Math.random(), provider.maxRetries);
      if (!('delayMs' in verdict)) throw failure;
      await setTimeout(verdict.delayMs, undefined, { signal });
    }
  }
}

async function ask(provider: Provider, model: string, input: readonly string[], signal?: AbortSignal) {
  const reply = await send({
    provider: { ...provider, headers: { accept: 'application/json', ...provider.headers } },
    path: '/embeddings',
    body: Buffer.from(wellFormedJson({ model, input })),
    signal,
  });
  const data = parseObject(await readText(reply, MAX_ANSWER_LENGTH))?.data;
  const vectors = objectsIn(data)
    .sort((a, b) => Number(a.index) - Number(b.index))
    .map(({ embedding }) => embedding)
    .filter(
      (vector): vector is number[] => Array.isArray(vector) && vector.length > 0 && vector.every(Number.isFinite),
    );
  if (vectors.length === input.length) return vectors;
  const message = `${shown(reply.url)} did not answer with a vector for each text. Check its base_url and model.`;
  throw new Failure({ kind: 'badRequest', message });
}
