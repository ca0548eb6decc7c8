import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { MAP_PATH, readMapNotes } from '@epiphany/code-intel';
import { Memory, Recall, RecentThreads } from '@epiphany/memory';
import { EpiphanyError, type Note } from '@epiphany/protocol';
import type { Home, ListedThread } from '@epiphany/rollout';
import { findProject, isSettled, isTooBroad, sameStamp, type Stamp, stampOf, tryLstat } from '@epiphany/workspace';
import { SecretFinder } from '../secrets/discover.js';
import type { Workspace } from '../workspace/workspace.js';

/** What a project remembers, as one of its worktrees sees it. */
export class Project {
  readonly id: string;
  readonly memory: Memory;
  readonly recent: RecentThreads;
  readonly recall: Recall;
  readonly #finders = new Map<string, SecretFinder>();
  #shared: { stamp: Stamp; notes: Note[] } | undefined;

  /** `workspace` is that of the worktree's top, where the paths of rules and notes start. */
  constructor(
    readonly home: Home,
    readonly workspace: Workspace,
    /** All the project's stored threads, archived ones too. */
    readonly threads: () => ListedThread[],
    /** Where one of them works now. */
    readonly folderOf = ({ meta }: ListedThread): string => meta.cwd,
  ) {
    this.id = workspace.projectId;
    this.memory = new Memory(home, this.id);
    this.recent = new RecentThreads(home, this.id);
    this.recall = new Recall(home, threads);
  }

  /** Makes the masks know the secrets of a folder's worktree too, since a `.env` is often in only one. */
  learnSecretsOf(folder: string): void {
    const { masks, top } = this.workspace;
    const other = existsSync(folder) ? findProject(folder).root : top;
    if (other === top) return;
    const finder = this.#finders.get(other) ?? new SecretFinder([other], this.home.root);
    this.#finders.set(other, finder);
    masks.add(finder.news());
  }

  /** What is saved in the home folder would seem to hold everywhere, and reach no project. */
  refuseIfNone(): void {
    const { root } = this.workspace;
    if (isTooBroad(root))
      throw new EpiphanyError(
        'invalidParams',
        `${root} is a home folder or a whole disk, and no project. Rules and notes are saved from a project's folder.`,
      );
  }

  /** The team's, from the map, and then the user's own. A broken map is reported by whatever loads it. */
  async notes(): Promise<Note[]> {
    const own = this.memory.notes;
    const ids = new Set(own.map(({ id }) => id));
    return [...(await this.#sharedNotes().catch(() => [])).filter(({ id }) => !ids.has(id)), ...own];
  }

  async #sharedNotes(): Promise<Note[]> {
    const stats = tryLstat(join(this.workspace.root, MAP_PATH));
    if (!stats) return [];
    if (this.#shared && sameStamp(this.#shared.stamp, stampOf(stats))) return this.#shared.notes;
    const isKept = stats.isFile() && isSettled(stats, Date.now());
    const found = await readMapNotes(this.workspace.root);
    const notes = found.map((note): Note => ({ ...note, author: 'team' }));
    this.#shared = isKept ? { stamp: stampOf(stats), notes } : undefined;
    return notes;
  }
}
