import { atProcessEnd, killMarked, MARK_NAME, startReaper } from './reaper.js';

const POLL_MS = 1000;

let trees = 0;

function signalGroup(group: number, signal: 'SIGKILL' | 0): boolean {
  try {
    return process.kill(-group, signal);
  } catch {
    return false;
  }
}

/** Everything that one command starts: its process group, and whatever else inherits its mark. */
export class ProcessTree {
  readonly env: Record<string, string>;
  /** It starts with its parent's. The dot keeps it from being the start of any other. */
  readonly #mark: string;
  /** The process groups of this tree and of its children. */
  readonly #groups = new Set<number>();
  #group: { id: number; forget: () => void } | undefined;

  /** Killing a parent kills its children too, in one sweep however many there have been. */
  constructor(private readonly parent?: ProcessTree) {
    this.#mark = `${parent ? parent.#mark : ''}${++trees}.`;
    this.env = { [MARK_NAME]: this.#mark };
    startReaper();
  }

  /** Whether a process of its groups may still be running. */
  get isAlive(): boolean {
    return this.#groups.size > 0;
  }

  adopt(leader: number): void {
    this.#group = { id: leader, forget: atProcessEnd('kill', ['kill', '-s', 'KILL', '--', `-${leader}`]) };
    for (const tree of [this, this.parent ?? this]) tree.#groups.add(leader);
  }

  /** Lets go of the group once it is empty, since its number may then be given to a stranger. */
  leaderEnded(): void {
    if (!this.#group) return;
    if (signalGroup(this.#group.id, 0)) {
      setTimeout(() => this.leaderEnded(), POLL_MS).unref();
    } else {
      this.#group.forget();
      for (const tree of [this, this.parent ?? this]) tree.#groups.delete(this.#group.id);
      this.#group = undefined;
    }
  }

  async kill(): Promise<void> {
    for (const group of this.#groups) signalGroup(group, 'SIGKILL');
    await killMarked(this.#mark);
  }
}
