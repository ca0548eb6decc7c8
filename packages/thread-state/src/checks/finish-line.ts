import { resolve } from 'node:path';
import { failedChecksFragment } from '@epiphany/context';
import type { EpiphanyThreadState as State, Finish, Fragment } from '@epiphany/protocol';
import { finishChecks, finishOf, latestRuns, ruleChecks, type TurnFacts } from '@epiphany/state';
import type { Thread } from '../thread.js';
import { startOf } from './naming.js';
import { Protection } from './protection.js';
import { knownResults, type Result } from './results.js';
import { runsAllTests } from './runners.js';
import { editedSetUp, type Versions } from './set-up.js';

const MAX_OBJECTIONS = 2;

/** What a turn has to remember for its finish. It is plain data, since each event of a host's is a new process. */
export interface TurnMemory {
  /** The evidence that there was when it began. */
  lastEvidenceId: string | undefined;
  failedBefore: string[];
  /** What any thread has found of the rules' checks on the code that it began with. */
  known?: Result[];
  violatedBefore: string[];
  objections: number;
}

/** Runs one rule's check. Resolves with why it was not started, if it was not. */
export type RunCheck = (invariantId: string, options: { isRepeat: boolean }) => Promise<string | undefined>;

const failures = ({ ledger }: State): string[] =>
  ledger?.checks?.flatMap(({ command, exit_code, current, blocked }) =>
    exit_code !== 0 && current && !blocked ? command : [],
  ) ?? [];

/** `show` compares a state with the files, which is needed only if a check has failed. */
export async function memoryAtStart(state: State, show: (state: State) => Promise<State>): Promise<TurnMemory> {
  const hasFailed = state.ledger?.checks?.some(({ exit_code }) => exit_code !== 0);
  return {
    lastEvidenceId: state.recent_evidence?.find(({ origin }) => origin === 'harness')?.id,
    failedBefore: hasFailed ? failures(await show(state)) : [],
    violatedBefore: state.invariants?.flatMap(({ id, status }) => (status === 'violated' ? id : [])) ?? [],
    objections: 0,
  };
}

/** The end of a turn that changed files, for our own model and for a host's alike. */
export class FinishLine {
  readonly #refused = new Map<string, string>();

  constructor(
    private readonly thread: Pick<Thread, 'state' | 'blobs' | 'config' | 'workspace' | 'log'>,
    readonly memory: TurnMemory,
    private readonly versions?: Versions,
  ) {}

  /** To be called while the turn has changed nothing: what fails now is not its doing. */
  async noteFailures(): Promise<void> {
    this.memory.failedBefore = failures(await this.#shown());
    await this.recall();
  }

  /** The same, for what other threads have found. */
  async recall(): Promise<void> {
    const { workspace, log } = this.thread;
    const { state } = log.view;
    if (state) this.memory.known = await knownResults(workspace, state);
  }

  /** Runs the rules' checks that are not current. Gives what the model must hear before it may end, if anything. */
  async hold(files: readonly string[], run: RunCheck): Promise<Fragment | undefined> {
    if (this.thread.config.check_before_finish === false) return undefined;
    // One check may build what another reads. A second round only rebuilds the same, and so ends no result.
    let shown = await this.#shown();
    for (const isRepeat of [false, true]) {
      for (const { command, id } of this.#due(shown)) {
        const refusal = await run(id, { isRepeat });
        if (refusal) this.#refused.set(command, refusal);
        shown = await this.#shown();
      }
    }
    const rules = ruleChecks(shown);
    const broken = finishChecks(shown, await this.#facts(shown, files)).filter(
      ({ result, ruleIds, failedBefore }) => result === 'failed' && ruleIds.length > 0 && !failedBefore,
    );
    if (broken.length === 0 || this.memory.objections >= MAX_OBJECTIONS) return undefined;
    this.memory.objections += 1;
    return failedChecksFragment(
      broken.map(({ command }) => {
        const digest = shown.recent_evidence?.find((found) => found.command === command)?.output_digest;
        const output = (digest && this.thread.blobs.get(digest)?.toString()) ?? '';
        return { command, output, rules: rules.get(command)?.map(({ description }) => description) ?? [] };
      }),
    );
  }

  async report(files: readonly string[], { isPartial = false } = {}): Promise<Finish> {
    const shown = await this.#shown();
    return finishOf(shown, { ...(await this.#facts(shown, files)), isPartial });
  }

  async #shown(): Promise<State> {
    return (await this.thread.state.read()) ?? { revision: 0 };
  }

  /** Those that are known to build come first, so that the others need to run only once. */
  #due(shown: State): { command: string; id: string }[] {
    const runs = latestRuns(shown);
    return [...ruleChecks(shown)]
      .flatMap(([command, rules]) => {
        const run = runs.get(command);
        // A rule may be newer than its check's last run, and a pipe may have cut from a failure what the model needs.
        const isSettled =
          run?.current && !run.embedded && (run.blocked || rules.every((rule) => rule.current && !rule.vouched));
        return isSettled || this.#refused.has(command) || !rules[0] ? [] : { command, id: rules[0].id, run };
      })
      .sort((a, b) => Number(b.run?.builds ?? false) - Number(a.run?.builds ?? false));
  }

  async #facts(shown: State, files: readonly string[]): Promise<TurnFacts> {
    const { lastEvidenceId, failedBefore, known = [], violatedBefore } = this.memory;
    const { root, top } = this.thread.workspace;
    const all = shown.recent_evidence?.filter(({ origin }) => origin === 'harness') ?? [];
    const start = all.findIndex(({ id }) => id === lastEvidenceId);
    const own = start < 0 ? all : all.slice(0, start);
    // What the turn mended and broke again is its doing.
    const mended = new Set(own.flatMap(({ command, status }) => (status === 'ok' ? [command] : [])));
    const ran = new Set(own.flatMap(({ command }) => command ?? []).reverse());
    const whole = new Set<string>();
    for (const command of mended) if (command && (await runsAllTests(command, root))) whole.add(command);
    const were = (wanted: Result['result']): Result[] => known.filter(({ result }) => result === wanted);
    const commandsOf = (results: Result[]): string[] => results.map(({ command }) => command);
    const doubtful = commandsOf(were('doubtful'));
    // A pass in a wider sandbox does not say that the check could run in this one.
    const isBlocked = shown.ledger?.checks?.some(({ blocked }) => blocked);
    const now = isBlocked ? await knownResults(this.thread.workspace, shown) : [];
    const isAlike = (was: Result): boolean => now.some((is) => is.command === was.command && is.reach === was.reach);
    const checks = [...ruleChecks(shown).keys(), ...ran].map((command) => ({
      command,
      folder: startOf(shown, { root, top }, command),
    }));
    return {
      files,
      ran,
      whole,
      setUp: await editedSetUp(root, files, checks, this.versions),
      failedBefore: new Set(
        [...failedBefore, ...commandsOf(were('failed'))].filter(
          (command) => !mended.has(command) && !doubtful.includes(command),
        ),
      ),
      passedBefore: new Set(commandsOf(were('passed').filter(isAlike))),
      blockedBefore: new Set(commandsOf(were('blocked'))),
      refused: this.#refused,
      violatedBefore: new Set(violatedBefore),
      trespassed: new Protection(shown, top).rulesOver(files.map((path) => resolve(root, path))),
    };
  }
}
