import { messageOf, type Payload, type RolloutEntry } from '@epiphany/protocol/internal';
import { recordUncertain, recordWrites } from '@epiphany/state';
import { changeOf, type FileDelta, type FileVersion, isFolderDelta } from '@epiphany/workspace';
import type { ThreadLog } from '../rollout/thread-log.js';
import { bookkeeping } from '../state/entries.js';
import { invariantNotes } from '../workspace/changed-paths.js';
import type { Workspace } from '../workspace/workspace.js';
import { attribute } from './attribute.js';
import type { Author } from './author.js';

export interface Tracked<T> {
  result: T;
  /** What the call is known to have changed, relative to the workspace. Known only on an active thread. */
  changedPaths: string[];
  /** What the model should hear with the tool's result. */
  notes: string[];
}

export interface TrackerHost {
  readonly log: ThreadLog;
  readonly workspace: Workspace;
  warn(message: string): void;
  warnOnce(message: string): void;
}

type Changes = Payload<'file_changes'>;

/** A stretch of time in which files may change. */
interface Stretch {
  /** What is at work, for people. None for an edit. */
  label?: string;
  /** Ends it. `next` follows on without a gap, for the commands that still run. */
  end(): Promise<{ changes: Changes; next?: Stretch }>;
}

const MAX_NAMED = 10;

const failed = (error: unknown): { changes: Changes; next?: Stretch } => ({
  changes: { changes: [], failure: messageOf(error) },
});

/** Records what a thread's calls do to the files, and whose doing each change is. */
export class WriteTracker {
  /** The commands that may still write. */
  #authors: Author[] = [];
  /** Since the last call, if that left a command running. */
  #unattended: Stretch | undefined;
  /** Whether the rollout says that something is still at work. */
  #ongoing = false;
  /** By path, the file before the latest turn that changed any. The store's cap spares these. */
  #turn = { id: '', before: new Map<string, FileVersion | null>() };

  constructor(private readonly host: TrackerHost) {}

  /** Makes an edit of these absolute paths, wherever they lie. */
  edit(paths: readonly string[], apply: () => Promise<void>): Promise<Tracked<void>> {
    const { snapshots, top: root } = this.host.workspace;
    const begin = async (): Promise<Stretch> => {
      const since = await snapshots.track(paths);
      return { end: async () => ({ changes: { changes: await since(), root, head: await snapshots.head() } }) };
    };
    return this.#track(begin, apply, paths);
  }

  /** Starts a command or waits for it. */
  command<T>(author: Author, run: () => Promise<T>): Promise<Tracked<T>> {
    const begin = (): Promise<Stretch> => {
      this.#authors = [...this.#authors.filter((other) => other !== author && other.running), author];
      return this.#watch(author.label, author);
    };
    return this.#track(begin, run);
  }

  /** Runs something that may write and never says where, such as another program's tool. */
  opaque<T>(label: string, run: () => Promise<T>): Promise<Tracked<T>> {
    return this.#track(() => this.#watch(label), run);
  }

  /** Records what the commands that still run have changed since the last look. */
  async flush(): Promise<string[]> {
    const stretch = this.#unattended;
    this.#unattended = undefined;
    if (!stretch) return [];
    const wasOngoing = this.#ongoing;
    this.#ongoing = false;
    const { changes, next } = await stretch.end().catch(failed);
    this.#unattended = next;
    const isNews = wasOngoing || changes.changes.length > 0 || changes.git || changes.failure || changes.unwatched;
    return isNews ? (await this.#record(changes, stretch.label)).notes : [];
  }

  async #track<T>(
    begin: () => Promise<Stretch>,
    write: () => Promise<T>,
    paths?: readonly string[],
  ): Promise<Tracked<T>> {
    const { log, workspace } = this.host;
    if (!log.view.state || !log.view.openTurn) {
      return { result: await write().finally(() => workspace.wrote(paths)), changedPaths: [], notes: [] };
    }
    const notes = await this.flush();
    await log.append({ type: 'file_changes', payload: { changes: [], ongoing: true } });
    // A look that fails is recorded, and does not stop the work.
    const stretch = await begin().catch((error: unknown): Stretch => ({ end: async () => failed(error) }));
    // An interrupted command has still written what it wrote.
    const [outcome] = await Promise.allSettled([write()]);
    const { changes, next } = await stretch.end().catch(failed);
    const running = this.#authors.findLast((author) => author.running);
    this.#unattended = next ?? (running && (await this.#watch(running.label).catch(() => undefined)));
    workspace.wrote(paths);
    this.#ongoing = this.#unattended !== undefined;
    const { notes: more, changedPaths } = await this.#record(
      { ...changes, ongoing: this.#ongoing || undefined },
      stretch.label,
    );
    if (outcome.status === 'rejected') throw outcome.reason;
    return { result: outcome.value, changedPaths, notes: [...notes, ...more, ...(await this.#rulesIn(changedPaths))] };
  }

  async #watch(firstLabel: string, attended?: Author): Promise<Stretch> {
    const { snapshots, top } = this.host.workspace;
    const hear = (attending?: Author) =>
      Promise.all(this.#authors.map((author) => author.begin({ attended: author === attending })));
    const first = await hear(attended);
    const declared = await Promise.all(this.#authors.map((author) => author.declared));
    const since = await snapshots.watch(declared.flatMap(({ paths }) => paths));
    const stretchOf = (label: string, witnesses: typeof first): Stretch => ({
      label,
      end: async () => {
        // Asked before the look, so that a command which ends during it is not missed.
        this.#authors = this.#authors.filter((author) => author.running);
        const [running, later] = [this.#authors.at(-1), await hear()];
        const observation = await since();
        for (const warning of observation.warnings) this.host.warnOnce(warning);
        const changes = attribute(
          top,
          observation,
          label,
          witnesses.map((witness) => witness(top)),
        );
        return { changes, next: running && stretchOf(running.label, later) };
      },
    });
    return stretchOf(firstLabel, first);
  }

  /** Puts changes in the rollout and the ledger. */
  async #record(changes: Changes, label: string | undefined): Promise<Omit<Tracked<never>, 'result'>> {
    const { log, workspace } = this.host;
    if (changes.failure)
      this.host.warnOnce(`No snapshot could be taken, so undo will not restore this turn's files: ${changes.failure}`);
    if (changes.unseen)
      this.host.warnOnce(`Undo will restore only the files that edits and commands name. ${changes.unseen}`);
    // What a command builds is no part of the work.
    const work = changes.changes.filter((delta) => !delta.ignored && !isFolderDelta(delta));
    const listed = (deltas: FileDelta[]) =>
      deltas.map((delta) => ({ path: workspace.nameOf(delta.path), change: changeOf(delta) }));
    const isGits = (delta: FileDelta): boolean => changes.git !== undefined && delta.unrestorable !== undefined;
    const known = listed(work.filter((delta) => !delta.uncertain && !isGits(delta)));
    const unsure = listed(work.filter((delta) => delta.uncertain && !isGits(delta)));

    let warnings: string[] = [];
    await log.transact((view) => {
      const entry: RolloutEntry = { type: 'file_changes', payload: changes };
      const turnId = view.openTurn?.id ?? this.#turn.id;
      if (turnId !== this.#turn.id) this.#turn = { id: turnId, before: new Map() };
      if (known.length + unsure.length === 0 || !view.state) return [entry];
      const recorded = recordWrites(view.state, turnId, known);
      warnings = recorded.warnings;
      return [
        entry,
        ...bookkeeping(view, () => recordUncertain(recorded.state, turnId, label ?? '', unsure), { seen: true }),
      ];
    });
    for (const warning of warnings) this.host.warn(warning);
    await this.#trim(changes.changes);

    const names = unsure.slice(0, MAX_NAMED).map(({ path }) => JSON.stringify(path));
    const more = unsure.length > MAX_NAMED ? ` and ${unsure.length - MAX_NAMED} more` : '';
    const note =
      names.length > 0 ? [`Changed meanwhile, by a command or by the user: ${names.join(', ')}${more}.`] : [];
    return { changedPaths: known.map(({ path }) => path), notes: [...warnings, ...note] };
  }

  async #trim(deltas: readonly FileDelta[]): Promise<void> {
    if (deltas.length === 0) return;
    const { before } = this.#turn;
    for (const delta of deltas) if (!before.has(delta.path)) before.set(delta.path, delta.before);
    const warning = await this.host.workspace.trimSnapshots([...before.values()].filter((version) => version !== null));
    if (warning) this.host.warnOnce(warning);
  }

  async #rulesIn(paths: string[]): Promise<string[]> {
    const { log, workspace } = this.host;
    const invariants = log.view.state?.invariants;
    if (!invariants || paths.length === 0) return [];
    return invariantNotes(await workspace.anchors.resolve({ revision: 0, invariants }), paths);
  }
}
