import type { Corpus, IndexedFile } from '../engine/corpus.js';
import { COUNT_BITS, lowerBound, MAX_COUNT, postingsOf, type Segment } from '../indexing/segment.js';
import { saturate } from './bm25.js';

/** Something to look for in chunks. */
export interface Probe {
  key: number;
  worth: number;
  /** Whether more of it in a chunk is better. */
  counted: boolean;
}

/** Scores the chunks of one file at a time with BM25, so that only the files in the running pay for it. */
export class PassageScorer {
  readonly #postings = new Map<Segment, Int32Array[]>();
  readonly #averageLength: number;

  constructor(
    corpus: Corpus,
    private readonly probes: Probe[],
  ) {
    this.#averageLength = corpus.totalLength / corpus.chunkCount || 1;
  }

  /** In the order of the file's chunks. */
  score({ segment, record: { firstChunk, chunkCount } }: IndexedFile): number[] {
    const lists = this.#postings.get(segment) ?? this.probes.map(({ key }) => postingsOf(segment, key));
    this.#postings.set(segment, lists);
    const scores = Array<number>(chunkCount).fill(0);
    const end = (firstChunk + chunkCount) << COUNT_BITS;
    for (let probe = 0; probe < lists.length; probe++) {
      const { worth, counted } = this.probes[probe]!;
      const postings = lists[probe]!;
      for (let at = lowerBound(postings, firstChunk << COUNT_BITS); at < postings.length && postings[at]! < end; at++) {
        const chunk = postings[at]! >> COUNT_BITS;
        const length = segment.chunkLengths[chunk]! / this.#averageLength;
        scores[chunk - firstChunk]! += counted ? worth * saturate(postings[at]! & MAX_COUNT, length) : worth;
      }
    }
    return scores;
  }
}
