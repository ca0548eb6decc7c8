import { type EpiphanyThreadState as State, type LedgerFile, type RolloutEntry, someOf } from '@epiphany/protocol';
import { bookkeeping, type ThreadLog } from '@epiphany/rollout';
import { invariantsAt, type Naming, recordUncertain, recordWrites } from '@epiphany/state';

const MAX_NAMED = 10;

export type Changed = Pick<LedgerFile, 'path' | 'change'>;

/** A thread, as far as its ledger needs it. Each event of another agent's has only this much. */
export interface LedgerHost {
  readonly log: ThreadLog;
  /** How the model knows a path of the workspace. */
  name: Naming;
  /** A state with each ref where its code now is. */
  resolve(state: State): Promise<State>;
  warn(message: string): void;
}

export interface Writes {
  turnId: string;
  known: Changed[];
  /** What changed while `during` ran, by it or by someone else. */
  uncertain?: { during: string; files: Changed[] };
  /** A record that goes in the same append. */
  entry?: RolloutEntry;
  /** The thread's own model gets the notes, and so need not be told again. */
  seen?: boolean;
}

/** Puts changed files in the ledger. Returns what the model should hear with the tool's result. */
export async function noteWrites(
  host: LedgerHost,
  { turnId, known, uncertain, entry, seen }: Writes,
): Promise<string[]> {
  const { during = '', files: unsure = [] } = uncertain ?? {};
  let warnings: string[] = [];
  const state = await host.log.transact((view) => {
    const own = entry ? [entry] : [];
    if (known.length + unsure.length === 0 || !view.state) return own;
    const recorded = recordWrites(view.state, turnId, known, host.name);
    warnings = recorded.warnings;
    return [...own, ...bookkeeping(view, () => recordUncertain(recorded.state, turnId, during, unsure), { seen })];
  });
  for (const warning of warnings) host.warn(warning);

  const names = unsure.map(({ path }) => JSON.stringify(host.name(path)));
  const meanwhile =
    names.length > 0 ? [`Changed meanwhile, by a command or by the user: ${someOf(names, MAX_NAMED)}.`] : [];
  const invariants = state?.invariants?.filter(({ code_refs }) => code_refs);
  const shown =
    invariants?.length && known.length > 0 ? await host.resolve({ revision: 0, invariants }) : { revision: 0 };
  const reminders = invariantsAt(
    shown,
    known.map(({ path }) => path),
  )
    .slice(0, MAX_NAMED)
    .map(({ id, description }) => `Rule ${id} is about code that you changed: ${JSON.stringify(description)}`);
  return [...warnings, ...meanwhile, ...reminders];
}
