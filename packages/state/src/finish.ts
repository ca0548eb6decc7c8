import {
  type EpiphanyThreadState as State,
  type Finish,
  type FinishCheck,
  flatLine,
  type Invariant,
  someOf,
} from '@epiphany/protocol';
import { latestRuns, ruleChecks } from './checks.js';
import { isTestPath } from './paths.js';

const MAX_FILES = 50;
const MAX_NAMED = 3;
const MAX_WORDS = 80;
/** Such a folder is named as a whole. */
const DEPENDENCIES = /^(.*?\/)??(node_modules|\.?venv)\//;

export interface TurnFacts {
  /** What the turn changed. */
  files: readonly string[];
  /** Commands may have changed more than that. */
  isPartial?: boolean;
  /** The commands that ran as checks in it. */
  ran: ReadonlySet<string>;
  /** Those known to have failed on the code that it began with. */
  failedBefore: ReadonlySet<string>;
  /** Those known to have passed on it, and those known to have been unable to run. */
  passedBefore: ReadonlySet<string>;
  blockedBefore: ReadonlySet<string>;
  /** Those that run all the tests. */
  whole: ReadonlySet<string>;
  /** Of `files`, those that decide what the checks run. */
  setUp: readonly string[];
  /** Why a check was not even started, by command. */
  refused: ReadonlyMap<string, string>;
  /** The rules that were violated when it began. */
  violatedBefore: ReadonlySet<string>;
  /** The rules whose protected files it changed. */
  trespassed: readonly Invariant[];
}

/** Whether it is the turn's own doing that a check cannot run, as when it has removed the runner. */
function hasDisabled(
  { files, setUp, passedBefore, blockedBefore }: TurnFacts,
  command: string,
  cause: string,
): boolean {
  if (blockedBefore.has(command)) return false;
  if (passedBefore.has(command)) return true;
  const named = new Set(cause.split(/[\s:/'‘’]+/));
  const isImplied = (path: string): boolean => DEPENDENCIES.test(path) || named.has(path.replace(/.*\//, '') || '/');
  return cause.startsWith('a program is missing') && (setUp.length > 0 || files.some(isImplied));
}

/** The rules' checks, and the others that the turn ran. */
export function finishChecks(shown: State, facts: TurnFacts): FinishCheck[] {
  const { ran, failedBefore, refused } = facts;
  const rules = ruleChecks(shown);
  const runs = latestRuns(shown);
  const checks = [...new Set([...rules.keys(), ...ran])].flatMap((command): FinishCheck | [] => {
    const run = runs.get(command);
    const check = { command, ruleIds: rules.get(command)?.map(({ id }) => id) ?? [] };
    const cause = run?.current ? run.blocked : (refused.get(command) ?? (ran.has(command) && run?.blocked));
    if (cause && run?.current && hasDisabled(facts, command, cause)) return { ...check, result: 'failed', cause };
    if (cause) return { ...check, result: 'blocked', cause };
    if (!run || !(run.current || ran.has(command))) return rules.has(command) ? { ...check, result: 'skipped' } : [];
    // A failure under which files changed may have changed them itself, and would then never be current.
    if (run.exit_code !== 0 && (run.current || run.workspace_digest === 'none'))
      return { ...check, result: 'failed', failedBefore: failedBefore.has(command) || undefined };
    return { ...check, result: run.current ? 'passed' : 'outdated' };
  });
  // An earlier, narrower run is no news once the whole command has passed.
  const isOvertaken = ({ command, result, ruleIds }: FinishCheck): boolean =>
    result === 'outdated' &&
    ruleIds.length === 0 &&
    checks.some((whole) => whole.result === 'passed' && command.startsWith(`${whole.command} `));
  return checks.filter((check) => !isOvertaken(check));
}

const words = (text: string, length = MAX_WORDS): string => flatLine(text, length);

const sentence = (head: string, names: readonly string[]): string[] =>
  names.length > 0 ? [`${head}: ${someOf(names, MAX_NAMED)}.`] : [];

/** What the harness says at the end of a turn that changed files. Bad news comes before good. */
export function finishOf(shown: State, facts: TurnFacts): Finish {
  const checks = finishChecks(shown, facts);
  const runs = latestRuns(shown);
  const failed = checks.filter(({ result }) => result === 'failed');
  const newlyFailed = new Set(failed.flatMap(({ ruleIds, failedBefore }) => (failedBefore ? [] : ruleIds)));
  const broken = (shown.invariants ?? []).filter(
    ({ id, origin, status, check }) =>
      newlyFailed.has(id) ||
      facts.trespassed.some((rule) => rule.id === id) ||
      (origin === 'user' && !check && status === 'violated' && !facts.violatedBefore.has(id)),
  );
  const named = (result: FinishCheck['result']): string[] =>
    checks
      .filter((check) => check.result === result)
      .map(({ command, failedBefore, cause }) => {
        const isOld = result === 'outdated' && runs.get(command)?.exit_code !== 0 && 'it failed';
        const note = (cause && words(cause, 200)) || (failedBefore && 'as it did before this turn') || isOld;
        return `\`${words(command)}\`${note ? ` (${note})` : ''}`;
      });
  const files = [...new Set(facts.files.map((path) => DEPENDENCIES.exec(path)?.[0] ?? path))];
  const tests = files.filter(isTestPath);
  const setUp = facts.setUp.filter((path) => !isTestPath(path));
  const passed = named('passed');
  const isChecked = passed.length > 0 || failed.length > 0;
  const isProven = checks.some(
    ({ result, ruleIds, command }) => result === 'passed' && (ruleIds.length > 0 || facts.whole.has(command)),
  );
  const shownPaths = (paths: readonly string[]): string[] => paths.map((path) => words(path));
  const text = [
    `Changed ${someOf(shownPaths(files), MAX_NAMED)}.`,
    ...sentence('Failed', named('failed')),
    ...sentence(
      broken.length > 1 ? 'Broken rules' : 'Broken rule',
      broken.map(({ description }) => `"${words(description)}"`),
    ),
    ...sentence('Could not run', named('blocked')),
    ...sentence('Not run', named('skipped')),
    ...sentence('Out of date', named('outdated')),
    ...sentence('Passed on this code', passed),
    ...(isChecked ? [] : ['Nothing was checked on this code.']),
    ...(isChecked && !isProven && failed.length === 0 ? ['That is not a run of all the tests.'] : []),
    ...sentence('Tests were edited', shownPaths(tests)),
    ...sentence('What the checks run was edited', shownPaths(setUp)),
    ...(isChecked && !facts.isPartial && tests.length + setUp.length === 0 ? ['No test was edited.'] : []),
  ].join(' ');
  const isOpen = facts.setUp.length > 0 || checks.some(({ result }) => result !== 'passed');
  return {
    text,
    verdict: failed.length + broken.length > 0 ? 'failed' : isProven && !isOpen ? 'passed' : 'unchecked',
    files: files.slice(0, MAX_FILES),
    fileCount: files.length,
    editedTests: tests.slice(0, MAX_FILES),
    ...(facts.setUp.length > 0 && { editedSetUp: facts.setUp.slice(0, MAX_FILES) }),
    checks,
    brokenRuleIds: broken.map(({ id }) => id),
  };
}
