import type { Evidence, EpiphanyThreadState as State } from '@epiphany/protocol';
import { passingChecks, whyNotPassing } from '../checks.js';
import { amend } from '../json.js';
import { byId } from '../records.js';
import type { Attempt } from './model-limits.js';
import type { Problems } from './problems.js';

/** The harness's checks among these that speak against a claim: any that fails now or, if none passes now, all. */
export function contraryEvidence(shown: State | undefined, cited: readonly string[] = []): Evidence[] {
  const passing = passingChecks(shown).filter(({ id }) => cited.includes(id));
  const others = (shown?.recent_evidence ?? []).filter(
    (found) => found.origin === 'harness' && cited.includes(found.id) && !passing.includes(found),
  );
  return passing.length > 0 ? others.filter(({ status, current }) => status === 'failed' && current) : others;
}

/**
 * Marks as `vouched` what the user has called verified or promoted with no passing check. Against a check that failed
 * or is out of date, that takes `overrule`. The mark goes with any later change of the status.
 */
export function settleClaims(
  { before, after, shown, pathOf }: Attempt,
  { byUser, overrule }: { byUser: boolean; overrule: boolean },
  problems: Problems,
): State {
  const passing = passingChecks(shown);
  const object = (id: string, list: string, contrary: Evidence[]): void => {
    if (overrule || contrary.length === 0) return;
    const why = contrary.map((found) => whyNotPassing(found.id, found)).join(' ');
    problems.add(pathOf(id, list, 'status'), `${why} To set it on your own word, overrule that`);
  };
  const [invariants, observations] = [byId(before.invariants), byId(before.observations)];
  return amend(after, {
    invariants: after.invariants?.map((now) => {
      const was = invariants.get(now.id);
      const settled = now.check ? amend(now, { proposed_check: undefined }) : now;
      if (was?.status === now.status) return settled;
      const isOwn = ({ origin, command }: Evidence): boolean => origin === 'harness' && command === now.check?.trim();
      const vouched = byUser && now.status === 'verified' && !passing.some(isOwn);
      if (vouched) object(now.id, 'invariants', shown?.recent_evidence?.filter(isOwn).slice(0, 1) ?? []);
      return amend(settled, { vouched: vouched || undefined });
    }),
    observations: after.observations?.map((now) => {
      if (observations.get(now.id)?.status === now.status) return now;
      if (!byUser || now.status !== 'promoted') return amend(now, { vouched: undefined });
      const contrary = contraryEvidence(shown, now.evidence_ids);
      object(now.id, 'observations', contrary);
      const isProved = contrary.length === 0 && passing.some(({ id }) => now.evidence_ids?.includes(id));
      return amend(now, { vouched: !isProved || undefined });
    }),
  });
}
