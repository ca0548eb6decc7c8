import type { Corpus } from '../engine/corpus.js';
import { matchPaths } from './path-matches.js';
import { parseQuery } from './query.js';
import { rankFiles, type RankedFile } from './rank-files.js';

export interface Ranking {
  /** By id, in no order. */
  files: Map<number, RankedFile>;
  directories: Map<string, number>;
  words: Map<string, number>;
}

export function rank(corpus: Corpus, text: string, allowed: Set<number> | undefined): Ranking {
  const paths = matchPaths(corpus, text, allowed);
  const { ranked, words } = rankFiles(corpus, parseQuery(text), paths, allowed);
  return { files: new Map(ranked.map((entry) => [entry.file.id, entry])), directories: paths.directories, words };
}
