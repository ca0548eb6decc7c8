import { createHash } from 'node:crypto';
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
  createHash('sha256')
    .update(value instanceof Uint8Array ? value : JSON.stringify(value))
    .digest('hex');

const answersSchema = z.object({ folder: z.string(), trusted: z.array(z.string()), declined: z.array(z.string()) });

/** In the home, since a repository could bring its own. A repository's worktrees and specialists share it; a clone does not. */
function placeOf(home: string, folder: string): { file: string; folder: string } {
  const copy = copyAt(home, folder);
  const real = copy ? join(copy.of, relative(copy.top, realPath(folder))) : realPath(folder);
  const { root, main } = findProject(real);
  const place = join(main, relative(root, real));
  return { file: join(home, 'trust', `${digestOf(place).slice(0, 32)}.json`), folder: place };
}

/** The user's answer to each wish of a folder. A file that cannot be read trusts nothing. */
export function answersFor(home: string, folder: string): (digest: string) => Wish['answer'] {
  const stored = attempt(() => answersSchema.parse(JSON.parse(readFileSync(placeOf(home, folder).file, 'utf8'))));
  return (digest) =>
    stored?.trusted.includes(digest) ? 'trusted' : stored?.declined.includes(digest) ? 'declined' : undefined;
}

/** Stores the answers that these wishes carry, in place of all earlier ones from the project's top to `cwd`. */
export function storeAnswers(home: string, cwd: string, wishes: readonly Wish[]): void {
  for (const inner of projectFolders(cwd)) {
    const { file, folder } = placeOf(home, inner);
    const given = (wanted: Wish['answer']): string[] =>
      wishes.filter((wish) => wish.folder === inner && wish.answer === wanted).map(({ digest }) => digest);
    const answers = { folder, trusted: given('trusted'), declined: given('declined') };
    if (answers.trusted.length + answers.declined.length === 0) rmSync(file, { force: true });
    else writeWhole(file, `${JSON.stringify(answers, null, 2)}\n`, { durable: true });
  }
}
