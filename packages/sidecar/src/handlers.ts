import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { MAP_PATH } from '@epiphany/code-intel';
import { RecentThreads } from '@epiphany/memory';
import {
  clip,
  type CommandRun,
  type EpiphanyThreadState as State,
  type LedgerRequest,
  messageOf,
  type RolloutEntry,
} from '@epiphany/protocol';
import { bookkeeping, type Home, type ThreadLog } from '@epiphany/rollout';
import { closeRequests } from '@epiphany/state';
import { guardWrites, knownWorkspaceThread, ModelPaths, storedState } from '@epiphany/thread-state';
import { attempt, realPath } from '@epiphany/workspace';
import { ConversationCache } from './conversation-cache.js';
import type { HookContext } from './hook-context.js';
import { type HostEvent, isFromUser, useOf } from './host-event.js';
import { isPlanTool, withHostPlan } from './host-plan.js';
import type { StopAnswer } from './host-finish.js';
import { closeConversation, openTurnOf, staleBeforeTurn, startRequest } from './host-turn.js';
import { digestOfRules, toldNotes, toldRules } from './told.js';

/** There is no way to say `allow`, which would skip the user's own permission prompt, or `ask`, which Codex fails on. */
export type HookOutput =
  { additionalContext: string } | { permissionDecision: 'deny'; permissionDecisionReason: string };

export type Handler = (context: HookContext) => Promise<HookOutput | { stop: StopAnswer } | undefined>;

/** Every event replays what follows the last whole state, so one is due sooner than on other threads. */
const WHOLE_STATE_AFTER = 1 / 4;
const MAX_MESSAGE_LENGTH = 100_000;
const CHECK_WORDS =
  /test|spec|lint|check|build|type|\b(tsc|vet|clippy|make|just|mypy|pyright|ruff|flake8|jest|mocha|ava|tox|nox|mvnw?|gradlew?|t)\b/;

/** Most events need not look at the code, and so do not pay for loading this. */
const loadShown = () => import('./shown.js');
const loadChecks = () => import('./host-checks.js');
const loadFinish = () => import('./host-finish.js');

const isEnforced = ({ invariants = [] }: State): boolean =>
  invariants.some(({ origin, check, protect }) => origin === 'user' && (check ?? protect));

/** Whether a check has ever run, so that a write may end its result. */
const hasEpochs = (home: Home): boolean => existsSync(home.path('epochs'));

const turnIdOf = (state: State, event: HostEvent): string =>
  openTurnOf(state, event.session_id) ?? event.turn_id ?? event.session_id;

const giveBlock: Handler = async (context) => {
  const { event, home, log } = context;
  const { state } = log.view;
  if (!state) return undefined;
  const block = await (await loadShown()).blockOf(context, state);
  if (!event.agent_id) toldRules(home, event.session_id).write(digestOfRules(state));
  return { additionalContext: block };
};

/** A subagent with a worktree of its own is also told the rules that only its parent's thread has. */
const startSubagent: Handler = async (context) => {
  const { home, root, where, log } = context;
  if (!log.view.state) return undefined;
  const invariants = [...(log.view.state.invariants ?? [])];
  for (const other of where.others(root)) {
    const path = knownWorkspaceThread(home, other)?.path;
    const rules = (path && (await storedState(path))?.state.invariants) || [];
    for (const { id, description, origin } of rules)
      if (origin === 'user' && !invariants.some((known) => known.id === id || known.description === description))
        invariants.push({ id, description, origin, status: 'assumed' });
  }
  return { additionalContext: await (await loadShown()).blockOf(context, { ...log.view.state, invariants }) };
};

const startConversation: Handler = (context) => {
  // A resumed conversation still holds the notes that it was shown.
  if (context.event.source !== 'resume') toldNotes(context.home, context.event.session_id).forget();
  return giveBlock(context);
};

const said = (turnId: string, kind: 'request' | 'answer', text: string | null | undefined): RolloutEntry[] =>
  text ? [{ type: 'host_message', payload: { turn_id: turnId, kind, text: clip(text, MAX_MESSAGE_LENGTH) } }] : [];

/** The prompts that Claude Code's timers will send. */
const wakeUps = (home: Home, { session_id }: HostEvent): ConversationCache<string[]> =>
  new ConversationCache(home, session_id, 'timers');

const takePrompt: Handler = async (context) => {
  const { event, home, root, log, projectId, where } = context;
  if (event.agent_id) return undefined;
  const isUsers = isFromUser(event, wakeUps(home, event).read());
  const request = { turnId: event.turn_id ?? randomUUID(), text: event.prompt ?? '', conversationId: event.session_id };
  where.prompted(root, isUsers ? request : undefined);
  if (isUsers) {
    await log.transact((view) => [
      ...bookkeeping(view, (before) => startRequest(before, request)),
      ...said(request.turnId, 'request', event.prompt),
    ]);
    attempt(() => log.rollout.path && new RecentThreads(home, projectId).touch(log.rollout.path));
  }
  const { state } = log.view;
  if (!state) return undefined;
  const turnId = isUsers ? request.turnId : turnIdOf(state, event);
  if (isEnforced(state)) await (await loadFinish()).beginTurn({ ...request, turnId, home, root }, state);
  return toldRules(home, event.session_id).read() === digestOfRules(state) ? undefined : giveBlock(context);
};

/** A turn that has come to another worktree goes on in its thread. The files that it finds there are not its doing. */
const following =
  (handler: Handler): Handler =>
  async (context) => {
    const { event, home, root, log, where } = context;
    if (!where.arrives(root)) return handler(context);
    const { request } = where;
    const conversationId = event.session_id;
    if (request)
      await log.transact((view) => bookkeeping(view, (before) => startRequest(before, { ...request, conversationId })));
    const { state } = log.view;
    if (state && isEnforced(state))
      await (await loadFinish()).beginTurn({ home, root, conversationId, turnId: turnIdOf(state, event) }, state);
    return handler(context);
  };

/** The same gate and ledger as in our own turns. An event is a process of its own, so nothing is remembered between two. */
const guardOf = ({ event, root, log }: HookContext): ReturnType<typeof guardWrites> =>
  guardWrites({
    log,
    root,
    name: new ModelPaths(root, realPath(event.cwd)).name,
    top: root,
    resolve: async (state) => (await loadShown()).resolved(root, state),
    turnId: (state) => turnIdOf(state, event),
    staleClaims: (shown) => staleBeforeTurn(shown, turnIdOf(shown, event)),
    // The host's model gets them with the result, and a hook has no other way to its user.
    warn: () => {},
  });

/** Most commands are no checks, and are not worth loading a parser for. */
function mayCheck({ invariants = [], ledger }: State, { command }: CommandRun): boolean {
  const known = [...invariants.map(({ check }) => check), ...(ledger?.checks ?? []).map((check) => check.command)];
  return CHECK_WORDS.test(command) || known.some((check) => check && command.includes(check.trim()));
}

const beforeTool: Handler = async (context) => {
  const use = useOf(context.event);
  const { refusal } = (await guardOf(context).gate.beforeTool?.(use)) ?? {};
  if (refusal) return { permissionDecision: 'deny', permissionDecisionReason: refusal };
  const { state } = context.log.view;
  if (use.effect?.type !== 'command' || !state) return undefined;
  const { run } = use.effect;
  if (hasEpochs(context.home)) await (await loadShown()).noteWrite(context.home, context.root, run);
  if (mayCheck(state, run)) await (await loadChecks()).beginChecks(context, state, run);
  return undefined;
};

const endRun: Handler = async (context) => {
  const [{ effect }, { state }] = [useOf(context.event), context.log.view];
  if (effect?.type === 'command' && state && mayCheck(state, effect.run))
    await (await loadChecks()).endChecks(context, effect.run);
  return undefined;
};

const afterTool: Handler = async (context) => {
  const { event, home, root, log, memory } = context;
  if (isPlanTool(event)) {
    // A subagent's list is for its own task.
    if (!event.agent_id) await log.transact((view) => bookkeeping(view, (state) => withHostPlan(state, event)));
    return undefined;
  }
  const use = useOf(event);
  if (use.effect?.type === 'edit' && hasEpochs(home)) await (await loadShown()).noteWrite(home, root);
  await endRun(context);
  const notes = (await guardOf(context).recorder.afterTool?.(use, { ok: true, result: { output: '' } })) ?? [];
  if (log.view.state?.graphs || memory.notes.length > 0 || existsSync(join(root, MAP_PATH)))
    notes.push(...(await (await import('./host-notes.js')).remindHost(context, use.effect)));
  return notes.length > 0 ? { additionalContext: notes.join('\n') } : undefined;
};

/** As at the end of any turn, a state record follows: it is what keeps the next event's reverse scan short. */
async function endHostTurn(log: ThreadLog, close: (state: State) => State): Promise<undefined> {
  await log.transact(
    (view) => {
      const closed = view.state && close(view.state);
      return closed ? [...bookkeeping(view, () => closed), log.stateEntry(closed, WHOLE_STATE_AFTER)] : [];
    },
    { durable: true },
  );
}

const stopAs =
  (status: Exclude<LedgerRequest['status'], 'open'>): Handler =>
  async ({ event, log }) => {
    await log.transact(({ state }) =>
      state ? said(turnIdOf(state, event), 'answer', event.last_assistant_message) : [],
    );
    return endHostTurn(log, (state) => {
      const closed = closeRequests(state, turnIdOf(state, event), status);
      // Those tasks still edit under it.
      return event.background_tasks?.length && state.intent ? { ...closed, intent: state.intent } : closed;
    });
  };

const finish: Handler = async (context) => {
  const { event, home, root, log } = context;
  if (event.session_crons?.length) wakeUps(home, event).write(event.session_crons.map(({ prompt }) => prompt ?? ''));
  const { state } = log.view;
  const turn = state && { home, root, conversationId: event.session_id, turnId: turnIdOf(state, event) };
  const mayHaveChanged =
    turn && (isEnforced(state) || state.ledger?.files?.some(({ turn_id }) => turn_id === turn.turnId));
  let stop: StopAnswer | undefined;
  try {
    if (mayHaveChanged)
      stop = await (await loadFinish()).finishTurn(turn, log.view.meta.id, event.stop_hook_active === true);
  } catch (error) {
    // Silence would pass for a turn that changed nothing.
    stop = { systemMessage: `Epiphany checked nothing: ${messageOf(error)}` };
  }
  if (!stop || !('decision' in stop)) await stopAs('answered')(context);
  return stop && { stop };
};

const endConversation: Handler = async ({ event, home, root, log }) => {
  if (log.view.state && isEnforced(log.view.state))
    (await loadFinish()).forgetTurn({ home, root, conversationId: event.session_id });
  for (const name of ['rules', 'notes', 'checks', 'where', 'timers'])
    new ConversationCache(home, event.session_id, name).forget();
  return endHostTurn(log, (state) => closeConversation(state, event.session_id, 'interrupted'));
};

export const handlers = new Map<string, Handler>([
  ['SessionStart', startConversation],
  ['SubagentStart', startSubagent],
  ['UserPromptSubmit', takePrompt],
  ['PreToolUse', following(beforeTool)],
  ['PostToolUse', following(afterTool)],
  ['PostToolUseFailure', endRun],
  ['Stop', following(finish)],
  ['Interrupt', stopAs('interrupted')],
  ['StopFailure', stopAs('failed')],
  ['SessionEnd', endConversation],
]);

/** Claude Code has no event for an interrupted turn, so the next prompt ends it. */
const leaveOldTurn: Handler = async ({ event, log }) => {
  const close = (state: State): State => closeConversation(state, event.session_id, 'interrupted', event.turn_id ?? '');
  if (!event.agent_id) await log.transact((view) => bookkeeping(view, close));
  return undefined;
};

/** For the other worktrees that the turn has been in. */
export const handlersElsewhere = new Map<string, Handler>([
  ['UserPromptSubmit', leaveOldTurn],
  ['Stop', finish],
  ['Interrupt', stopAs('interrupted')],
  ['StopFailure', stopAs('failed')],
  ['SessionEnd', endConversation],
]);
