import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { EpiphanyThreadState } from '@epiphany/protocol';
import { type Home, RolloutFile, storeFile, ThreadLog } from '@epiphany/rollout';

const MAX_KEPT = 12;
const LOCK_TIMEOUT_MS = 200;

/**
 * Which of a project's threads worked last, so that a new one finds them without a look at any other. Only their
 * files are named: what they were at is read from those, and so follows undo, a crash and deletion.
 */
export class RecentThreads {
  readonly #file: string;

  constructor(
    private readonly home: Home,
    projectId: string,
  ) {
    this.#file = home.path('projects', projectId, 'recent');
  }

  #names(): string[] {
    return existsSync(this.#file) ? readFileSync(this.#file, 'utf8').split('\n').filter(Boolean) : [];
  }

  touch(rolloutPath: string): void {
    const [name, names] = [relative(this.home.root, rolloutPath), this.#names()];
    if (names[0] === name) return;
    const kept = [name, ...names.filter((other) => other !== name && existsSync(join(this.home.root, other)))];
    storeFile(this.#file, kept.slice(0, MAX_KEPT).join('\n'), { durable: false });
  }

  /** The latest first. One that is archived, deleted, plain or unreadable is passed over. */
  async states(most: number, exceptId?: string): Promise<{ state: EpiphanyThreadState; updatedAt: string }[]> {
    const found = [];
    for (const name of this.#names()) {
      if (found.length === most) break;
      if (exceptId && name.includes(exceptId)) continue;
      try {
        const options = { stateOnly: true, lockTimeoutMs: LOCK_TIMEOUT_MS };
        const log = await ThreadLog.open(new RolloutFile(join(this.home.root, name), options));
        const { state, updatedAt } = log.view;
        await log.close();
        if (state?.ledger?.requests) found.push({ state, updatedAt });
      } catch {
        // Background is no reason to hold up a request.
      }
    }
    return found;
  }
}
