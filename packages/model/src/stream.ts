import { setTimeout as sleep } from 'node:timers/promises';
import { Concessions } from './concessions.js';
import { readEvents } from './events.js';
import { ABORTED, Failure } from './failures/failure.js';
import { asOverflow, ranOutOfWindow } from './failures/overflow.js';
import { repairHistory } from './history.js';
import { send } from './http.js';
import { withFittingImages } from './images.js';
import type { ModelAnswer, ModelRequest, ModelResult, Provider, StreamOptions } from './port.js';
import { judge } from './retry.js';
import { watchSilence } from './silence.js';
import { lossesOf } from './size.js';
import { Answer } from './wires/answer.js';
import { wires } from './wires/index.js';

/** Asks a model for one response, with retries. Never rejects: a failure is part of the result. */
export async function streamResponse(
  provider: Provider,
  request: ModelRequest,
  options: StreamOptions = {},
): Promise<ModelResult> {
  try {
    return await askUntilAnswered(provider, { ...request, items: await withFittingImages(request.items) }, options);
  } catch (error) {
    if (options.signal?.aborted) return { ok: false, error: ABORTED.error };
    const message = `The request to provider "${provider.id}" could not be made: ${String(error)}`;
    return { ok: false, error: { kind: 'badRequest', message } };
  }
}

async function askUntilAnswered(
  provider: Provider,
  request: ModelRequest,
  options: StreamOptions,
): Promise<ModelResult> {
  const { signal, onEvent } = options;
  const concessions = new Concessions(provider, request, options.refusalsFile);
  for (let attempt = 1, failures = 0; ; attempt++) {
    try {
      return { ...(await ask(provider, request, concessions, options)), ...concessions.keep() };
    } catch (failure) {
      if (!(failure instanceof Failure)) throw failure;
      signal?.throwIfAborted();
      const verdict = concessions.concede(failure)
        ? { delayMs: 0 }
        : judge(asOverflow(failure, request), ++failures, Math.random(), provider.maxRetries);
      if ('error' in verdict) return { ok: false, error: verdict.error };
      onEvent?.({ type: 'retry', error: failure.error, attempt, delayMs: verdict.delayMs });
      await sleep(verdict.delayMs, undefined, { signal });
    }
  }
}

async function ask(
  provider: Provider,
  request: ModelRequest,
  target: Concessions,
  options: StreamOptions,
): Promise<ModelAnswer> {
  const { signal, onEvent } = options;
  const wire = wires[provider.wireApi];
  const body = wire.body(request, repairHistory(target.items, target), target);
  const silence = watchSilence((seconds) => onEvent?.({ type: 'waiting', seconds }));
  try {
    const reply = await send({
      provider,
      path: wire.path,
      body,
      headers: wire.bodyHeaders?.(provider, target),
      signal,
    });
    // One chunk can hold thousands of events, and none may follow an interrupt.
    const answer = new Answer(target.source, request.maxOutputTokens ?? Infinity, (event) => {
      signal?.throwIfAborted();
      onEvent?.(event);
    });
    const answered = await readEvents(provider, reply, wire.reader(answer), answer, silence.heard);
    if (ranOutOfWindow(answered, request))
      throw new Failure({ kind: 'overflow', message: 'The context window filled during the answer.' });
    return { ...answered, ...(answered.usage && lossesOf(request, body.length, answered.usage.inputTokens)) };
  } finally {
    silence.stop();
  }
}
