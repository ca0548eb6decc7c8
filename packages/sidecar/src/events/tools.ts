import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { MAP_PATH } from '@epiphany/code-intel';
import type { CommandRun, EpiphanyThreadState as State } from '@epiphany/protocol';
import { bookkeeping, type Home } from '@epiphany/rollout';
import { guardWrites, ModelPaths } from '@epiphany/thread-state';
import { realPath } from '@epiphany/workspace';
import type { HookContext } from '../hook-context.js';
import { useOf } from '../host-event.js';
import { isPlanTool, withHostPlan } from '../host-plan.js';
import { staleBeforeTurn } from '../host-turn.js';
import { type Handler, loadChecks, loadShown, turnIdOf } from './handler.js';

const CHECK_WORDS =
  /test|spec|lint|check|build|type|\b(tsc|vet|clippy|make|just|mypy|pyright|ruff|flake8|jest|mocha|ava|tox|nox|mvnw?|gradlew?|t)\b/;

/** Whether a check has ever run, so that a write may end its result. */
const hasEpochs = (home: Home): boolean => existsSync(home.path('epochs'));

/** The same gate and ledger as in our own turns. An event is a process of its own, so nothing is remembered between two. */
const guardOf = ({ event, home, root, log }: HookContext): ReturnType<typeof guardWrites> =>
  guardWrites({
    log,
    root,
    name: new ModelPaths(root, realPath(event.cwd)).name,
    top: root,
    resolve: async (state) => (await loadShown()).workspaceOf(home, root).anchors.resolve(state),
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

export const beforeTool: Handler = async (context) => {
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

export const endRun: Handler = async (context) => {
  const [{ effect }, { state }] = [useOf(context.event), context.log.view];
  if (effect?.type === 'command' && state && mayCheck(state, effect.run))
    await (await loadChecks()).endChecks(context, effect.run);
  return undefined;
};

export const afterTool: Handler = async (context) => {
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
    notes.push(...(await (await import('../host-notes.js')).remindHost(context, use.effect)));
  return notes.length > 0 ? { additionalContext: notes.join('\n') } : undefined;
};
