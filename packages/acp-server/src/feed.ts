import type { SessionUpdate, ToolCall } from '@agentclientprotocol/sdk';
import { type PlanStep, type ThreadItem, type Turn, textOf } from '@epiphany/protocol';
import { escaped } from './markdown.js';
import { quoted, toolCallOf } from './tool-calls.js';

const LIVE_OUTPUT_LENGTH = 8000;
const LIVE_OUTPUT_MS = 200;

type Chunk = `${'user_message' | 'agent_message' | 'agent_thought'}_chunk`;

/** Tells an editor what happens in one thread. */
export class Feed {
  /** How much of each open message the editor has. */
  readonly #streamed = new Map<string, number>();
  /** The tool calls that the editor shows as running, with the end of their output. */
  readonly #open = new Map<string, { call: ToolCall; output: string; due: boolean }>();
  /** The editor joins a message to the one before it, unless something stands between. */
  #lastMessageId: string | undefined;

  constructor(
    private readonly cwd: string,
    readonly send: (update: SessionUpdate) => void,
  ) {}

  /** A running call, as it began. */
  shown(toolCallId: string): ToolCall | undefined {
    return this.#open.get(toolCallId)?.call;
  }

  stream(kind: Chunk, itemId: string, delta: string): void {
    this.#streamed.set(itemId, (this.#streamed.get(itemId) ?? 0) + delta.length);
    this.#chunk(kind, itemId, delta);
  }

  /** Something that Epiphany says, and not the model. */
  note(text: string): void {
    this.#chunk('agent_message_chunk', crypto.randomUUID(), `> Epiphany: ${escaped(text)}`);
  }

  /** The same, for what soon passes. It goes among the thoughts, which editors fold away. */
  aside(text: string): void {
    this.#chunk('agent_thought_chunk', crypto.randomUUID(), `> Epiphany: ${escaped(text)}\n\n`);
  }

  /** An update replaces a call's content, so a talkative command is sent only now and then. */
  output(toolCallId: string, delta: string): void {
    const call = this.#open.get(toolCallId);
    if (!call) return;
    call.output = (call.output + delta).slice(-LIVE_OUTPUT_LENGTH).toWellFormed();
    if (call.due) return;
    call.due = true;
    setTimeout(() => {
      call.due = false;
      if (this.#open.has(toolCallId))
        this.send({ sessionUpdate: 'tool_call_update', toolCallId, content: quoted(call.output) });
    }, LIVE_OUTPUT_MS).unref();
  }

  item(item: ThreadItem, { ended }: { ended: boolean }): void {
    const call = toolCallOf(item, this.cwd, { ended });
    if (call) {
      const known = this.#open.get(item.id);
      this.send(known ? { sessionUpdate: 'tool_call_update', ...call } : { sessionUpdate: 'tool_call', ...call });
      if (call.status === 'in_progress') this.#open.set(item.id, known ?? { call, output: '', due: false });
      else this.#open.delete(item.id);
      if (!known) this.#lastMessageId = undefined;
    } else if (ended) {
      const sent = this.#streamed.get(item.id) ?? 0;
      this.#streamed.delete(item.id);
      if (item.type === 'agentMessage') this.#chunk('agent_message_chunk', item.id, item.text.slice(sent));
      if (item.type === 'reasoning' && sent === 0)
        this.#chunk('agent_thought_chunk', item.id, item.summary.join('\n\n'));
    }
  }

  plan(steps: PlanStep[]): void {
    const entries = steps.map(({ step, status }) => ({
      content: step,
      priority: 'medium' as const,
      status: status === 'inProgress' ? ('in_progress' as const) : status,
    }));
    this.send({ sessionUpdate: 'plan', entries });
  }

  end({ finish }: Turn): void {
    if (finish) this.note(finish.text);
    this.#streamed.clear();
    this.#lastMessageId = undefined;
  }

  replay(turns: Turn[]): void {
    for (const turn of turns) {
      for (const item of turn.items) {
        if (item.type === 'userMessage') this.#chunk('user_message_chunk', item.id, textOf(item));
        else this.item(item, { ended: true });
      }
      this.end(turn);
    }
  }

  #chunk(sessionUpdate: Chunk, messageId: string, text: string): void {
    if (!text) return;
    const isMessage = sessionUpdate === 'agent_message_chunk';
    const gap = isMessage && (this.#lastMessageId ?? messageId) !== messageId ? '\n\n' : '';
    this.#lastMessageId = isMessage ? messageId : undefined;
    this.send({ sessionUpdate, messageId, content: { type: 'text', text: gap + text } });
  }
}
