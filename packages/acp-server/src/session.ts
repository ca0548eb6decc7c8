import {
  type AgentContext,
  type ContentBlock,
  RequestError,
  type SessionModeState,
  type StopReason,
} from '@agentclientprotocol/sdk';
import type { AppServerClient, Notification, Result } from '@epiphany/app-server-protocol';
import {
  PERMISSION_PRESETS,
  type PermissionPreset,
  PLAN_ACCEPTED,
  presetOf,
  reviewTargetOf,
  type Turn,
} from '@epiphany/protocol';
import { commandIn, commandsIn } from './commands.js';
import { Feed } from './feed.js';
import { askPermission } from './permissions.js';
import { type Input, invalid, messageOf } from './requests.js';
import { quoted } from './tool-calls.js';

const PLAN = { id: 'plan', name: 'Plan', description: 'Reads and proposes a plan; writes nothing' };

/** A thread that an editor has open. */
export class EditorSession {
  readonly id: string;
  readonly feed: Feed;
  readonly #cwd: string;
  /** With the thread's own settings first, if they are no preset. */
  readonly #presets: readonly PermissionPreset[];
  #presetId: string;
  #planning: boolean;
  /** A new thread gets its state with its first prompt, so that a panel which was only opened leaves no thread. */
  #isNew: boolean;
  #prompt: AbortController | undefined;
  /** Settles when the latest turn has ended. */
  #turn: Promise<Turn> | undefined;

  constructor(
    private readonly client: AppServerClient,
    private readonly editor: AgentContext,
    loaded: Result<'thread/start'>,
    { isNew }: { isNew: boolean },
  ) {
    const preset = presetOf(loaded.sandbox, loaded.approvalPolicy);
    this.id = loaded.thread.id;
    this.#cwd = loaded.cwd;
    this.#presets = PERMISSION_PRESETS.includes(preset) ? PERMISSION_PRESETS : [preset, ...PERMISSION_PRESETS];
    this.#presetId = preset.id;
    this.#planning = loaded.collaborationMode.mode === 'plan';
    this.#isNew = isNew;
    // This fails only once the editor has gone, which ends the server.
    this.feed = new Feed(loaded.cwd, (update) => {
      editor.notify('session/update', { sessionId: this.id, update }).catch(() => {});
    });
  }

  get modes(): SessionModeState {
    return {
      currentModeId: this.#planning ? PLAN.id : this.#presetId,
      availableModes: [...this.#presets, PLAN].map(({ id, name, description }) => ({ id, name, description })),
    };
  }

  async setMode(modeId: string): Promise<void> {
    const preset = this.#presets.find(({ id }) => id === modeId);
    if (!preset && modeId !== PLAN.id) throw invalid(`There is no mode ${JSON.stringify(modeId)}.`);
    await this.client.request('thread/settings/update', {
      threadId: this.id,
      collaborationMode: { mode: preset ? 'default' : 'plan', settings: {} },
      ...(preset &&
        preset.id !== this.#presetId && { permissions: preset.permissions, approvalPolicy: preset.approvalPolicy }),
    });
  }

  settingsChanged(settings: Notification<'thread/settings/updated'>['threadSettings']): void {
    this.#presetId = presetOf(settings.sandboxPolicy, settings.approvalPolicy).id;
    this.#planning = settings.collaborationMode.mode === 'plan';
    this.feed.send({ sessionUpdate: 'current_mode_update', currentModeId: this.modes.currentModeId });
  }

  async offerCommands(): Promise<void> {
    const availableCommands = await commandsIn(this.client, this.#cwd);
    this.feed.send({ sessionUpdate: 'available_commands_update', availableCommands });
  }

  /** Resolves when the work that the prompt began has ended. */
  async prompt(blocks: ContentBlock[]): Promise<StopReason> {
    if (this.#prompt) throw invalid('A prompt is running in this session. Wait for it, or cancel it.');
    const { signal } = (this.#prompt = new AbortController());
    try {
      const turn = await this.#answer(messageOf(blocks), signal);
      if (turn?.status === 'failed') throw new RequestError(-32603, turn.error?.message ?? 'The turn failed.');
      return signal.aborted || turn?.status === 'interrupted' ? 'cancelled' : 'end_turn';
    } catch (error) {
      if (signal.aborted) return 'cancelled';
      throw error;
    } finally {
      this.#prompt = undefined;
    }
  }

  async cancel(): Promise<void> {
    if (!this.#prompt) return;
    this.#prompt.abort();
    await this.client.request('turn/interrupt', { threadId: this.id, turnId: '' });
  }

  /** Ends all that runs, and lets another process take up the thread. */
  async close(): Promise<void> {
    const { client, id: threadId } = this;
    const ended = this.#turn;
    this.#prompt?.abort();
    await client.request('turn/interrupt', { threadId, turnId: '' });
    // Whoever has unsubscribed does not hear of the end.
    await ended?.catch(() => {});
    await client.request('thread/unsubscribe', { threadId });
  }

  async #answer({ text, attached }: ReturnType<typeof messageOf>, signal: AbortSignal): Promise<Turn | undefined> {
    const { client, id: threadId } = this;
    const { name, argument = '' } = commandIn(text) ?? {};
    if (name === 'plan') await this.setMode(PLAN.id);
    if (name === 'plan' && !argument) return undefined;
    if (this.#isNew) {
      await client.request('model/epiphany/resolve', { cwd: this.#cwd });
      await client.request('thread/epiphany/activate', { threadId });
      this.#isNew = false;
    }
    if (name === 'compact')
      return this.#run(signal, () => client.request('thread/compact/start', { threadId, focus: argument }));
    if (name === 'review')
      return this.#run(signal, () => client.request('review/start', { threadId, target: reviewTargetOf(argument) }));

    const start = (input: Input) => this.#run(signal, () => client.request('turn/start', { threadId, input }));
    const typed = name === 'plan' ? argument : text;
    const expanded =
      commandIn(typed) && (await client.request('workspace/epiphany/expand', { cwd: this.#cwd, text: typed }));
    const turn = await start([{ type: 'text', text: expanded?.text ?? typed }, ...attached]);
    const accepted = turn.status === 'completed' && this.#planning && (await this.#offerPlan(signal));
    return accepted ? start([{ type: 'text', text: PLAN_ACCEPTED }]) : turn;
  }

  /** Sends a request that starts a turn, and resolves with that turn once it has ended. */
  async #run(signal: AbortSignal, begin: () => Promise<unknown>): Promise<Turn> {
    signal.throwIfAborted();
    let stop = (): void => {};
    const ended = new Promise<Turn>((resolve) => {
      stop = this.client.on('turn/completed', ({ threadId, turn }) => threadId === this.id && resolve(turn));
    });
    this.#turn = begin().then(() => ended);
    return this.#turn.finally(stop);
  }

  /** Says whether there is a plan, and the user has accepted it. */
  async #offerPlan(signal: AbortSignal): Promise<boolean> {
    const { client, feed, id: threadId } = this;
    const { steps } = await client.request('thread/epiphany/plan', { threadId });
    if (steps.length === 0 || signal.aborted) return false;
    const toolCall = {
      toolCallId: crypto.randomUUID(),
      kind: 'switch_mode' as const,
      title: 'Carry out this plan?',
      content: quoted(steps.map((step, index) => `${index + 1}. ${step}`).join('\n')),
    };
    feed.send({ sessionUpdate: 'tool_call', status: 'pending', ...toolCall });
    const answer = await askPermission(this.editor, { sessionId: threadId, toolCall, signal }, [
      ['allow_once', 'Yes, and leave plan mode', true],
      ['reject_once', 'No, go on planning', false],
    ]);
    const accepted = answer === true && !signal.aborted;
    feed.send({
      sessionUpdate: 'tool_call_update',
      toolCallId: toolCall.toolCallId,
      status: accepted ? 'completed' : 'failed',
    });
    if (!accepted) return false;
    await client.request('thread/epiphany/acceptPlan', { threadId });
    feed.plan(steps.map((step, index) => ({ step, status: index === 0 ? 'inProgress' : 'pending' })));
    return true;
  }
}
