import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../errors.js';
import type { Repository } from '../listing/git.js';
import { askQuietly } from './ask.js';
import type { GitPosition } from './position.js';

/** What git did to a repository between two moments, as plain JSON. */
export interface GitMove {
  /** The repository's top, relative to the root. */
  top: string;
  from: GitPosition;
  to: GitPosition;
  /** The commits that were made, each as its short id and its subject. */
  commits: string[];
  /** Whether git checked out other content, which a mere commit does not. */
  checkedOut: boolean;
  /** The branches and tags that went, by their full names. */
  deleted?: { ref: string; oid: string }[] | undefined;
}

interface Logged {
  from: string;
  to: string;
  /** `commit`, `checkout`, `reset` and so on. */
  action: string;
  message: string;
}

/** Undefined if the reflog does not lead from one to the other: it may be off, expired or in a table. */
function logBetween({ gitDir }: Repository, from: GitPosition, to: GitPosition): Logged[] | undefined {
  const text = attempt(() => readFileSync(join(gitDir, 'logs/HEAD')).toString('utf8', from.logged, to.logged)) ?? '';
  const entries = [...text.matchAll(/^(\w+) (\w+) [^\t]*\t(\w+)[^:]*: ?(.*)$/gm)].map(
    ([, old = '', now = '', action = '', message = '']) => ({ from: old, to: now, action, message }),
  );
  return (entries.at(-1)?.to ?? from.commit) === to.commit ? entries : undefined;
}

export async function moveBetween(
  repository: Repository,
  from: GitPosition,
  to: GitPosition,
): Promise<Omit<GitMove, 'top'>> {
  let log = logBetween(repository, from, to);
  if (!log && from.branch === to.branch) {
    // With no log, a lone child of the old head passes for a commit.
    const [parents, message = ''] =
      (await askQuietly(repository, ['log', '-1', '--no-show-signature', '--format=%P%n%s']))?.split('\n') ?? [];
    if (parents === (from.commit ?? '')) log = [{ from: parents, to: to.commit ?? '', action: 'commit', message }];
  }
  return {
    from,
    to,
    commits:
      log?.flatMap(({ action, to: id, message }) => (action === 'commit' ? `${id.slice(0, 7)} ${message}` : [])) ?? [],
    checkedOut: !log || log.some((entry) => entry.action !== 'commit' && entry.from !== entry.to),
  };
}

const without = (all: string[], others: string[]): string[] => all.filter((one) => !others.includes(one));
export const stashesMade = ({ from, to }: Pick<GitMove, 'from' | 'to'>): string[] => without(to.stashes, from.stashes);
export const stashesGone = ({ from, to }: Pick<GitMove, 'from' | 'to'>): string[] => without(from.stashes, to.stashes);

/** A test of whether a move wrote a path, given relative to the repository's top. Where git cannot say, it did. */
export async function writtenBy(
  repository: Repository,
  move: Omit<GitMove, 'top'>,
): Promise<(path: string) => boolean> {
  const { from, to, checkedOut } = move;
  if (from.operation !== to.operation && (to.operation || move.commits.length === 0)) return () => true;
  const diff = (...trees: string[]): Promise<string | undefined> =>
    askQuietly(repository, ['diff-tree', '-r', '-z', '--root', '--no-commit-id', '--name-only', ...trees]);
  const lists = await Promise.all([
    checkedOut ? diff(from.commit ?? 'none', to.commit ?? 'none') : '',
    ...[...stashesMade(move), ...stashesGone(move)].flatMap((stash) => [
      diff(`${stash}^1`, stash),
      // A stash has a third parent only if it holds untracked files.
      diff(`${stash}^3`).then((untracked) => untracked ?? ''),
    ]),
  ]);
  if (lists.includes(undefined)) return () => true;
  const paths = new Set(lists.flatMap((list) => list?.split('\0')));
  return (path) => paths.has(path);
}
