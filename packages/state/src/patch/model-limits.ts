import type { EpiphanyThreadState as State } from '@epiphany/protocol';
import { passingChecks } from '../checks.js';
import { sameJson } from '../json.js';
import { byId } from '../records.js';
import { type Problems, quote } from './problems.js';

export interface Attempt {
  before: State;
  after: State;
  shown: State | undefined;
  /** Where the patch wrote or removed this record, or else the list that it cleared. */
  pathOf: (id: string, list: string, field?: string) => string;
}

function guardUserRules({ before, after, pathOf }: Attempt, problems: Problems): void {
  const invariants = byId(after.invariants);
  for (const rule of before.invariants ?? []) {
    if (rule.origin !== 'user') continue;
    const now = invariants.get(rule.id);
    const refuse = (action: string, field?: string): void =>
      problems.add(
        pathOf(rule.id, 'invariants', field),
        `${quote(rule.id)} is the user's invariant; only the user can ${action}`,
      );
    if (!now) refuse('remove it');
    for (const field of ['description', 'check', 'protect'] as const) {
      if (now && !sameJson(now[field], rule[field]))
        refuse(
          `change its ${field}${field === 'check' && !rule.check ? '; suggest one in proposed_check' : ''}`,
          field,
        );
    }
  }
}

function guardScope({ before, after, pathOf }: Attempt, problems: Problems): void {
  const invariants = byId(before.invariants);
  for (const { id, scope } of after.invariants ?? []) {
    if (scope === invariants.get(id)?.scope) continue;
    problems.add(
      pathOf(id, 'invariants', 'scope'),
      "only the user pins a rule; quote them with epiphany_remember's rule",
    );
  }
}

function guardHarnessEvidence({ before, after, pathOf }: Attempt, problems: Problems): void {
  const evidence = byId(after.recent_evidence);
  for (const found of before.recent_evidence ?? []) {
    if (found.origin !== 'harness' || sameJson(found, evidence.get(found.id))) continue;
    const message = `${quote(found.id)} is the harness's evidence and cannot be altered or removed; run the check again instead`;
    problems.add(pathOf(found.id, 'recent_evidence'), message);
  }
}

function demandEvidence({ before, after, shown, pathOf }: Attempt, problems: Problems): void {
  const passing = passingChecks(shown);
  const invariants = byId(before.invariants);
  for (const { id, status, check, origin } of after.invariants ?? []) {
    const was = invariants.get(id);
    if (was?.status === status) continue;
    const refuse = (message: string): void => problems.add(pathOf(id, 'invariants', 'status'), message);
    const passes = passing.some(({ command }) => command === check?.trim());
    const run = `run ${quote(check ?? '')} with epiphany_check`;
    if (status === 'verified' && !check) {
      const field = origin === 'user' ? 'suggest one in proposed_check' : 'give it one';
      refuse(`only an invariant's own check verifies it, and it has none; ${field}`);
    } else if (status === 'verified' && !passes) {
      refuse(`verified needs current passing evidence of its own check; ${run}`);
    } else if (was?.status === 'violated' && !passes && check === was.check && (origin === 'user' || check)) {
      refuse(
        `it stays violated until ${check ? `its check passes; mend the code, and ${run}` : 'the user says otherwise'}`,
      );
    }
  }
  const observations = byId(before.observations);
  for (const { id, status, evidence_ids: cited } of after.observations ?? []) {
    if (status !== 'promoted' || observations.get(id)?.status === 'promoted') continue;
    if (passing.some((evidence) => cited?.includes(evidence.id))) continue;
    const message = 'promoted needs current passing evidence of the harness; run epiphany_check, then epiphany_promote';
    problems.add(pathOf(id, 'observations', 'status'), message);
  }
}

/** What the model may not do. It compares the outcome with the start, so it does not matter how a patch got there. */
export function checkModelLimits(attempt: Attempt, problems: Problems): void {
  if (!sameJson(attempt.before.mode, attempt.after.mode)) {
    problems.add('mode', 'only the user can change the mode; leave it out');
  }
  guardUserRules(attempt, problems);
  guardScope(attempt, problems);
  guardHarnessEvidence(attempt, problems);
  demandEvidence(attempt, problems);
}
