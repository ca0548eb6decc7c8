import type { CodeRef, EpiphanyThreadState, LedgerCheck } from '@epiphany/protocol';

export type Freshness = NonNullable<CodeRef['freshness']> | 'unanchored';

/** A ref that was written by hand has no fingerprint, so nothing is known of its code but that it is there. */
export const freshnessOfRef = ({ freshness = 'fresh', fingerprint }: CodeRef): Freshness =>
  freshness === 'fresh' && !fingerprint ? 'unanchored' : freshness;

/** A record is as fresh as the worst of its refs. */
export function freshnessOf({ code_refs: refs = [] }: { code_refs?: CodeRef[] }): Freshness {
  const all = new Set(refs.map(freshnessOfRef));
  return (['missing', 'stale', 'unanchored'] as const).find((freshness) => all.has(freshness)) ?? 'fresh';
}

export const isOutdated = ({ freshness }: { freshness: Freshness }): boolean =>
  freshness === 'stale' || freshness === 'missing';

export function lineRange(start: number | null | undefined, end: number | null | undefined): string {
  if (!start) return '';
  return end && end !== start ? `:${start}-${end}` : `:${start}`;
}

/** The latest run of a command, with its evidence while the state still holds that. */
export function latestRun(state: EpiphanyThreadState, command: string): (LedgerCheck & { id?: string }) | undefined {
  const evidence = state.recent_evidence?.find((entry) => entry.origin === 'harness' && entry.command === command);
  if (evidence?.exit_code !== undefined) return { ...evidence, command, exit_code: evidence.exit_code };
  return state.ledger?.checks?.find((check) => check.command === command);
}
