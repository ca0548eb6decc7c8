import { isDeepStrictEqual } from 'node:util';
import type { Session } from '@epiphany/core';
import type { AgentTask, Invariant, EpiphanyThreadState as State } from '@epiphany/protocol';
import { ruleChecks } from '@epiphany/state';
import type { Thread } from '@epiphany/thread-state';
import { redirected } from '../copy/ignored.js';
import type { Objection } from './conflicts.js';

const OUTPUT_LENGTH = 6000;

const rulesOf = (state: State | undefined): Invariant[] =>
  state?.invariants?.filter(({ origin }) => origin === 'user') ?? [];

/** Gives the worker the parent's rules as they are now: the user may have pinned one since it started. */
async function passRulesOn(rules: Invariant[], worker: Session): Promise<void> {
  const terms = (list: Invariant[]): unknown => list.map(({ id, description, check }) => [id, description, check]);
  if (isDeepStrictEqual(terms(rules), terms(rulesOf(worker.view.state)))) return;
  const isOwn = ({ id, origin }: Invariant): boolean => origin !== 'user' && !rules.some((rule) => rule.id === id);
  await worker.state.apply(
    (state) => ({ ...state, invariants: [...rules, ...(state.invariants?.filter(isOwn) ?? [])] }),
    { origin: 'harness' },
  );
}

/** Runs the checks of the user's rules in the worker's copy, until one fails. One that has passed on this content is not run again. */
export async function runRuleChecks(
  parent: Thread,
  worker: Session,
  signal: AbortSignal,
): Promise<{ checks: NonNullable<AgentTask['checks']>; failure?: Objection }> {
  // A check that names the workspace by its path must test the copy.
  const sides = { from: parent.workspace.top, to: worker.workspace.top };
  const inCopy = (rule: Invariant): Invariant =>
    rule.check ? { ...rule, check: redirected(rule.check, sides) } : rule;
  await passRulesOn(rulesOf(parent.view.state).map(inCopy), worker);
  const checks: NonNullable<AgentTask['checks']> = [];
  for (const [command, [rule]] of ruleChecks(parent.view.state)) {
    if (!rule) continue;
    signal.throwIfAborted();
    const earlier = (await worker.state.read())?.recent_evidence?.find(
      (found) => found.origin === 'harness' && found.command === command,
    );
    const evidence =
      earlier?.current && earlier.exit_code === 0 ? earlier : await worker.check({ invariantId: rule.id }, signal);
    checks.push({ command, exit_code: evidence.exit_code ?? 1 });
    if (evidence.exit_code === 0) continue;
    if (evidence.status === 'partial')
      return {
        checks,
        failure: { summary: `\`${command}\` could not run. ${evidence.summary}`, detail: '', isFinal: true },
      };
    const output = (evidence.output_digest && worker.blobs.get(evidence.output_digest)?.toString()) ?? '';
    const summary = `Merged with the workspace, it fails \`${command}\` (exit ${evidence.exit_code}).`;
    return {
      checks,
      failure: {
        summary,
        detail: `That checks the rule ${JSON.stringify(rule.description)}.\n${output.slice(-OUTPUT_LENGTH).toWellFormed()}`,
      },
    };
  }
  return { checks };
}
