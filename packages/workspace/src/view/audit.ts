// A file that another program keeps mapped into its memory changes with no event until it is closed. Only its stamp tells.
import { Pace } from '../pace.js';
import { isSettled, tryLstat } from '../stamp.js';
import type { Journal } from './journal.js';

const MIN_PAUSE_MS = 1000;
/** Audits take a hundredth of the time. */
const PAUSE_PER_WORK = 100;
const MAX_PAUSE_MS = 20_000;
/** They stop when nobody has asked for this long. */
const IDLE_MS = 600_000;

/** Goes over the stamps of a journal's files in the background, and notes those that have changed. */
export class Audit {
  /** Every change before this time has been noted. */
  #coveredUntil: number;
  #askedAt: number;
  #pauseMs = MIN_PAUSE_MS;
  #timer: NodeJS.Timeout | undefined;

  /** Each file was looked at from `since` on. */
  constructor(
    private readonly journal: Journal,
    since: number,
  ) {
    this.#coveredUntil = since;
    this.#askedAt = Date.now();
    this.#schedule();
  }

  /** Call before each look. If the audits have stopped, or the machine has slept, it waits for one. */
  async keepUp(): Promise<void> {
    this.#askedAt = Date.now();
    if (this.#askedAt - this.#coveredUntil > 2 * MAX_PAUSE_MS) await this.run();
  }

  async run(): Promise<void> {
    const { journal } = this;
    const [since, startedAt] = [this.#coveredUntil, Date.now()];
    await Pace.each(journal.paths, (path) => {
      const stats = tryLstat(`${journal.root}/${path}`);
      if (stats?.isFile() && !isSettled(stats, since)) journal.note(path);
    });
    this.#coveredUntil = Math.max(this.#coveredUntil, startedAt);
    this.#pauseMs = Math.min(MAX_PAUSE_MS, Math.max(MIN_PAUSE_MS, PAUSE_PER_WORK * (Date.now() - startedAt)));
    this.#schedule();
  }

  stop(): void {
    this.#askedAt = Number.NEGATIVE_INFINITY;
    clearTimeout(this.#timer);
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    if (this.journal.isOpen && Date.now() - this.#askedAt < IDLE_MS)
      this.#timer = setTimeout(() => void this.run(), this.#pauseMs).unref();
  }
}
