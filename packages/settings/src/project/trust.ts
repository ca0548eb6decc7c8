import { createHash } from 'node:crypto';
import { readFileSync, rmSync, statSync } from 'node:fs';
import { extname, join, relative, resolve } from 'node:path';
import { attempt, copyAt, findProject, realPath, relativeInside, writeWhole } from '@epiphany/workspace';
import * as z from 'zod';
import { filesUnder } from '../files/read.js';
import { projectFolders } from '../project-folders.js';

const SCRIPT = /\.((ba|z)?sh|py|[cm]?[jt]s|rb|pl|php|lua|go|jar)$/i;
const MAX_HASHED_BYTES = 4 * 2 ** 20;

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

/**
 * The fingerprints of the project's scripts that a command names, and of those in a hooks folder that it names, which
 * may import each other. They run outside the sandbox, so whoever changes one must not inherit its trust.
 */
export function scriptsOf(folder: string, command: string | readonly string[]): string[][] {
  const text = typeof command === 'string' ? command : command.join('\n');
  const rooted = text.replace(/["']?(\$\w+|\$\{[^}]{0,200}\}|\$\([^)]{0,200}\))(["']?)\//g, (all) =>
    /^["'].*[^"']\/$/.test(all) ? '"./' : './',
  );
  const words = [
    ...rooted
      .replaceAll('\\ ', '\0')
      .split(/[\s"'`;&|<>()=]+/)
      .map((word) => word.replaceAll('\0', ' ')),
    ...rooted.split(/["'\n]/),
  ];
  // What a command writes to is no script of its.
  const written = [...rooted.matchAll(/(?:>|\b(?:tee(?: -a)?|touch) )\s*["']?([^\s"';&|)]+)/g)].map(([, word]) => word);
  const named = [...new Set(words)]
    .filter((word) => !written.includes(word.trim()))
    .map((word) => resolve(folder, word))
    .filter((path) => relativeInside(folder, path));
  const folders = new Set(named.flatMap((path) => /^.*\/hooks(?=\/)/.exec(`/${relative(folder, path)}`)?.[0] ?? []));
  const siblings = [...folders].flatMap((inner) => filesUnder(join(folder, inner), SCRIPT));
  return [...new Set([...named, ...siblings])].sort().flatMap((path) => {
    const stats = attempt(() => statSync(path, { throwIfNoEntry: false }));
    if (!stats?.isFile() || !(SCRIPT.test(path) || !extname(path) || stats.mode & 0o100)) return [];
    const content = stats.size > MAX_HASHED_BYTES ? [stats.size, stats.ctimeMs] : attempt(() => readFileSync(path));
    return [[relative(folder, path), digestOf(content ?? null)]];
  });
}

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
