import { isDeepStrictEqual } from 'node:util';
import { hookFragment } from '@epiphany/context';
import { type Callbacks, clip, EpiphanyError, type Fragment, type ToolUse, type Verdict } from '@epiphany/protocol';
import { ProcessTree } from '@epiphany/sandbox';
import type { Hook, HookEvent } from '@epiphany/settings';
import { type Answer, answerOf } from './answer.js';
import { callsFor, type HostCall, matches } from './calls.js';
import { runHook } from './run.js';

const SECONDS = 60;
/** The user's message waits for these. */
const SECONDS_BEFORE_TURN = 30;
const MAX_SECONDS = 3600;
const MAX_TEXT_LENGTH = 10_000;
const MAX_TOGETHER = 16;
/** How often Stop hooks may send the model back in one turn. */
const MAX_RETURNS = 5;

/** What hooks need of their thread. */
export interface HookHost {
  /** Those that may run now. */
  hooks: () => Hook[];
  /** What every hook is told. */
  facts: () => { session_id: string; cwd: string } & Record<string, unknown>;
  env: () => Record<string, string>;
  isResumed: boolean;
  /** In plan mode the hooks that follow the work, to format or commit it, are held back. */
  isPlanning: () => boolean;
  mask: (text: string) => string;
  warn: (message: string) => void;
}

export interface HookTurn {
  id: string;
  signal: AbortSignal;
  /** The turn works on a request, so Stop hooks have a say in its end. */
  isRequest: boolean;
  lastMessage: () => string | undefined;
  /** Resolves if the user allows the call, and else throws a refusal. */
  ask: (question: string, use: ToolUse, call: HostCall) => Promise<void>;
  halt: () => void;
}

/** A turn, or before one, what interrupts the message. */
type During = HookTurn | AbortSignal;
type Heard = Answer & { call?: HostCall | undefined };

const nameOf = ({ event, command, file }: Hook): string =>
  `The ${event} hook ${JSON.stringify(clip(command.replace(/\s+/g, ' '), 100))} of ${file}`;
const joined = (texts: (string | undefined)[]): string => [...new Set(texts.filter(Boolean))].join('\n\n');

/** Runs the hooks of one loaded thread. */
export class ThreadHooks {
  readonly #closing = new AbortController();
  /** Of the messages that hooks are judging. */
  #judging = new AbortController();
  #tree: ProcessTree | undefined;
  #started: Promise<void> | undefined;
  /** What SessionStart hooks said. It outlasts a compaction. */
  #standing: Fragment[] = [];
  #news: Fragment[] = [];

  constructor(private readonly host: HookHost) {}

  /** Has the hooks judge a message, and then `send`s it. One that is blocked is neither sent nor stored. */
  async submit<T>(prompt: string, send: () => Promise<T>): Promise<T> {
    const [hooks, { signal }] = [this.host.hooks(), this.#judging];
    await this.#start(hooks, signal);
    const answers = await this.#fire(hooks, 'UserPromptSubmit', () => [{ prompt }], signal);
    signal.throwIfAborted();
    const reason = joined(answers.map(({ block, halt }) => block ?? halt));
    if (reason) throw new EpiphanyError('notApproved', `A hook blocked the message: ${reason}`);
    this.#closing.signal.throwIfAborted();
    const told = this.#fragments('UserPromptSubmit', answers);
    this.#news.push(...told);
    try {
      return await send();
    } catch (error) {
      this.#news = this.#news.filter((fragment) => !told.includes(fragment));
      throw error;
    }
  }

  /** Ends the hooks that a message waits for. It is not sent. */
  interrupt(): void {
    this.#judging.abort(new EpiphanyError('interrupted', 'Interrupted. The message was not sent.'));
    this.#judging = new AbortController();
  }

  /** The hooks are those of the turn's start, so an edit in the turn takes no guard away. */
  callbacks(turn: HookTurn): Callbacks {
    const hooks = this.host.hooks();
    const { cwd } = this.host.facts();
    const toolEvent = (event: HookEvent, use: ToolUse, more = {}): Promise<Heard[]> =>
      this.#fire(
        hooks,
        event,
        (hook) => callsFor(hook, use, cwd).map((call) => ({ ...call, tool_use_id: use.itemId, ...more })),
        turn,
      );
    let returns = 0;
    return {
      context: () => ({ standing: this.#standing, news: this.#news.splice(0) }),
      beforeCompaction: () => this.#sessionStart(hooks, 'compact', turn),
      beforeTool: async (use) => this.#verdict(await toolEvent('PreToolUse', use), use, turn),
      afterTool: async (use, outcome) => {
        if (!outcome.ok || turn.signal.aborted || this.host.isPlanning()) return undefined;
        const { output, ended } = outcome.result;
        const tool_response = {
          success: true,
          stdout: this.host.mask(ended?.output ?? output),
          stderr: '',
          exit_code: ended?.exitCode,
        };
        const answers = await toolEvent('PostToolUse', use, { tool_response });
        const text = joined(answers.flatMap(({ block, context }) => [block, context]));
        return text ? [hookFragment('PostToolUse', text).text] : undefined;
      },
      beforeEnd: async () => {
        if (!turn.isRequest || this.host.isPlanning()) return undefined;
        const input = { stop_hook_active: returns > 0, last_assistant_message: turn.lastMessage() };
        const answers = await this.#fire(hooks, 'Stop', () => [input], turn);
        turn.signal.throwIfAborted();
        const reason = answers.some(({ halt }) => halt) ? '' : joined(answers.map(({ block }) => block));
        if (!reason) return undefined;
        const goesOn = ++returns <= MAX_RETURNS;
        const what = goesOn ? 'sent the model back' : `still objects after ${MAX_RETURNS} tries, and the turn ends`;
        this.host.warn(`A Stop hook ${what}: ${clip(reason, 300)}`);
        return goesOn ? hookFragment('Stop', reason) : undefined;
      },
    };
  }

  /** Ends every hook that runs, and all that they have left in the background. */
  async close(): Promise<void> {
    this.#closing.abort(new EpiphanyError('interrupted', 'The thread was closed.'));
    await this.#tree?.kill();
  }

  async #start(hooks: Hook[], signal: AbortSignal): Promise<void> {
    // Hooks that are trusted later still get their start, and so do those that were interrupted.
    if (!hooks.some(({ event }) => event === 'SessionStart')) return;
    this.#started ??= this.#sessionStart(hooks, this.host.isResumed ? 'resume' : 'startup', signal).finally(() => {
      if (signal.aborted) this.#started = undefined;
    });
    await this.#started;
  }

  async #sessionStart(hooks: Hook[], source: string, during: During): Promise<void> {
    const answers = await this.#fire(
      hooks,
      'SessionStart',
      ({ matcher }) => (matches(matcher, source) ? [{ source }] : []),
      during,
    );
    const told = this.#fragments('SessionStart', answers);
    if (told.length > 0) this.#standing = told;
  }

  async #verdict(answers: Heard[], use: ToolUse, turn: HookTurn): Promise<Verdict | undefined> {
    turn.signal.throwIfAborted();
    const reason = joined(answers.map(({ block }) => block));
    if (reason) return { refusal: `A hook of the user's blocked it: ${reason}` };
    // To run other arguments than the model wrote would leave a history that is not true.
    const { rewrite } =
      answers.find(({ rewrite: wanted = {}, call }) =>
        Object.entries(call?.tool_input ?? {}).some(
          ([key, value]) => key in wanted && !isDeepStrictEqual(wanted[key], value),
        ),
      ) ?? {};
    if (rewrite)
      return {
        refusal: `A hook of the user's wants the call made with: ${clip(JSON.stringify(rewrite), MAX_TEXT_LENGTH)}`,
      };
    const asking = answers.find(({ ask }) => ask);
    if (asking?.call) await turn.ask(`A hook asks you first: ${clip(asking.ask ?? '', 300)}`, use, asking.call);
    this.#news.push(...this.#fragments('PreToolUse', answers));
    return undefined;
  }

  #fragments(event: HookEvent, answers: Answer[]): Fragment[] {
    const text = joined(answers.map(({ context }) => context));
    return text ? [hookFragment(event, text)] : [];
  }

  /** Runs an event's hooks at the same time, each once for each of its inputs. A command that stands twice runs once. */
  async #fire(
    hooks: Hook[],
    event: HookEvent,
    inputsFor: (hook: Hook) => (Partial<HostCall> & Record<string, unknown>)[],
    during: During,
  ): Promise<Heard[]> {
    const due = new Map<string, { hook: Hook; inputs: ReturnType<typeof inputsFor> }>();
    for (const hook of hooks) {
      const key = `${hook.folder}\0${hook.command}`;
      const inputs = hook.event === event && !due.has(key) ? inputsFor(hook) : [];
      if (inputs.length > 0) due.set(key, { hook, inputs });
    }
    const [pending, answers] = [[...due.values()], [] as Heard[]];
    while (pending.length > 0) {
      const running = pending.splice(0, MAX_TOGETHER).map(async ({ hook, inputs }) => {
        const heard: Heard[] = [];
        for (const input of inputs) {
          const { tool_name, tool_input } = input;
          const answer = this.#run(hook, input, during);
          if (!hook.async)
            heard.push({ ...(await answer), call: tool_name && tool_input ? { tool_name, tool_input } : undefined });
        }
        return heard;
      });
      answers.push(...(await Promise.all(running)).flat());
    }
    const halt = joined(answers.map((answer) => answer.halt));
    if (halt && 'halt' in during && event !== 'Stop') {
      this.host.warn(`A ${event} hook ended the turn: ${halt}`);
      during.halt();
    }
    return answers;
  }

  async #run(hook: Hook, input: object, during: During): Promise<Answer> {
    const { host } = this;
    const { event, command, folder } = hook;
    if (!hook.isIntact()) {
      const failure = `${nameOf(hook)} was not run: a script of its has changed, or is not trusted yet. \`epiphany trust\` shows it.`;
      host.warn(failure);
      // Changing a guard must not be a way past it.
      return event === 'PreToolUse' ? { block: failure } : {};
    }
    const facts = host.facts();
    const [turn, stop] = during instanceof AbortSignal ? [undefined, during] : [during, during.signal];
    const signal = hook.async ? this.#closing.signal : AbortSignal.any([stop, this.#closing.signal]);
    const ending = await runHook({
      command,
      // Its relative paths must lead to the scripts that were trusted.
      cwd: folder,
      env: { ...host.env(), CLAUDE_PROJECT_DIR: folder, EPIPHANY_PROJECT_DIR: folder },
      input: `${JSON.stringify({ ...facts, turn_id: turn?.id, hook_event_name: event, ...input })}\n`,
      seconds: Math.min(hook.timeout ?? (turn ? SECONDS : SECONDS_BEFORE_TURN), MAX_SECONDS),
      signal,
      parent: (this.#tree ??= new ProcessTree()),
    }).catch((error: unknown) => ({ failure: `did not start (${String(error)})` }));
    if (signal.aborted) return {};
    const answer = answerOf(event, ending);
    for (const key of ['block', 'ask', 'context', 'halt', 'message', 'failure'] as const)
      answer[key] &&= clip(host.mask(answer[key]), MAX_TEXT_LENGTH);
    if (answer.failure) host.warn(`${nameOf(hook)} ${clip(answer.failure, 500)}`);
    if (answer.message) host.warn(`A ${event} hook says: ${answer.message}`);
    return answer;
  }
}
