import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { type Home, storeFile } from '@epiphany/rollout';

const MAX_KEPT = 12;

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

  /** Of their rollouts, the latest first. */
  get paths(): string[] {
    const names = existsSync(this.#file) ? readFileSync(this.#file, 'utf8').split('\n').filter(Boolean) : [];
    return names.map((name) => join(this.home.root, name));
  }

  touch(rolloutPath: string): void {
    const { paths } = this;
    if (paths[0] === rolloutPath) return;
    const kept = [rolloutPath, ...paths.filter((other) => other !== rolloutPath && existsSync(other))];
    const names = kept.slice(0, MAX_KEPT).map((path) => relative(this.home.root, path));
    storeFile(this.#file, names.join('\n'), { durable: false });
  }
}
