import {
  type Evidence,
  type Invariant,
  type LedgerCheck,
  type EpiphanyThreadState as State,
  withLatestRun,
} from '@epiphany/protocol';
import { boundRecords, keepBest, worthOfCommands } from './bounds.js';
import { failureWarnings, withoutOwnWarning, withWarning } from './churn.js';
import { amend, amendAt } from './json.js';
import { quote } from './patch/problems.js';
import { isTestPath } from './paths.js';
import { freeId, kindsById } from './records.js';

const MAX_LEDGER_CHECKS = 50;
const MIN_OTHER_CHECKS = 20;
const MAX_CHANGED_FILES = 30;

/** A command that the harness ran. */
export interface CheckRun {
  /** The id that its evidence gets, if no record has it. */
  id: string;
  command: string;
  exitCode: number;
  summary: string;
  outputDigest: string;
  /** Of the content that it ran on. Undefined if that changed under it: a pass then proves nothing. */
  workspaceDigest: string | undefined;
  /** What the sandbox kept from it. */
  blocked?: string | undefined;
  /** It wrote ignored files. */
  builds?: boolean | undefined;
  /** It ran within a longer command. */
  embedded?: boolean | undefined;
}

/** The commands that check the user's rules, each with its rules. */
export function ruleChecks(state: State | undefined): Map<string, Invariant[]> {
  const checks = new Map<string, Invariant[]>();
  for (const rule of state?.invariants ?? []) {
    const command = rule.origin === 'user' && rule.check?.trim();
    if (command) checks.set(command, [...(checks.get(command) ?? []), rule]);
  }
  return checks;
}

/** The latest run of each check, by its command. */
export const latestRuns = ({ ledger }: State): Map<string, LedgerCheck> =>
  new Map(ledger?.checks?.map((run) => [run.command, run]));

/** The harness's evidence that passed on the code as it is now, unless the same command has failed since. */
export function passingChecks(shown: State | undefined): Evidence[] {
  const failedSince = new Set<string | undefined>();
  return (shown?.recent_evidence ?? []).filter(({ origin, command, exit_code, status, current }) => {
    if (origin !== 'harness') return false;
    if (exit_code !== 0 && current) failedSince.add(command);
    return exit_code === 0 && status === 'ok' && current === true && !failedSince.has(command);
  });
}

export function whyNotPassing(id: string, evidence: Evidence | undefined): string {
  if (!evidence) return `Evidence ${quote(id)} does not exist.`;
  if (evidence.origin !== 'harness')
    return `Evidence ${quote(id)} was not recorded by the harness. Run a check instead.`;
  const name = `The check ${quote(evidence.command ?? '')} (${id})`;
  if (evidence.blocked) return `${name} could not run: ${evidence.blocked}.`;
  if (evidence.exit_code !== 0 || evidence.status !== 'ok') return `${name} failed.`;
  if (!evidence.current) return `${name} is no longer current: the code has changed since. Run it again.`;
  return `${name} passed, but has failed since.`;
}

/** Tests come first, since a pass means less when the thread has edited the tests. */
function changedFiles(state: State): string[] {
  const paths = state.ledger?.files?.map(({ path }) => path).reverse() ?? [];
  return [...paths.filter(isTestPath), ...paths.filter((path) => !isTestPath(path))].slice(0, MAX_CHANGED_FILES);
}

function withLedgerCheck(state: State, check: LedgerCheck): State {
  const others = state.ledger?.checks?.filter(({ command }) => command !== check.command).reverse() ?? [];
  const worthOf = worthOfCommands(state);
  // A rule is shown by its check's entry, so those stay however many there are.
  const rules = ruleChecks(state);
  const loose = others.filter(({ command }) => !rules.has(command));
  const room = Math.max(MAX_LEDGER_CHECKS - 1 - (others.length - loose.length), MIN_OTHER_CHECKS);
  const kept = new Set(keepBest(loose, room, (other) => worthOf(other.command) || Number(other.exit_code !== 0)));
  const staying = others.filter((other) => kept.has(other) || rules.has(other.command));
  return amendAt(state, ['ledger', 'checks'], [...staying.reverse(), check]);
}

function statusAfter(
  status: Invariant['status'],
  { exitCode, blocked, workspaceDigest }: CheckRun,
): Invariant['status'] {
  if (blocked) return status === 'verified' ? 'assumed' : status;
  if (exitCode !== 0) return 'violated';
  return workspaceDigest === undefined ? 'assumed' : 'verified';
}

/** Records a check as evidence and in the ledger, and settles every invariant that it is the check of. */
export function recordCheck(state: State, run: CheckRun): { state: State; evidence: Evidence; warnings: string[] } {
  const { blocked } = run;
  const passed = run.exitCode === 0;
  const command = run.command.trim();
  const result = {
    command,
    exit_code: run.exitCode,
    workspace_digest: run.workspaceDigest ?? 'none',
    ...(blocked && { blocked }),
  };
  const files = changedFiles(state);
  const evidence: Evidence = {
    id: freeId(run.id, kindsById(state)),
    origin: 'harness',
    kind: 'check',
    status: passed ? 'ok' : blocked ? 'partial' : 'failed',
    summary: run.summary || `Exited with ${run.exitCode}`,
    ...result,
    output_digest: run.outputDigest,
    ...(files.length > 0 && { changed_files: files }),
  };
  const settled = amend(state, {
    recent_evidence: [evidence, ...(state.recent_evidence ?? [])],
    invariants: state.invariants?.map((invariant) =>
      invariant.check?.trim() === command
        ? amend(invariant, { status: statusAfter(invariant.status, run), vouched: undefined })
        : invariant,
    ),
  });
  const earlier = state.ledger?.checks?.find((check) => check.command === command);
  const failures = passed || blocked ? 0 : (earlier?.failures ?? 0) + 1;
  const entry = {
    ...result,
    ...(failures > 0 && { failures }),
    ...(run.embedded && !passed && { embedded: true }),
    ...((run.builds || earlier?.builds) && { builds: true }),
  };
  const recorded = boundRecords(withLedgerCheck(settled, entry));
  const warnings = failureWarnings(command, failures);
  return { state: passed ? withoutOwnWarning(recorded) : withWarning(recorded, warnings), evidence, warnings };
}

/** Whether anything in the state depends on the workspace's digest. */
export function hasChecks(state: State): boolean {
  return Boolean(state.ledger?.checks?.length || state.recent_evidence?.some((found) => found.workspace_digest));
}

/** Evidence that names no content is neither current nor outdated. */
export const withCurrent = <T extends Evidence | LedgerCheck>(check: T, workspaceDigest: string | undefined): T =>
  check.workspace_digest === undefined ? check : { ...check, current: check.workspace_digest === workspaceDigest };

const lastMarked = new WeakMap<State, { digest: string | undefined; marked: State }>();

/** Derives `current`, of checks and invariants. The same state and digest give the same object. With no digest, none is current. */
export function markCurrent(state: State, workspaceDigest: string | undefined): State {
  const last = lastMarked.get(state);
  if (last && last.digest === workspaceDigest) return last.marked;
  const mark = <T extends Evidence | LedgerCheck>(check: T): T => withCurrent(check, workspaceDigest);
  const checks = state.ledger?.checks?.map(mark);
  const withEvidence = amend(state, {
    recent_evidence: state.recent_evidence?.map(mark),
    invariants: state.invariants?.map((invariant) => withLatestRun(invariant, checks ?? [])),
  });
  const marked = amendAt(withEvidence, ['ledger', 'checks'], checks);
  lastMarked.set(state, { digest: workspaceDigest, marked });
  return marked;
}
