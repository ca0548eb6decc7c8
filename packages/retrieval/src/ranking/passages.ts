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

export interface Passage {
  /** Its number in the file's segment. */
  chunk: number;
  score: number;
}

const MAX_PASSAGES = 3;

/** Scores the chunks of one file at a time with BM25, so that only the files in the running pay for it. */
export class PassageScorer {
  readonly #postings = new Map<Segment, Int32Array[]>();
  readonly #averageLength: number;
  /** For the chunks of the file in hand. */
  #scores = new Float64Array(256);

  constructor(
    corpus: Corpus,
    private readonly probes: Probe[],
  ) {
    this.#averageLength = corpus.totalLength / corpus.chunkCount || 1;
  }

  /** The file's best few chunks, best first. */
  best({ segment, record: { firstChunk, chunkCount } }: IndexedFile): Passage[] {
    const lists = this.#postings.get(segment) ?? this.probes.map(({ key }) => postingsOf(segment, key));
    this.#postings.set(segment, lists);
    if (this.#scores.length < chunkCount) this.#scores = new Float64Array(chunkCount * 2);
    const scores = this.#scores.fill(0, 0, chunkCount);
    for (let probe = 0; probe < lists.length; probe++) {
      this.#add(this.probes[probe]!, lists[probe]!, segment.chunkLengths, firstChunk, chunkCount);
    }
    const passages: Passage[] = [];
    while (passages.length < MAX_PASSAGES) {
      const at = placeOfLargest(scores, chunkCount);
      if (scores[at] === 0) break;
      passages.push({ chunk: firstChunk + at, score: scores[at]! });
      scores[at] = 0;
    }
    return passages;
  }

  #add(
    { worth, counted }: Probe,
    postings: Int32Array,
    lengths: Int32Array,
    firstChunk: number,
    chunkCount: number,
  ): void {
    const end = (firstChunk + chunkCount) << COUNT_BITS;
    let at = lowerBound(postings, firstChunk << COUNT_BITS, 0, postings.length);
    for (; at < postings.length && postings[at]! < end; at++) {
      const chunk = postings[at]! >> COUNT_BITS;
      const factor = counted ? saturate(postings[at]! & MAX_COUNT, lengths[chunk]! / this.#averageLength) : 1;
      this.#scores[chunk - firstChunk]! += worth * factor;
    }
  }
}

function placeOfLargest(values: Float64Array, count: number): number {
  let best = 0;
  for (let at = 1; at < count; at++) if (values[at]! > values[best]!) best = at;
  return best;
}
