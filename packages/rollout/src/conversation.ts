import { type HistoryItem, type Payload, textOf, type ToolCall, type UserItem } from '@epiphany/protocol';
import { exchangesIn } from './exchanges.js';
import { textIdOf } from './text-id.js';

const BYTES_PER_TOKEN = 4;
const TOKENS_PER_IMAGE = 1500;

export const tokensIn = (text: string): number => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
export const bytesOfTokens = (tokens: number): number => Math.floor(tokens * BYTES_PER_TOKEN);

/** A guess, for what no provider has counted yet. */
export function estimateTokens(item: HistoryItem): number {
  switch (item.type) {
    case 'user':
      return (item.attachments ?? []).reduce(
        (sum, part) => sum + (part.type === 'text' ? tokensIn(part.text) : TOKENS_PER_IMAGE),
        tokensIn(textOf(item)),
      );
    case 'context':
      return item.sections.reduce((sum, section) => sum + tokensIn(section.text), 0);
    case 'assistant':
      return tokensIn(item.text);
    case 'reasoning':
      return 0;
    case 'tool_call':
      return tokensIn(item.input);
    case 'tool_output':
      return tokensIn(item.output) + (item.images?.length ?? 0) * TOKENS_PER_IMAGE;
  }
}

export const sizeOf = (items: readonly HistoryItem[]): number =>
  items.reduce((sum, item) => sum + estimateTokens(item), 0);

/** The model's side of a thread: what its next request will hold. */
export class Conversation {
  /** Only ever appended to, until a compaction, a replacement of outputs or a refused message. */
  history: HistoryItem[] = [];
  /** How many items at its start the last compaction left. */
  carried = 0;
  /** Input that has been accepted, and joins the history before the next request. */
  waiting: UserItem[] = [];
  /** The latest text that the history holds of each kind of context. */
  readonly context = new Map<string, string>();
  /** The kinds of context that compactions have dropped, in the order in which they first came, with their tokens. */
  readonly formerKinds = new Map<string, number>();
  /** Calls that have no output yet. */
  readonly openCalls = new Map<string, ToolCall>();
  /** The next request's size: the provider's last count, and our estimate of what came since. */
  tokens = 0;
  /** Whether a provider has counted this history. Until then, `tokens` is of the history alone. */
  counted = false;
  /** What a request holds besides its history, as the first count showed: the system prompt and the tools. */
  overhead: number | undefined;

  count({ input, output, reasoning = 0 }: Payload<'token_usage'>): void {
    if (input === 0) return;
    this.overhead ??= Math.max(0, input + output - reasoning - this.tokens);
    this.tokens = input + output;
    this.counted = true;
  }

  add(item: HistoryItem): void {
    this.history.push(item);
    const tokens = estimateTokens(item);
    this.tokens += tokens;
    if (item.type === 'context') for (const { kind, text } of item.sections) this.context.set(kind, text);
    else if (item.type === 'tool_call') this.openCalls.set(item.call_id, item);
    else if (item.type === 'tool_output') this.openCalls.delete(item.call_id);
  }

  deliver(): void {
    for (const item of this.waiting.splice(0)) this.add(item);
  }

  withdraw(ids: readonly string[]): void {
    const goes = (item: HistoryItem): boolean => item.type === 'user' && ids.includes(item.id);
    const tokens = sizeOf(this.history.filter(goes));
    this.history = this.history.filter((item) => !goes(item));
    this.waiting = this.waiting.filter((item) => !goes(item));
    this.tokens -= tokens;
  }

  replaceOutputs({ outputs }: Payload<'outputs_replaced'>): void {
    // Where both the call's id and the text come twice, the older is meant.
    const lines = new Map<string, string[]>();
    for (const { call_id, id, line } of outputs) {
      const key = `${call_id} ${id}`;
      lines.set(key, [...(lines.get(key) ?? []), line]);
    }
    this.history = this.history.map((item) => {
      if (item.type !== 'tool_output') return item;
      const output = lines.get(`${item.call_id} ${textIdOf(item.output)}`)?.shift();
      if (output === undefined) return item;
      this.tokens = Math.max(0, this.tokens - estimateTokens(item) + tokensIn(output));
      // Without its `file`: the model no longer knows that version.
      return { type: 'tool_output', call_id: item.call_id, output };
    });
  }

  compact({ kept_ids, summary, requeued_ids, kept_calls = [] }: Payload<'compacted'>): void {
    const calls = exchangesIn(this.history).filter((_, index, { length }) => kept_calls.includes(length - 1 - index));
    for (const [kind, text] of this.context) this.formerKinds.set(kind, tokensIn(text));
    this.counted = false;
    const messages = this.history.filter((item) => item.type === 'user');
    const among = (ids: Set<string>): UserItem[] => messages.filter((item) => ids.has(item.id));
    this.history = [];
    this.context.clear();
    this.openCalls.clear();
    this.tokens = 0;
    for (const item of [...among(new Set(kept_ids)), summary, ...calls.flat()]) this.add(item);
    this.carried = this.history.length;
    this.waiting.unshift(...among(new Set(requeued_ids)));
  }
}
