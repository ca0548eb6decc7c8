import {
  type HistoryItem,
  ROLLOUT_FORMAT_VERSION,
  type RolloutEntry,
  type RolloutRecord,
  type ThreadItem,
  type ToolCall,
} from '@epiphany/protocol';
import type { Blobs } from '@epiphany/rollout';
import type { CodexThread } from './codex-home.js';
import {
  type CodexEvent,
  type CodexLine,
  type Compaction,
  type Parts,
  type ResponseItem,
  textIn,
} from './codex-lines.js';
import { Draft } from './draft.js';
import { compactionOf, contextOf, imagesIn, inputOf, withoutStandingContext } from './messages.js';
import { itemOfCall, itemOfEvent, type ToolEvent, toolName } from './tool-items.js';

type Assistant = Extract<HistoryItem, { type: 'assistant' }>;

/**
 * Codex writes most things twice: a response item for the model, and an event for clients.
 * This joins the two, since our rollouts hold a message once.
 */
class Converter {
  readonly draft = new Draft();
  name: string | undefined;
  /** A message in the user's role. It is the user's own only if an event follows that says so. */
  #unclaimed: Parts = [];
  /** The items of tool calls, by call id. A command's event may come turns after its call. */
  readonly #toolItems = new Map<string, { payload: ThreadItem }>();
  /** False in rollouts from before Codex marked its turns, where each message of the user's starts one. */
  #turnIsMarked = false;
  #tokensSoFar = 0;
  /** Once the history is longer than Codex's own was, its token counts would understate it. */
  #countsApply = true;

  constructor(
    private readonly threadId: string,
    public cwd: string,
    private readonly blobs: Blobs,
  ) {}

  take({ type, payload, timestamp }: CodexLine): void {
    if (type === 'session_meta' || !payload) return;
    this.draft.now = timestamp;
    if (type === 'turn_context') this.cwd = payload.cwd;
    else if (type === 'compacted') this.#compact(payload);
    else if (type === 'response_item') this.#takeResponse(payload);
    else this.#takeEvent(payload);
  }

  finish(): void {
    this.#keepAsContext();
    this.#endOpenTurn();
  }

  #takeResponse(item: ResponseItem): void {
    this.#keepAsContext();
    switch (item.type) {
      case 'message':
        // Developer messages describe Codex's tools and permissions, which no longer hold.
        if (item.role === 'user') this.#unclaimed = item.content;
        else if (item.role === 'assistant')
          this.#said({ type: 'assistant', text: textIn(item.content), phase: item.phase });
        return;
      case 'reasoning': {
        const summary = item.summary.flatMap((part) => part.text ?? []);
        if (summary.length > 0) this.#remember({ type: 'reasoning', id: this.draft.id(), summary });
        return;
      }
      case 'function_call':
      case 'custom_tool_call': {
        const name = toolName(item);
        const input = item.type === 'function_call' ? { input: item.arguments } : { input: item.input, freeform: true };
        return this.#called({ type: 'tool_call', call_id: item.call_id, name, ...input });
      }
      case 'local_shell_call':
        if (!item.call_id) return;
        return this.#called({
          type: 'tool_call',
          call_id: item.call_id,
          name: 'shell',
          input: JSON.stringify(item.action ?? {}),
        });
      case 'function_call_output':
      case 'custom_tool_call_output':
        return this.#returned(
          item.call_id ?? '',
          typeof item.output === 'string' ? [{ text: item.output }] : item.output,
        );
    }
  }

  #takeEvent(event: CodexEvent): void {
    const { draft } = this;
    if (event.type === 'UserMessage') return this.#asked(textIn(event.content), event.id);
    if (event.type === 'user_message') return this.#asked(event.message);
    if (event.type === 'token_count') return this.#count(event.info);
    this.#keepAsContext();
    switch (event.type) {
      case 'task_started': {
        // A review's own start comes after the event that announces it.
        if (draft.turn?.kind !== 'review' || this.#turnIsMarked) this.#startTurn(event.turn_id, 'user');
        this.#turnIsMarked = true;
        return;
      }
      case 'task_complete':
        if (!event.error) return draft.endTurn({ status: 'completed' });
        return draft.endTurn({ status: 'failed', error: { message: event.error.message, codexErrorInfo: 'other' } });
      case 'turn_aborted':
        return draft.endTurn({ status: 'interrupted' });
      case 'thread_rolled_back':
        return draft.rollBack(event.num_turns);
      case 'thread_name_updated':
        if ((event.thread_id ?? this.threadId) === this.threadId) this.name = event.thread_name ?? undefined;
        return;
      case 'AgentMessage':
        return this.#showAnswer(textIn(event.content), event.id);
      case 'agent_message':
        return this.#showAnswer(event.message);
      case 'EnteredReviewMode':
      case 'entered_review_mode':
        this.#startTurn(event.turn_id, 'review');
        return void draft.show({ type: 'enteredReviewMode', id: draft.id(), review: event.user_facing_hint ?? '' });
      case 'ExitedReviewMode':
      case 'exited_review_mode': {
        const review = event.review_output?.overall_explanation ?? '';
        return void draft.show({ type: 'exitedReviewMode', id: draft.id(), review });
      }
      default:
        return this.#showTool(event);
    }
  }

  #startTurn(id: string | null | undefined, kind: 'user' | 'review'): void {
    this.#endOpenTurn();
    this.draft.startTurn(id, kind);
    this.#turnIsMarked = false;
  }

  #endOpenTurn(): void {
    this.draft.endTurn({ status: this.#turnIsMarked ? 'interrupted' : 'completed' });
  }

  #remember(payload: HistoryItem): void {
    this.draft.add({ type: 'history', payload });
  }

  #keepAsContext(): void {
    const text = textIn(withoutStandingContext(this.#unclaimed));
    this.#unclaimed = [];
    if (text) this.#remember(contextOf(text));
  }

  #asked(text: string, id?: string): void {
    const { draft } = this;
    // What a reviewer is asked is no message of the user's.
    if (draft.turn?.kind === 'review' && this.#unclaimed.length === 0) return;
    if (!textIn(this.#unclaimed).includes(text)) this.#keepAsContext();
    if (draft.turn?.kind === 'review' || !draft.turn || !this.#turnIsMarked) this.#startTurn(undefined, 'user');
    draft.addInput(inputOf(draft.id(id), text, this.#unclaimed, this.blobs));
    this.#unclaimed = [];
  }

  #said(message: Assistant): void {
    const last = this.draft.records.at(-1);
    const shown = last?.type === 'item' && last.payload.type === 'agentMessage' ? last.payload : undefined;
    if (shown?.text !== message.text) return this.#remember(message);
    this.draft.records.pop();
    this.#remember({ ...message, id: shown.id });
  }

  #showAnswer(text: string, wantedId?: string): void {
    const id = this.draft.id(wantedId);
    const last = this.draft.records.at(-1);
    const said = last?.type === 'history' && last.payload.type === 'assistant' ? last.payload : undefined;
    if (said && !said.id && said.text === text) said.id = id;
    else this.draft.show({ type: 'agentMessage', id, text });
  }

  #called(call: ToolCall): void {
    this.#toolItems.delete(call.call_id);
    this.draft.openCalls.set(call.call_id, call);
    this.#remember(call);
  }

  #returned(callId: string, content: Parts): void {
    const call = this.draft.openCalls.get(callId);
    if (!call) return;
    this.draft.openCalls.delete(callId);
    const output = textIn(content);
    const item = this.#toolItems.has(callId) ? undefined : itemOfCall(call, output, this.cwd);
    if (item) this.#showItem(item);
    const images = imagesIn(content, this.blobs);
    this.#remember({ type: 'tool_output', call_id: callId, output, ...(images.length > 0 && { images }) });
  }

  #showTool(event: ToolEvent): void {
    const item = itemOfEvent(event);
    const earlier = this.#toolItems.get(item.id);
    if (earlier) earlier.payload = { ...item, id: earlier.payload.id };
    else if (this.draft.turn) this.#showItem(item);
  }

  #showItem(item: ThreadItem): void {
    this.#toolItems.set(item.id, this.draft.show({ ...item, id: this.draft.id(item.id) }));
  }

  #compact(compaction: Compaction): void {
    const { draft } = this;
    this.#keepAsContext();
    if (draft.turn?.kind === 'user' && !draft.turn.input) draft.turn.kind = 'compaction';
    const payload = compactionOf(compaction, draft.inputs());
    if (payload) draft.add({ type: 'compacted', payload });
    this.#countsApply = payload !== undefined;
    draft.show({ type: 'contextCompaction', id: draft.id() });
  }

  /** Codex repeats its last count until there is a new one. */
  #count(info: Extract<CodexEvent, { type: 'token_count' }>['info']): void {
    if (!info || info.total_token_usage.input_tokens === this.#tokensSoFar) return;
    this.#tokensSoFar = info.total_token_usage.input_tokens;
    if (!this.#countsApply) return;
    const { input_tokens: input, output_tokens: output, ...parts } = info.last_token_usage;
    const payload = { input, output, cached: parts.cached_input_tokens, reasoning: parts.reasoning_output_tokens };
    this.draft.add({ type: 'token_usage', payload });
  }
}

/** A Codex thread as a rollout of ours. Its model, sandbox and approvals are not taken over: the config decides them. */
export function convert({ meta, lines }: CodexThread, name: string | undefined, blobs: Blobs): RolloutRecord[] {
  const converter = new Converter(meta.id, meta.cwd, blobs);
  for (const line of lines) converter.take(line);
  converter.finish();

  const { id, cwd, source, forked_from_id: parent } = meta;
  const title = (name ?? converter.name)?.trim();
  const header: RolloutEntry[] = [
    {
      type: 'session_meta',
      payload: {
        format_version: ROLLOUT_FORMAT_VERSION,
        id,
        cwd,
        source: typeof source === 'string' ? source : 'unknown',
        forked_from_id: parent ?? undefined,
      },
    },
    { type: 'settings', payload: { cwd: converter.cwd } },
  ];
  if (title) header.push({ type: 'thread_name', payload: { name: title } });
  return [...header.map((entry) => ({ timestamp: meta.timestamp, ...entry })), ...converter.draft.records];
}
