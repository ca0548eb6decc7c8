import { constants } from 'node:fs';
import type { Corpus } from './indexing/corpus.js';
import { foldPath, isUnder } from './indexing/paths.js';
import { maxBytesOf } from './indexing/source-file.js';

/** In the order in which they are named: the likeliest to hold code first. */
const REASONS = {
  tooLarge: 'too large',
  unreadable: 'unreadable',
  notText: 'not UTF-8 text, or unreadable',
  link: 'a link',
  linkOutside: 'a link to the outside',
  brokenLink: 'a broken link',
  notAFile: 'not a file',
  secret: 'secrets',
};
const MAX_NAMED = 5;

export interface Skipped {
  path: string;
  reason: keyof typeof REASONS;
}

/** A sentence on the files that were not searched as text, if there are any. `unindexed` are those with no record. */
export function describeSkipped(corpus: Corpus, unindexed: Skipped[], prefixes: string[]): string[] {
  const byPathAlone = corpus.files.flatMap((file): Skipped | [] => {
    if (!file || file.record.isText) return [];
    const { path, stamp } = file.record;
    const isLink = (stamp.mode & constants.S_IFMT) === constants.S_IFLNK;
    return { path, reason: isLink ? 'link' : stamp.size > maxBytesOf(path) ? 'tooLarge' : 'notText' };
  });
  const order = Object.keys(REASONS);
  const all = [...byPathAlone, ...unindexed]
    .filter(({ path }) => prefixes.length === 0 || isUnder(foldPath(path), prefixes))
    .sort((a, b) => order.indexOf(a.reason) - order.indexOf(b.reason) || (a.path < b.path ? -1 : 1));
  if (all.length === 0) return [];
  const named = all.slice(0, MAX_NAMED).map(({ path, reason }) => `${JSON.stringify(path)} (${REASONS[reason]})`);
  return [`Not searched: ${named.join(', ')}${all.length > MAX_NAMED ? `, and ${all.length - MAX_NAMED} more` : ''}.`];
}
