import type { SearchResult } from '@epiphany/protocol';
import { ChunkReader } from '../indexing/chunk-reader.js';
import type { Corpus } from '../indexing/corpus.js';
import { isLookUp, type Question } from '../ranking/question.js';
import { findQuotes } from '../ranking/quotes.js';
import { type Neighbour, rank } from '../ranking/rank.js';
import { definingLines, exactHits } from './exact-hits.js';
import { Excerpter } from './excerpt.js';
import { type FileHit, type Hit, spreadHits } from './spread.js';

export interface Answer {
  results: SearchResult[];
  /** Whether the query got what it named, or else anything at all. */
  found: boolean;
  /** The files among the hits that the index is behind on. */
  changed: string[];
}

/** A definition at the very end of its chunk, as under a long comment, is shown with the start of the next. */
const MIN_DEFINITION_LINES = 3;
const NO_EXCERPT = { lineStart: null, lineEnd: null, excerpt: null };

/** Excerpts come from the files, never from the index. */
export function answer(root: string, corpus: Corpus, question: Question, neighbours: Neighbour[]): Answer {
  const { exact, limit, paths } = question;
  const reader = new ChunkReader(root);
  const quotes = isLookUp(question) ? new Map() : findQuotes(corpus, reader, question);
  const { files, words, names } = rank(corpus, question, neighbours, quotes);
  const sure = exact ? exactHits(corpus, reader, exact, files, limit) : [];
  const excerpter = new Excerpter(words);

  function excerptOf({ file, chunk, show }: FileHit): Pick<SearchResult, keyof typeof NO_EXCERPT> {
    let passage = file.record.isText ? reader.read(file, chunk) : undefined;
    if (!passage) return NO_EXCERPT;
    const { text } = passage;
    const from = show ? show.from : names.flatMap((name) => definingLines(file, chunk, text, name))[0];
    const isLast = chunk + 1 === file.record.firstChunk + file.record.chunkCount;
    if (from !== undefined && !isLast && text.split('\n').length - from <= MIN_DEFINITION_LINES)
      passage = reader.read(file, chunk, chunk + 1) ?? passage;
    return excerpter.cut(passage, { ...show, from });
  }

  function toResult(hit: Hit): SearchResult {
    const score = Math.round(hit.score * 10_000) / 10_000;
    if (hit.kind === 'exactDirectory') return { kind: hit.kind, path: hit.path, score, ...NO_EXCERPT };
    return {
      kind: hit.kind,
      path: hit.file.record.path,
      score,
      ...excerptOf(hit),
      ...(hit.line && { line: hit.line }),
    };
  }

  const results = spreadHits(files, sure, paths.directories, limit).map(toResult);
  return { results, found: (exact ? sure : results).length > 0, changed: [...reader.changed] };
}
