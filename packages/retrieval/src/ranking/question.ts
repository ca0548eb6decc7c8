import type { Corpus } from '../indexing/corpus.js';
import type { Request } from '../request.js';
import { type ExactName, exactNameOf } from './exact-name.js';
import { matchPaths, type PathMatches } from './path-matches.js';

/** A request, read against the corpus as it now is. */
export interface Question {
  text: string;
  limit: number;
  /** The ids of the files to search, if not all. */
  allowed: Set<number> | undefined;
  /** The ids of the files in the asker's folder, unless that is the root. */
  nearby: Set<number> | undefined;
  paths: PathMatches;
  exact: ExactName | undefined;
}

export function questionOf(corpus: Corpus, { text, limit, prefixes, folder }: Request): Question {
  const allowed = prefixes.length > 0 ? corpus.idsUnder(prefixes) : undefined;
  const nearby = folder ? corpus.idsUnder([folder]) : undefined;
  const paths = matchPaths(corpus, text, allowed);
  const isPath = !paths.isBareWord && paths.files.size > 0;
  return { text, limit, allowed, nearby, paths, exact: isPath ? undefined : exactNameOf(corpus, text) };
}

/** A path or a symbol has one right answer, on which meaning cannot improve. */
export const isLookUp = ({ paths, exact }: Question): boolean => exact !== undefined || paths.files.size > 0;
