import type { Corpus, IndexedFile } from '../engine/corpus.js';
import { COUNT_BITS, lowerBound, MAX_COUNT, postingsOf, type Segment } from '../indexing/segment.js';
import type { Weights } from './weights.js';

export interface Probe {
  key: number;
  weight: number;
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
    private readonly weights: Weights,
  ) {
    this.#averageLength = corpus.totalLength / corpus.chunkCount || 1;
  }

  /** In the order of the file's chunks. */
  score({ segment, record: { firstChunk, chunkCount } }: IndexedFile): number[] {
    const lists = this.#postings.get(segment) ?? this.probes.map(({ key }) => postingsOf(segment, key));
    this.#postings.set(segment, lists);
    const { chunkK: k, chunkB: b } = this.weights;
    const scores = Array<number>(chunkCount).fill(0);
    const end = (firstChunk + chunkCount) << COUNT_BITS;
    this.probes.forEach(({ weight, counted }, probe) => {
      const postings = lists[probe]!;
      for (let at = lowerBound(postings, firstChunk << COUNT_BITS); at < postings.length && postings[at]! < end; at++) {
        const chunk = postings[at]! >> COUNT_BITS;
        const count = postings[at]! & MAX_COUNT;
        const length = segment.chunkLengths[chunk]! / this.#averageLength;
        scores[chunk - firstChunk]! += counted ? weight * saturate(count, length, k, b) : weight;
      }
    });
    return scores;
  }
}

/** BM25's term frequency factor. `length` is relative to the average. */
export const saturate = (count: number, length: number, k: number, b: number): number =>
  (count * (k + 1)) / (count + k * (1 - b + b * length));
