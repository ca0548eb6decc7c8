import { type EpiphanyThreadState, messageOf, type Origin, type ThreadEvent } from '@epiphany/protocol';
import { type Applied, newEvidence, type ThreadView } from '@epiphany/rollout';
import { changedFields, diffStates, hasChecks } from '@epiphany/state';
import type { ThreadState } from '../state/thread-state.js';
import type { Workspace } from '../workspace/workspace.js';

/** Bookkeeping comes several times a turn, and each notice carries the whole state, so those are merged. */
const MERGE_MS = 100;

const withoutIndex = (state: EpiphanyThreadState): EpiphanyThreadState => ({ ...state, retrieval: undefined });

function fieldsBetween(before: EpiphanyThreadState | undefined, after: EpiphanyThreadState | undefined): string[] {
  const delta = diffStates(before && withoutIndex(before), after ? withoutIndex(after) : { revision: 0 });
  return delta ? changedFields(delta) : [];
}

const dependsOnFiles = (state: EpiphanyThreadState | undefined): boolean =>
  state !== undefined &&
  Boolean(state.graphs ?? state.invariants ?? state.observations ?? state.recent_evidence ?? hasChecks(state));

/** Tells a thread's listeners, in order, of each revision, and of bookkeeping and derived changes soon after. */
export class StateAnnouncer {
  #queue: Promise<void> = Promise.resolve();
  /** The state as listeners last had it. */
  #told: EpiphanyThreadState | undefined;
  /** The stored state as of the last applied record. The view runs ahead of it while a revision is on its way to disk. */
  #stored: EpiphanyThreadState | undefined;
  #merging: NodeJS.Timeout | undefined;
  #stopWatching: (() => void) | undefined;
  #listening = false;

  constructor(
    private readonly thread: { readonly view: ThreadView; readonly state: ThreadState; readonly workspace: Workspace },
    private readonly emit: (event: ThreadEvent) => void,
  ) {}

  get settled(): Promise<void> {
    return this.#queue;
  }

  start(): void {
    this.#listening = true;
    const { state } = this.thread.view;
    this.#stored = state;
    if (state) {
      this.#enqueue(async () => {
        this.#told = await this.thread.state.present(state);
      });
    }
    this.#watch();
  }

  stop(): void {
    this.#listening = false;
    clearTimeout(this.#merging);
    this.#merging = undefined;
    this.#watch();
  }

  applied({ record, stateBefore, stateAfter }: Applied): void {
    if (!this.#listening) return;
    this.#stored = stateAfter;
    if (record.type === 'settings') this.#watch({ anew: true });
    if (stateBefore === stateAfter) return;
    this.#watch();
    if (stateBefore?.revision === stateAfter?.revision) {
      this.#merging ??= setTimeout(() => this.#lookAgain(), MERGE_MS).unref();
      return;
    }
    const revision = stateAfter?.revision ?? this.thread.view.lastRevision;
    const isPatch = record.type === 'epiphany_patch';
    this.#enqueue(async () => {
      const shown = stateAfter && (await this.thread.state.present(stateAfter));
      this.#tell(revision, isPatch ? record.payload.origin : 'user', fieldsBetween(stateBefore, stateAfter), shown);
      if (!isPatch) return;
      for (const evidence of newEvidence(stateBefore?.recent_evidence, shown?.recent_evidence)) {
        this.emit({ type: 'evidenceAppended', revision, evidence });
      }
    });
  }

  #lookAgain(): void {
    clearTimeout(this.#merging);
    this.#merging = undefined;
    const state = this.#stored;
    if (!state) return;
    this.#enqueue(async () => {
      const shown = await this.thread.state.present(state);
      const fields = fieldsBetween(this.#told, shown);
      if (fields.length > 0) this.#tell(state.revision, 'harness', fields, shown);
    });
  }

  #tell(revision: number, source: Origin, fields: string[], shown: EpiphanyThreadState | undefined): void {
    this.#told = shown;
    this.emit({ type: 'stateUpdated', revision, source, changedFields: fields, epiphanyState: shown ?? null });
  }

  #watch({ anew = false } = {}): void {
    const wanted = this.#listening && dependsOnFiles(this.thread.view.state);
    const previous = this.#stopWatching;
    if (!anew && wanted === (previous !== undefined)) return;
    this.#stopWatching = wanted ? this.thread.workspace.changes.listen(() => this.#lookAgain()) : undefined;
    previous?.();
  }

  #enqueue(task: () => Promise<void>): void {
    this.#queue = this.#queue.then(task).catch((error: unknown) => {
      this.emit({ type: 'warning', message: `The state could not be compared with the files: ${messageOf(error)}` });
    });
  }
}
