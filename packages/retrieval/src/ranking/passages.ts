import { lowerBound } from '@epiphany/protocol';
import type { Corpus, IndexedFile } from '../indexing/corpus.js';
import { COUNT_BITS, MAX_COUNT, postingsOf, type Segment } from '../indexing/segment.js';
import { rarity, saturate } from './bm25.js';

/** Something to look for in chunks. */
export interface Probe {
  key: number;
  /** The term that the key stands for, unless that is an exact symbol. */
  term?: string;
  /** From 0 to 1: how sure it is that the query means this. A guess may find a file, but seldom picks the passage. */
  sureness: number;
  worth: number;
  /** Whether more of it in a chunk is better. */
  counted: boolean;
}

export interface Passages {
  /** The highest score of a chunk of the file. */
  score: number;
  /** Best first, by their numbers in the file's segment. None if only the file's path matched. */
  toShow: { chunk: number; merit: number }[];
}

export const MAX_PASSAGES = 3;
const NAME_WORD_LOCALITY = 0.3;

/** Scores the chunks of one file at a time with BM25, so that only the files in the running pay for it. */
export class PassageScorer {
  readonly #postings = new Map<Segment, Int32Array[]>();
  readonly #averageLength: number;
  /** For the chunks of the file in hand. */
  #scores = new Float64Array(256);
  #merits = new Float64Array(256);

  constructor(
    corpus: Corpus,
    private readonly probes: Probe[],
  ) {
    this.#averageLength = corpus.totalLength / corpus.chunkCount || 1;
  }

  score(file: IndexedFile): Passages {
    const { segment } = file;
    const { firstChunk, chunkCount } = file.record;
    const lists = this.#postings.get(segment) ?? this.probes.map(({ key }) => postingsOf(segment, key));
    this.#postings.set(segment, lists);
    if (this.#scores.length < chunkCount) {
      this.#scores = new Float64Array(chunkCount * 2);
      this.#merits = new Float64Array(chunkCount * 2);
    }
    const scores = this.#scores.fill(0, 0, chunkCount);
    const merits = this.#merits.fill(0, 0, chunkCount);
    for (let probe = 0; probe < lists.length; probe++) {
      this.#add(this.probes[probe]!, lists[probe]!, file);
    }
    const toShow: Passages['toShow'] = [];
    while (toShow.length < MAX_PASSAGES) {
      const at = placeOfLargest(merits, chunkCount);
      if (merits[at] === 0) break;
      toShow.push({ chunk: firstChunk + at, merit: merits[at]! });
      merits[at] = 0;
    }
    return { score: scores[placeOfLargest(scores, chunkCount)]!, toShow };
  }

  #add({ term = '', sureness, worth, counted }: Probe, postings: Int32Array, { segment, record }: IndexedFile): void {
    const { firstChunk, chunkCount, nameStems } = record;
    const start = lowerBound(postings, firstChunk << COUNT_BITS);
    const end = lowerBound(
      postings,
      (firstChunk + chunkCount) << COUNT_BITS,
      start,
      Math.min(start + chunkCount, postings.length),
    );
    if (start === end) return;
    // A word that is all over a file, or in its name, says that this is the file, but not where in it to look.
    const locality =
      sureness ** 2 * rarity(end - start, chunkCount) * (nameStems.includes(term) ? NAME_WORD_LOCALITY : 1);
    for (let at = start; at < end; at++) {
      const chunk = postings[at]! >> COUNT_BITS;
      const score = counted
        ? worth * saturate(postings[at]! & MAX_COUNT, segment.chunkLengths[chunk]! / this.#averageLength)
        : worth;
      this.#scores[chunk - firstChunk]! += score;
      this.#merits[chunk - firstChunk]! += score * locality;
    }
  }
}

function placeOfLargest(values: Float64Array, count: number): number {
  let best = 0;
  for (let at = 1; at < count; at++) if (values[at]! > values[best]!) best = at;
  return best;
}
