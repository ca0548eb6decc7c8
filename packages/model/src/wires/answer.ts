import { randomUUID } from 'node:crypto';
import type { TokenCounts } from '@epiphany/protocol';
import { parseObject } from '../json.js';
import type { MessageItem, ModelAnswer, ModelEvent, ModelItem } from '../port.js';

export interface Counts {
  /** Includes the cached tokens. */
  input?: number | null;
  cached?: number | null;
  cacheWrite?: number | null;
  /** Includes the reasoning tokens. */
  output?: number | null;
  reasoning?: number | null;
}

interface Call {
  id?: string;
  name?: string;
  /** Text, though some servers send the object itself. */
  input: unknown;
  freeform?: boolean;
}

/** What a provider's reason for ending a response amounts to. Nothing of an `invalid` response may be used. */
export type Ending = 'done' | 'truncated' | 'paused' | 'overflow' | 'declined' | 'invalid';

/** A response that ended in good order, but is no answer. */
export interface Unusable {
  ok: false;
  ending: Exclude<Ending, 'done' | 'truncated' | 'paused'>;
  /** The provider's own word for it, and its explanation. */
  reason: string;
}

/** Collects one response, whatever its wire, and tells the listener as it grows. */
export class Answer {
  /** Set once the response is complete, or the server has said why it will not be. */
  outcome: ModelAnswer | Unusable | { ok: false; reported: unknown } | undefined;
  readonly #items: ModelItem[] = [];
  readonly #source: string;
  readonly #maxOutputTokens: number;
  readonly #emit: (event: ModelEvent) => void;
  #text = '';
  #thought = '';
  /** The latest call, while its arguments are not whole: only the end tells a mistake from a cut. */
  #doubtful: ModelItem | undefined;

  constructor(source: string, maxOutputTokens: number, emit: (event: ModelEvent) => void) {
    this.#maxOutputTokens = maxOutputTokens;
    this.#source = source;
    this.#emit = emit;
  }

  get isEmpty(): boolean {
    return this.#items.length === 0 && !this.#doubtful;
  }

  /** The text streamed since the last message. */
  get said(): string {
    return this.#text;
  }

  /** The reasoning streamed since the last reasoning item. */
  get thought(): string {
    return this.#thought;
  }

  text(delta: unknown): void {
    if (typeof delta !== 'string' || delta === '') return;
    this.#text += delta;
    this.#emit({ type: 'text', delta });
  }

  think(delta: unknown): void {
    if (typeof delta !== 'string' || delta === '') return;
    this.#thought += delta;
    this.#emit({ type: 'reasoning', delta });
  }

  endText(text = this.#text, phase?: MessageItem['phase']): void {
    this.#text = '';
    if (text)
      this.#add({ type: 'message', role: 'assistant', content: [{ type: 'text', text }], ...(phase && { phase }) });
  }

  /** `sealed` is what the wire must send back for the model to go on from this reasoning. */
  endThought(sealed?: object, summary = this.#thought ? [this.#thought] : []): void {
    this.#thought = '';
    if (sealed)
      this.#add({ type: 'reasoning', summary, sealed: { source: this.#source, data: JSON.stringify(sealed) } });
    else if (summary.length > 0) this.#add({ type: 'reasoning', summary });
  }

  call({ id, name, input, freeform }: Call): void {
    const taken = [...this.#items, this.#doubtful].some((item) => item?.type === 'tool_call' && item.callId === id);
    const callId = typeof id === 'string' && id && !taken ? id : `call_${randomUUID().replaceAll('-', '')}`;
    const text = typeof input === 'string' ? input : JSON.stringify(input ?? {});
    const call = { type: 'tool_call', callId, name: String(name ?? '') } as const;
    if (freeform) return this.#add({ ...call, input: text, freeform });
    if (parseObject(text)) return this.#add({ ...call, input: text });
    this.#release();
    this.#doubtful = { ...call, input: text.trim() ? text : '{}' };
  }

  /** `endings` has the reasons that the wire knows. Any other is not taken for success. */
  finish(
    counts: Counts | undefined,
    reason: string,
    endings: Record<string, Ending>,
    explanation?: string | null,
  ): void {
    const ending = (Object.hasOwn(endings, reason) && endings[reason]) || 'invalid';
    if (ending === 'overflow' || ending === 'declined' || ending === 'invalid') {
      this.outcome = { ok: false, ending, reason: [reason, explanation].filter(Boolean).join(': ') };
      return;
    }
    // llama.cpp's Responses wire calls every answer complete, so the count has to tell.
    const truncated = ending === 'truncated' || count(counts?.output) >= this.#maxOutputTokens;
    const paused = ending === 'paused';
    if (truncated || paused) this.#doubtful = undefined;
    this.endThought();
    this.endText();
    this.#release();
    const usage = counts && tokenCounts(counts);
    this.outcome = {
      ok: true,
      items: this.#items,
      ...(usage && { usage }),
      ...(truncated && { truncated }),
      ...(paused && { paused }),
    };
  }

  fail(reported: unknown): void {
    this.outcome = { ok: false, reported };
  }

  #release(): void {
    const call = this.#doubtful;
    this.#doubtful = undefined;
    if (call) this.#add(call);
  }

  #add(item: ModelItem): void {
    this.#release();
    this.#items.push(item);
    this.#emit({ type: 'item', item });
  }
}

const count = (value: unknown) => (typeof value === 'number' && value > 0 && value < 2 ** 40 ? Math.round(value) : 0);

function tokenCounts({ input, cached, cacheWrite, output, reasoning }: Counts): TokenCounts | undefined {
  // A server that does not count sends zeros.
  if (count(input) + count(output) === 0) return undefined;
  return {
    totalTokens: count(input) + count(output),
    inputTokens: count(input),
    cachedInputTokens: count(cached),
    cacheWriteInputTokens: count(cacheWrite),
    outputTokens: count(output),
    reasoningOutputTokens: count(reasoning),
  };
}
