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
  /** The dot keeps one mark from being the start of another. */
  readonly #mark = `${++trees}.`;
  readonly env = { [MARK_NAME]: this.#mark };
  #group: { id: number; forget: () => void } | undefined;

  constructor() {
    startReaper();
  }

  adopt(leader: number): void {
    this.#group = { id: leader, forget: atProcessEnd('kill', ['kill', '-s', 'KILL', '--', `-${leader}`]) };
  }

  /** Lets go of the group once it is empty, since its number may then be given to a stranger. */
  leaderEnded(): void {
    if (!this.#group) return;
    if (signalGroup(this.#group.id, 0)) {
      setTimeout(() => this.leaderEnded(), POLL_MS).unref();
    } else {
      this.#group.forget();
      this.#group = undefined;
    }
  }

  async kill(): Promise<void> {
    if (this.#group) signalGroup(this.#group.id, 'SIGKILL');
    await killMarked(this.#mark);
  }
}
