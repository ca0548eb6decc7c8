import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { type EpiphanyThreadState as State, type LedgerRequest, messageOf } from '@epiphany/protocol';
import { bookkeeping, type Home, type ThreadLog } from '@epiphany/rollout';
import { closeRequests } from '@epiphany/state';
import { guardWrites, ModelPaths } from '@epiphany/thread-state';
import { realPath } from '@epiphany/workspace';
import { type HostEvent, useOf } from './host-event.js';
import type { StopAnswer } from './host-finish.js';
import { closeConversation, openTurnOf, staleBeforeTurn, startRequest } from './host-turn.js';
import { ToldRules } from './told-rules.js';

interface HookContext {
  event: HostEvent;
  home: Home;
  root: string;
  /** The workspace thread's. */
  log: ThreadLog;
}

/** There is no way to say `allow`, which would skip the user's own permission prompt, or `ask`, which Codex fails on. */
export type HookOutput =
  { additionalContext: string } | { permissionDecision: 'deny'; permissionDecisionReason: string };

type Handler = (context: HookContext) => Promise<HookOutput | { stop: StopAnswer } | undefined>;

/** Every event replays what follows the last whole state, so one is due sooner than on other threads. */
const WHOLE_STATE_AFTER = 1 / 4;

/** Most events need not look at the code, and so do not pay for loading this. */
const loadShown = () => import('./shown.js');
const loadFinish = () => import('./host-finish.js');

const isEnforced = ({ invariants = [] }: State): boolean =>
  invariants.some(({ origin, check, protect }) => origin === 'user' && (check ?? protect));

/** Whether a check has ever run, so that a write may end its result. */
const hasEpochs = (home: Home): boolean => existsSync(home.path('epochs'));

const turnIdOf = (state: State, event: HostEvent): string =>
  openTurnOf(state, event.session_id) ?? event.turn_id ?? event.session_id;

const giveBlock: Handler = async ({ event, home, root, log }) => {
  const { state } = log.view;
  if (!state) return undefined;
  const block = await (await loadShown()).blockOf(home, root, state, event.session_id);
  new ToldRules(home, event.session_id).remember(state);
  return { additionalContext: block };
};

const takePrompt: Handler = async (context) => {
  const { event, home, log } = context;
  // What an agent asks of its subagent is no request of the user's.
  if (event.agent_id) return undefined;
  const request = { turnId: event.turn_id ?? randomUUID(), text: event.prompt ?? '', conversationId: event.session_id };
  const state = await log.transact((view) => bookkeeping(view, (before) => startRequest(before, request)));
  if (state && isEnforced(state)) await (await loadFinish()).beginTurn({ ...request, home, root: context.root }, state);
  return state && !new ToldRules(home, event.session_id).match(state) ? giveBlock(context) : undefined;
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

const gateEdit: Handler = async (context) => {
  const use = useOf(context.event);
  const { refusal } = (await guardOf(context).gate.beforeTool?.(use)) ?? {};
  if (!refusal && use.effect?.type === 'command' && hasEpochs(context.home))
    await (await loadShown()).noteWrite(context.home, context.root, use.effect.run);
  return refusal ? { permissionDecision: 'deny', permissionDecisionReason: refusal } : undefined;
};

const recordEdit: Handler = async (context) => {
  const use = useOf(context.event);
  if (use.effect?.type === 'edit' && hasEpochs(context.home))
    await (await loadShown()).noteWrite(context.home, context.root);
  const notes = await guardOf(context).recorder.afterTool?.(use, { ok: true, result: { output: '' } });
  return notes?.length ? { additionalContext: notes.join('\n') } : undefined;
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
  ({ event, log }) =>
    endHostTurn(log, (state) => closeRequests(state, turnIdOf(state, event), status));

const finish: Handler = async (context) => {
  const { event, home, root, log } = context;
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

const endConversation: Handler = async ({ event, home, log }) => {
  if (log.view.state && isEnforced(log.view.state)) (await loadFinish()).forgetTurn(home, event.session_id);
  new ToldRules(home, event.session_id).forget();
  return endHostTurn(log, (state) => closeConversation(state, event.session_id, 'interrupted'));
};

export const handlers = new Map<string, Handler>([
  ['SessionStart', giveBlock],
  ['UserPromptSubmit', takePrompt],
  ['PreToolUse', gateEdit],
  ['PostToolUse', recordEdit],
  ['Stop', finish],
  ['Interrupt', stopAs('interrupted')],
  ['StopFailure', stopAs('failed')],
  ['SessionEnd', endConversation],
]);
