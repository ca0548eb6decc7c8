import type { Invariant, LedgerCheck } from './state.js';

/** `vouched` is the user's word, `outdated` a pass on other code, and `blocked` a check that could not run. */
export type Standing = Invariant['status'] | 'vouched' | 'outdated' | 'blocked';

/** An invariant with what the latest run of its own check, among a shown ledger's, says of it. */
export function withLatestRun(invariant: Invariant, checks: readonly LedgerCheck[]): Invariant {
  const { check, status } = invariant;
  const run = check ? checks.find(({ command }) => command === check.trim()) : undefined;
  if (run?.blocked) return { ...invariant, current: false, blocked: run.blocked };
  if (status === 'assumed' || (status === 'violated' && !run?.exit_code)) return invariant;
  return { ...invariant, current: run?.current === true && (run.exit_code === 0) === (status === 'verified') };
}

/** What every surface shows of a shown invariant. It is `verified` only if its own check passed on the code as it is. */
export function standingOf({ status, check, current, vouched, blocked }: Invariant): Standing {
  if (status === 'violated') return status;
  if (status === 'verified' && vouched) return 'vouched';
  if (blocked) return 'blocked';
  if (status === 'assumed' || !check) return 'assumed';
  return current ? 'verified' : 'outdated';
}
