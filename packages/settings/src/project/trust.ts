import { hash } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { attempt, copyAt, findProject, realPath, writeWhole } from '@epiphany/workspace';
import * as z from 'zod';
import { projectFolders } from '../project-folders.js';

/** Something that a project wants to run or to widen. */
export interface Wish {
  kind: 'hook' | 'server' | 'setting';
  name: string;
  /** All that would run or be set, for the user to judge. */
  detail: string;
  file: string;
  /** The folder that holds it, by which trust is kept. */
  folder: string;
  /** It changes with the wish, and with the scripts that the wish names. */
  digest: string;
  answer: 'trusted' | 'declined' | undefined;
}

export const digestOf = (value: unknown): string =>
  hash('sha256', value instanceof Uint8Array ? value : JSON.stringify(value));

const digests = z.array(z.string());
/** By the worktree in which they were given, since each may be on a branch with other hooks. */
const answersSchema = z.object({
  folder: z.string(),
  worktrees: z.record(z.string(), z.object({ trusted: digests, declined: digests })),
});

/** In the home, since a repository could bring its own. A repository's worktrees and specialists share it; a clone does not. */
function storedFor(home: string, folder: string): z.infer<typeof answersSchema> & { file: string; root: string } {
  const copy = copyAt(home, folder);
  const real = copy ? join(copy.of, relative(copy.top, realPath(folder))) : realPath(folder);
  const { root, main } = findProject(real);
  const place = join(main, relative(root, real));
  const file = join(home, 'trust', `${digestOf(place).slice(0, 32)}.json`);
  // A file that cannot be read trusts nothing.
  const stored = attempt(() => answersSchema.parse(JSON.parse(readFileSync(file, 'utf8'))));
  return { file, root, folder: place, worktrees: stored?.worktrees ?? {} };
}

/** The user's answer to each wish of a folder. That of its own worktree comes first. */
export function answersFor(home: string, folder: string): (digest: string) => Wish['answer'] {
  const { root, worktrees } = storedFor(home, folder);
  const all = [worktrees[root] ?? [], Object.values(worktrees)].flat();
  return (digest) => {
    const given = all.find(({ trusted, declined }) => trusted.includes(digest) || declined.includes(digest));
    return given && (given.trusted.includes(digest) ? 'trusted' : 'declined');
  };
}

/**
 * Stores the answers that these wishes carry, in place of this worktree's earlier ones from its top to `cwd`. If they
 * carry none, the trust is taken back from every worktree.
 */
export function storeAnswers(home: string, cwd: string, wishes: readonly Wish[]): void {
  for (const inner of projectFolders(cwd)) {
    const { file, root, folder, worktrees } = storedFor(home, inner);
    const given = (wanted: Wish['answer']): string[] =>
      wishes.filter((wish) => wish.folder === inner && wish.answer === wanted).map(({ digest }) => digest);
    const kept = Object.entries({
      ...worktrees,
      [root]: { trusted: given('trusted'), declined: given('declined') },
    }).filter(([, { trusted, declined }]) => trusted.length + declined.length > 0);
    if (kept.length === 0 || !wishes.some(({ answer }) => answer)) rmSync(file, { force: true });
    else
      writeWhole(file, `${JSON.stringify({ folder, worktrees: Object.fromEntries(kept) }, null, 2)}\n`, {
        durable: true,
      });
  }
}
