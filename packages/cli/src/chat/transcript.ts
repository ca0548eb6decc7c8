import { type ThreadItem, type Turn, textOf } from '@epiphany/protocol';
import { formatItem, formatPatch, formatPlan } from '../format/item.js';
import { duration, marked } from '../format/layout.js';
import { formatFinish } from '../format/state.js';
import { dim, red, yellow } from '../terminal/style.js';
import type { Conversation } from './conversation.js';
import { MarkdownStream } from './markdown.js';
import type { Screen } from './screen.js';
import { wrap } from './theme.js';

const LIVE_OUTPUT_LENGTH = 4000;
const SIGNS_OF_LIFE = [
  'item/started',
  'item/completed',
  'item/agentMessage/delta',
  'item/reasoning/summaryTextDelta',
  'thread/tokenUsage/updated',
  'error',
  'turn/completed',
] as const;
const SHOWN_LIVE = new Set<ThreadItem['type']>(['userMessage', 'reasoning', 'commandExecution', 'mcpToolCall']);
const LONG_TURN_MS = 30_000;

/** Shows the conversation: each item live while it is open, and in the scrollback once it is complete. */
export class Transcript {
  readonly #warnedOnce = new Set<string>();
  readonly #screen: Screen;
  readonly #conversation: Conversation;
  readonly #messages = new Map<string, MarkdownStream>();
  readonly #open = new Map<string, ThreadItem>();
  /** Patches whose diff the user has already seen, to approve it. */
  readonly #proposed = new Set<string>();
  /** Steers that came in the middle of a message, and wait for its end. */
  readonly #steers: ThreadItem[] = [];
  #lastCut = '';
  /** The last item was the user's `!command`, whose output they want whole. */
  #afterOwnCommand = false;
  #silentSince: number | undefined;

  constructor(screen: Screen, conversation: Conversation) {
    this.#screen = screen;
    this.#conversation = conversation;
    const on = conversation.on.bind(conversation);

    on('item/started', ({ item }) => {
      if (item.type === 'agentMessage') this.#messages.set(item.id, new MarkdownStream());
      else this.#open.set(item.id, item);
    });
    on('item/agentMessage/delta', ({ itemId, delta }) => this.#messages.get(itemId)?.append(delta));
    on('item/reasoning/summaryTextDelta', ({ itemId, delta }) => this.#extend(itemId, delta));
    on('item/commandExecution/outputDelta', ({ itemId, delta }) => this.#extend(itemId, delta));
    on('item/completed', ({ item }) => this.#complete(item));
    on('turn/plan/updated', ({ plan, explanation }) => this.say(formatPlan(plan, explanation)));
    on('turn/completed', ({ turn }) => this.#end(turn));
    // A damaged thread is reported as it loads, which is before we have switched to it.
    conversation.client.on('warning', ({ message, silentSeconds }) => {
      if (this.#warnedOnce.has(message)) return;
      if (silentSeconds === undefined) this.warn(message);
      else this.#silentSince = silentSeconds ? Date.now() - silentSeconds * 1000 : undefined;
    });
    for (const method of SIGNS_OF_LIFE) on(method, () => (this.#silentSince = undefined));
    on('error', ({ error, willRetry }) => {
      if (!willRetry) return;
      this.#messages.clear();
      for (const item of this.#open.values()) if (item.type === 'reasoning') this.#open.delete(item.id);
      this.#printSteers();
      this.warn(`${error.message} Trying again.`);
    });
  }

  say(text: string): void {
    this.#screen.print(text);
  }

  warn(message: string): void {
    this.say(marked(yellow('!'), yellow(message)));
  }

  /** For what the first turn would warn of again. */
  warnOnce(message: string): void {
    if (!this.#warnedOnce.has(message)) this.warn(message);
    this.#warnedOnce.add(message);
  }

  fail(message: string): void {
    this.say(marked(red('✗'), red(message)));
  }

  /** Prints the brief form of something, and keeps the full one for `expand`. */
  sayBriefly(brief: string, full: string): void {
    if (full !== brief) this.#lastCut = full;
    this.say(brief);
  }

  expand(): void {
    this.say(this.#lastCut || dim('Nothing has been cut short.'));
  }

  replay(turns: Turn[]): void {
    for (const turn of turns) {
      for (const item of turn.items) this.#complete(item);
      this.#end(turn);
    }
  }

  /** Prints the whole of a patch that waits for approval. */
  propose(itemId: string): void {
    const item = this.#open.get(itemId);
    if (item?.type !== 'fileChange') return;
    this.#proposed.add(itemId);
    this.say(formatItem(item, this.#conversation.cwd, 'full'));
  }

  /** What the turn is doing, in a few words. */
  get activity(): string {
    if (this.#silentSince) return `Waiting for the server (silent for ${duration(Date.now() - this.#silentSince)})`;
    const types = [...this.#open.values()].map(({ type }) => type);
    if (types.includes('contextCompaction')) return 'Compacting';
    return types.includes('reasoning') ? 'Thinking' : 'Working';
  }

  /** The rows of the open items. On the way, it prints what has settled of a streaming message. */
  drawLive(width: number): string[] {
    const rows: string[][] = [];
    for (const message of this.#messages.values()) {
      const settled = message.takeSettled(width);
      if (settled.length > 0) this.#screen.printRows(settled);
      rows.push(message.preview(width));
    }
    for (const item of [...this.#steers, ...this.#open.values()]) {
      const text = SHOWN_LIVE.has(item.type) && formatItem(item, this.#conversation.cwd);
      if (text) rows.push(['', ...wrap(text, width)]);
    }
    return rows.flat();
  }

  #extend(itemId: string, delta: string): void {
    const item = this.#open.get(itemId);
    if (item?.type === 'reasoning') {
      this.#open.set(itemId, { ...item, summary: [(item.summary.join('') + delta).slice(-180)] });
    } else if (item?.type === 'commandExecution') {
      const output = ((item.aggregatedOutput ?? '') + delta).slice(-LIVE_OUTPUT_LENGTH);
      this.#open.set(itemId, { ...item, aggregatedOutput: output.split('\n').slice(-6).join('\n') });
    }
  }

  #complete(item: ThreadItem): void {
    const { cwd } = this.#conversation;
    const stream = this.#messages.get(item.id) ?? new MarkdownStream();
    this.#messages.delete(item.id);
    this.#open.delete(item.id);

    if (item.type === 'userMessage' && this.#messages.size > 0) {
      this.#steers.push(item);
    } else if (item.type === 'agentMessage') {
      this.#screen.printRows(stream.finish(item.text, this.#screen.width));
      this.#printSteers();
    } else if (item.type === 'fileChange' && this.#proposed.delete(item.id)) {
      this.say(formatPatch(item, cwd, 0));
    } else {
      const detail = this.#afterOwnCommand ? 'full' : 'brief';
      this.sayBriefly(formatItem(item, cwd, detail), formatItem(item, cwd, 'full'));
      if (item.type === 'commandExecution' && item.status === 'inProgress') this.say(dim('  It is still running.'));
    }
    this.#afterOwnCommand = item.type === 'userMessage' && textOf(item).startsWith('!');
  }

  #printSteers(): void {
    for (const steer of this.#steers.splice(0)) this.#complete(steer);
  }

  #end({ status, error, durationMs, finish }: Turn): void {
    for (const message of this.#messages.values()) this.#screen.printRows(message.finish('', this.#screen.width));
    this.#messages.clear();
    this.#printSteers();
    for (const item of this.#open.values()) if (item.type === 'commandExecution') this.#complete(item);
    this.#open.clear();
    if (status === 'failed') this.fail(error?.message ?? 'The turn failed.');
    else if (status === 'interrupted') this.warn('Interrupted.');
    else if (durationMs && durationMs >= LONG_TURN_MS) this.say(dim(`  Worked for ${duration(durationMs)}.`));
    if (finish) this.say(formatFinish(finish));
  }
}
