import { type CommandRun, type Effect, messageOf, type Payload } from '@epiphany/protocol';
import type { ThreadLog } from '@epiphany/rollout';
import { changeOf, type FileDelta, type FileVersion, isFolderDelta } from '@epiphany/workspace';
import type { ModelPaths } from '../model-paths.js';
import type { Workspace } from '../workspace/workspace.js';
import { attribute } from './attribute.js';
import { Author } from './author.js';
import { noteWrites } from './ledger.js';

interface Recorded {
  /** What the call is known to have changed, relative to the workspace. */
  changedPaths: string[];
  /** What the model should hear with the tool's result. */
  notes: string[];
}

/** Ends a call's stretch of time, and records it. An interrupted command has still written what it wrote. */
export type Recording = () => Promise<Recorded>;

export interface TrackerHost {
  readonly log: ThreadLog;
  readonly workspace: Workspace;
  readonly checks: { readonly runs: WeakSet<CommandRun> };
  readonly paths: ModelPaths;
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

const failed = (error: unknown): { changes: Changes; next?: Stretch } => ({
  changes: { changes: [], failure: messageOf(error) },
});

/** Records what a thread's calls do to the files, and whose doing each change is. */
export class WriteTracker {
  /** The commands that may still write. */
  #authors: Author[] = [];
  readonly #authorOf = new WeakMap<CommandRun, Author>();
  /** Since the last call, if that left a command running. */
  #unattended: Stretch | undefined;
  /** Whether the rollout says that something is still at work. */
  #ongoing = false;
  /** By path, the file before the latest turn that changed any. The store's cap spares these. */
  #turn = { id: '', before: new Map<string, FileVersion | null>() };

  #recent: { changes: FileDelta[]; isTraced: boolean; isCheck: boolean }[] = [];

  constructor(private readonly host: TrackerHost) {}

  /** What has changed since this was last asked, by stretch of time. `isTraced` if the system said who wrote what. */
  takeRecent(): { changes: FileDelta[]; isTraced: boolean; isCheck: boolean }[] {
    return this.#recent.splice(0);
  }

  /** Looks at the files before a call. Undefined for one that cannot write. */
  async begin(effect: Effect): Promise<Recording | undefined> {
    if (effect.type === 'read' || (effect.type === 'remote' && effect.readOnly)) return undefined;
    const { log, workspace } = this.host;
    const paths = effect.type === 'edit' ? effect.paths : undefined;
    const removes = effect.type === 'edit' && effect.files.some(({ change }) => change === 'deleted');
    const before = removes ? await workspace.content.freshSight() : workspace.content.lastSight;
    const wrote = async (): Promise<void> => {
      // A command is followed by itself.
      if (paths || effect.type === 'remote') await workspace.content.wrote(paths, before);
      workspace.wrote(paths);
    };
    if (!log.view.state) return async () => (await wrote(), { changedPaths: [], notes: [] });

    const earlier = await this.flush();
    await log.append({ type: 'file_changes', payload: { changes: [], ongoing: true } });
    // A look that fails is recorded, and does not stop the work.
    const stretch = await this.#stretchOf(effect).catch(
      (error: unknown): Stretch => ({ end: async () => failed(error) }),
    );
    return async () => {
      const { changes, next } = await stretch.end().catch(failed);
      const running = this.#authors.findLast((author) => author.running);
      this.#unattended = next ?? (running && (await this.#watch(running.label).catch(() => undefined)));
      this.#ongoing = this.#unattended !== undefined;
      await wrote();
      const run = effect.type === 'command' || effect.type === 'attend' ? effect.run : undefined;
      const isCheck = run !== undefined && this.host.checks.runs.has(run);
      this.#recent.push({ changes: changes.changes, isTraced: run?.process?.written() !== undefined, isCheck });
      const { notes, changedPaths } = await this.#record(
        { ...changes, ongoing: this.#ongoing || undefined },
        stretch.label,
      );
      return { changedPaths, notes: [...earlier, ...notes] };
    };
  }

  /** Records what the commands that still run have changed since the last look. */
  async flush(): Promise<string[]> {
    const stretch = this.#unattended;
    this.#unattended = undefined;
    if (!stretch) return [];
    const wasOngoing = this.#ongoing;
    this.#ongoing = false;
    const isTraced = this.#authors.every((author) => author.isTraced);
    const { changes, next } = await stretch.end().catch(failed);
    this.#unattended = next;
    this.#recent.push({ changes: changes.changes, isTraced, isCheck: false });
    const isNews = wasOngoing || changes.changes.length > 0 || changes.git || changes.failure || changes.unwatched;
    return isNews ? (await this.#record(changes, stretch.label)).notes : [];
  }

  /** Between calls: runs a write that records itself, so that no command which still runs is suspected of it. */
  async apart(write: () => Promise<FileDelta[]>): Promise<void> {
    await this.flush();
    const label = this.#unattended?.label;
    this.#unattended = undefined;
    try {
      const changes = await write();
      this.#recent.push({ changes, isTraced: true, isCheck: false });
      await this.host.workspace.restored(changes);
    } finally {
      if (label !== undefined) this.#unattended = await this.#watch(label).catch(() => undefined);
    }
  }

  async #stretchOf(effect: Exclude<Effect, { type: 'read' }>): Promise<Stretch> {
    if (effect.type === 'remote') return this.#watch(`${effect.server}.${effect.tool}`);
    if (effect.type === 'edit') {
      const { snapshots, top: root } = this.host.workspace;
      const since = await snapshots.track(effect.paths);
      return {
        end: async () => ({ changes: { changes: await since(), root, edit: true, head: await snapshots.head() } }),
      };
    }
    const author = this.#authorOf.get(effect.run) ?? new Author(effect.run);
    this.#authorOf.set(effect.run, author);
    this.#authors = [...this.#authors.filter((other) => other !== author && other.running), author];
    return this.#watch(author.label, author);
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
        for (const author of this.#authors) snapshots.suspect(author.written);
        // Asked before the look, so that a command which ends during it is not missed.
        this.#authors = this.#authors.filter((author) => author.running);
        const [running, later] = [this.#authors.at(-1), await hear()];
        const observation = await since();
        for (const warning of observation.warnings) this.host.warnOnce(warning);
        const changes = attribute(top, observation, label, await Promise.all(witnesses.map((witness) => witness(top))));
        return { changes, next: running && stretchOf(running.label, later) };
      },
    });
    return stretchOf(firstLabel, first);
  }

  /** Puts changes in the rollout and the ledger. */
  async #record(changes: Changes, label: string | undefined): Promise<Recorded> {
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

    const turnId = log.view.openTurn?.id ?? this.#turn.id;
    if (turnId !== this.#turn.id) this.#turn = { id: turnId, before: new Map() };
    const notes = await noteWrites(
      {
        log,
        name: this.host.paths.name,
        resolve: (state) => workspace.anchors.resolve(state),
        warn: (message) => this.host.warn(message),
      },
      {
        turnId,
        known,
        uncertain: { during: label ?? '', files: unsure },
        entry: { type: 'file_changes', payload: changes },
        seen: true,
      },
    );
    await this.#trim(changes.changes);
    return { changedPaths: known.map(({ path }) => path), notes };
  }

  async #trim(deltas: readonly FileDelta[]): Promise<void> {
    if (deltas.length === 0) return;
    const { before } = this.#turn;
    for (const delta of deltas) if (!before.has(delta.path)) before.set(delta.path, delta.before);
    const warning = await this.host.workspace.trimSnapshots([...before.values()].filter((version) => version !== null));
    if (warning) this.host.warnOnce(warning);
  }
}
