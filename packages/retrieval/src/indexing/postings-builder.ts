import { IntList } from './int-list.js';
import { COUNT_BITS, MAX_COUNT, type Columns } from './segment.js';

const TABLE_BITS = 12;

type Postings = Pick<Columns, 'keys' | 'postingStarts' | 'postings'>;

/** Collects the keys of one chunk after another, and turns them into postings grouped by key. */
export class PostingsBuilder {
  /** Key, posting, key, posting... in the order of their chunks. */
  readonly #pairs = new IntList();
  readonly #spare = new IntList();
  /** Where in `#pairs` a key's posting is. Places before the current chunk's count as free, so no chunk clears it. */
  #places = new Int32Array(1 << TABLE_BITS);

  /** `keys` has a key once for each time that it is in the chunk. */
  add(chunk: number, { items: keys, length }: IntList): void {
    while (length * 2 > this.#places.length) this.#places = new Int32Array(this.#places.length * 2);
    const places = this.#places;
    const mask = places.length - 1;
    const shift = Math.clz32(mask);
    const pairs = this.#pairs.reserve(length * 2);
    const first = this.#pairs.length;
    let next = first;
    for (let at = 0; at < length; at++) {
      const key = keys[at]!;
      let slot = Math.imul(key, 0x9e3779b1) >>> shift;
      let place = places[slot]!;
      while (place > first && pairs[place - 1] !== key) place = places[(slot = (slot + 1) & mask)]!;
      if (place <= first) {
        pairs[next++] = key;
        places[slot] = next;
        pairs[next++] = (chunk << COUNT_BITS) | 1;
      } else if ((pairs[place]! & MAX_COUNT) < MAX_COUNT) {
        pairs[place]!++;
      }
    }
    this.#pairs.length = next;
  }

  /** Leaves the builder empty, with its memory kept for the next segment. The columns last until then. */
  finish(): Postings {
    const pairs = this.#pairs.view();
    const total = pairs.length / 2;
    const spare = this.#spare.reserve(pairs.length + total).subarray(0, pairs.length);
    sortByDigit(pairs, spare, 0);
    sortByDigit(spare, pairs, 11);
    sortByDigit(pairs, spare, 22);
    const postings = this.#spare.items.subarray(pairs.length, pairs.length + total);
    const room = this.#pairs.reserve(1);
    const [keys, postingStarts] = [room.subarray(0, total), room.subarray(total)];
    const count = group(spare, { keys, postingStarts, postings });
    postingStarts[count] = total;
    this.#pairs.length = 0;
    this.#places.fill(0);
    return { keys: keys.subarray(0, count), postingStarts: postingStarts.subarray(0, count + 1), postings };
  }
}

/** How many pairs have each digit, one place to the right. */
function countDigits(pairs: Int32Array, shift: number): Int32Array {
  const starts = new Int32Array((1 << 11) + 1);
  for (let at = 0; at < pairs.length; at += 2) starts[digitOf(pairs[at]!, shift) + 1]!++;
  return starts;
}

/** Eleven bits of a key. Flipping the sign bit puts negative keys first. */
const digitOf = (key: number, shift: number): number => ((key ^ (1 << 31)) >>> shift) & 0x7ff;

/** One pass of a radix sort. It is stable, so each key's chunks stay in order. */
function sortByDigit(from: Int32Array, to: Int32Array, shift: number): void {
  const starts = countDigits(from, shift);
  for (let digit = 1; digit < starts.length; digit++) starts[digit]! += starts[digit - 1]!;
  for (let at = 0; at < from.length; at += 2) {
    const place = 2 * starts[digitOf(from[at]!, shift)]!++;
    to[place] = from[at]!;
    to[place + 1] = from[at + 1]!;
  }
}

/** Fills the columns from sorted pairs, and says how many keys there are. */
function group(pairs: Int32Array, { keys, postingStarts, postings }: Postings): number {
  let count = 0;
  for (let at = 0; at < postings.length; at++) {
    if (count === 0 || pairs[at * 2] !== keys[count - 1]) {
      keys[count] = pairs[at * 2]!;
      postingStarts[count++] = at;
    }
    postings[at] = pairs[at * 2 + 1]!;
  }
  return count;
}
