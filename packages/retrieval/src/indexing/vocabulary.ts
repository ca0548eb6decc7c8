import { termsIn } from '../text/words.js';
import { termKey } from './fields.js';
import { IntList } from './int-list.js';

/** ASCII letters, digits and the underscore, and every byte of a longer UTF-8 character. */
const IS_WORD_BYTE = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte > 127 || /\w/.test(String.fromCharCode(byte))),
);

/** A slot of the table: two hashes of an identifier, and the range of its terms in `#terms`. */
const SLOT = 4;

/**
 * Numbers terms, and finds them in bytes. Code repeats its identifiers, so each is decoded, split and stemmed once,
 * and from then on is known by its hashes, with no string made.
 */
export class Vocabulary {
  /** The key of each term, by its number. */
  readonly keys = new IntList();
  readonly #numbers = new Map<number, number>();
  readonly #terms = new IntList();
  #table = new Int32Array(SLOT << 12);
  #identifiers = 0;

  numberOf(key: number): number {
    let number = this.#numbers.get(key);
    if (number === undefined) {
      number = this.keys.length;
      this.#numbers.set(key, number);
      this.keys.push(key);
    }
    return number;
  }

  /** Adds to `found` the number of every term in a range of bytes, once for each time that it occurs. */
  scan(bytes: Buffer, start: number, end: number, found: IntList): void {
    for (let at = start; at < end; at++) {
      let byte = bytes[at]!;
      if (IS_WORD_BYTE[byte] === 0) continue;
      const from = at;
      let hash = 0x1505;
      let check = 0;
      do {
        hash = Math.imul(hash ^ byte, 0x01000193);
        check = (Math.imul(check, 131) + byte) | 0;
      } while (++at < end && IS_WORD_BYTE[(byte = bytes[at]!)] === 1);

      // A check of 0 marks a free slot.
      check ||= 1;
      let slot = this.#slotOf(hash, check);
      if (this.#table[slot + 1] === 0) slot = this.#learn(bytes.toString('utf8', from, at), hash, check);
      const terms = this.#terms.items;
      for (let term = this.#table[slot + 2]!, last = this.#table[slot + 3]!; term < last; term++)
        found.push(terms[term]!);
    }
  }

  #slotOf(hash: number, check: number): number {
    const table = this.#table;
    const mask = table.length - 1;
    let slot = ((hash ^ (hash >>> 15)) * SLOT) & mask;
    while (table[slot + 1] !== 0 && (table[slot] !== hash || table[slot + 1] !== check)) slot = (slot + SLOT) & mask;
    return slot;
  }

  #learn(identifier: string, hash: number, check: number): number {
    if (++this.#identifiers * SLOT * 2 > this.#table.length) this.#grow();
    const first = this.#terms.length;
    for (const term of termsIn(identifier)) this.#terms.push(this.numberOf(termKey('text', term)));
    return this.#store(hash, check, first, this.#terms.length);
  }

  #store(hash: number, check: number, first: number, last: number): number {
    const slot = this.#slotOf(hash, check);
    this.#table[slot] = hash;
    this.#table[slot + 1] = check;
    this.#table[slot + 2] = first;
    this.#table[slot + 3] = last;
    return slot;
  }

  #grow(): void {
    const old = this.#table;
    this.#table = new Int32Array(old.length * 2);
    for (let slot = 0; slot < old.length; slot += SLOT) {
      if (old[slot + 1] !== 0) this.#store(old[slot]!, old[slot + 1]!, old[slot + 2]!, old[slot + 3]!);
    }
  }
}
