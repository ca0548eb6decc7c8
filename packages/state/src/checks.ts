import type { Evidence, Invariant, LedgerCheck, EpiphanyThreadState as State } from '@epiphany/protocol';
import { boundRecords, keepBest, worthOfCommands } from './bounds.js';
import { failureWarnings, withoutOwnWarning, withWarning } from './churn.js';
import { amend, amendAt } from './json.js';
import { isTestPath } from './paths.js';
import { freeId, kindsById } from './records.js';

const MAX_LEDGER_CHECKS = 50;
const MAX_CHANGED_FILES = 30;

/** A command that the harness ran. */
export interface CheckRun {
  /** The id that its evidence gets, if no record has it. */
  id: string;
  command: string;
  exitCode: number;
  summary: string;
  outputDigest: string;
  /** Of the workspace content that it ran on. */
  workspaceDigest: string;
  /** An invariant that it was run for. One with a `check` heeds only that command. */
  invariantId?: string;
}

export function invariantsCheckedBy(state: State, command: string): Invariant[] {
  return state.invariants?.filter(({ check }) => check?.trim() === command.trim()) ?? [];
}

/** The harness's evidence that passed on the code as it is now, unless the same command has failed since. */
export function passingChecks(shown: State | undefined): Evidence[] {
  const failedSince = new Set<string | undefined>();
  return (shown?.recent_evidence ?? []).filter(({ origin, command, exit_code, status, current }) => {
    if (origin !== 'harness') return false;
    if (exit_code !== 0 && current) failedSince.add(command);
    return exit_code === 0 && status === 'ok' && current === true && !failedSince.has(command);
  });
}

/** Tests come first, since a pass means less when the thread has edited the tests. */
function changedFiles(state: State): string[] {
  const paths = state.ledger?.files?.map(({ path }) => path).reverse() ?? [];
  return [...paths.filter(isTestPath), ...paths.filter((path) => !isTestPath(path))].slice(0, MAX_CHANGED_FILES);
}

function withLedgerCheck(state: State, check: LedgerCheck): State {
  const others = state.ledger?.checks?.filter(({ command }) => command !== check.command).reverse() ?? [];
  const worthOf = worthOfCommands(state);
  const kept = keepBest(
    others,
    MAX_LEDGER_CHECKS - 1,
    (other) => worthOf(other.command) || Number(other.exit_code !== 0),
  );
  return amendAt(state, ['ledger', 'checks'], [...kept.reverse(), check]);
}

/** Records a check as evidence and in the ledger, and settles every invariant that it is the check of. */
export function recordCheck(state: State, run: CheckRun): { state: State; evidence: Evidence; warnings: string[] } {
  const passed = run.exitCode === 0;
  const command = run.command.trim();
  const result = { command, exit_code: run.exitCode, workspace_digest: run.workspaceDigest };
  const files = changedFiles(state);
  const evidence: Evidence = {
    id: freeId(run.id, kindsById(state)),
    origin: 'harness',
    kind: 'check',
    status: passed ? 'ok' : 'failed',
    summary: run.summary || `Exited with ${run.exitCode}`,
    ...result,
    output_digest: run.outputDigest,
    ...(files.length > 0 && { changed_files: files }),
  };
  const settled = amend(state, {
    recent_evidence: [evidence, ...(state.recent_evidence ?? [])],
    invariants: state.invariants?.map((invariant) => {
      const checked = invariant.check ? invariant.check.trim() === command : invariant.id === run.invariantId;
      return checked ? amend(invariant, { status: passed ? 'verified' : 'violated' }) : invariant;
    }),
  });
  const earlier = state.ledger?.checks?.find((check) => check.command === command)?.failures ?? 0;
  const failures = passed ? 0 : earlier + 1;
  const recorded = boundRecords(withLedgerCheck(settled, passed ? result : { ...result, failures }));
  const warnings = failureWarnings(command, failures);
  return { state: passed ? withoutOwnWarning(recorded) : withWarning(recorded, warnings), evidence, warnings };
}

/** Whether anything in the state depends on the workspace's digest. */
export function hasChecks(state: State): boolean {
  return Boolean(state.ledger?.checks?.length || state.recent_evidence?.some((found) => found.workspace_digest));
}

const lastMarked = new WeakMap<State, { digest: string | undefined; marked: State }>();

/** Derives each check's `current`. The same state and digest give the same object. With no digest, none is current. */
export function markCurrent(state: State, workspaceDigest: string | undefined): State {
  const last = lastMarked.get(state);
  if (last && last.digest === workspaceDigest) return last.marked;
  const mark = <T extends Evidence | LedgerCheck>(check: T): T =>
    check.workspace_digest === undefined ? check : { ...check, current: check.workspace_digest === workspaceDigest };
  const withEvidence = amend(state, { recent_evidence: state.recent_evidence?.map(mark) });
  const marked = amendAt(withEvidence, ['ledger', 'checks'], state.ledger?.checks?.map(mark));
  lastMarked.set(state, { digest: workspaceDigest, marked });
  return marked;
}
