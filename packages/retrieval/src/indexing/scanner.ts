import { MAX_IDENTIFIER_LENGTH, MIN_STEMMED_LENGTH, stemOf, termsIn } from '../text/words.js';
import { HASH_BASE, hashTerm } from './fields.js';
import type { IntList } from './int-list.js';

const POWERS = new Int32Array(MAX_IDENTIFIER_LENGTH + 1).fill(1);
for (let at = 1; at < POWERS.length; at++) POWERS[at] = Math.imul(POWERS[at - 1]!, HASH_BASE);

/** ASCII letters, digits and the underscore, and every byte of a longer character. */
const IN_IDENTIFIER = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte > 127 || /\w/.test(String.fromCharCode(byte))),
);

const isLower = (byte: number): boolean => (byte - 0x61) >>> 0 < 26;
const isUpper = (byte: number): boolean => (byte - 0x41) >>> 0 < 26;
const isDigit = (byte: number): boolean => (byte - 0x30) >>> 0 < 10;
const byteAt = (bytes: Buffer, at: number, end: number): number => (at < end ? bytes[at]! : 0);

/** Where a word that starts with two capitals ends: `URL`, `URLs`, or the `HTTP` of `HTTPServer`. */
function endOfAcronym(bytes: Buffer, at: number, end: number): number {
  while (isUpper(byteAt(bytes, at, end))) at++;
  const next = byteAt(bytes, at, end);
  if (!isLower(next)) return at;
  return next === 0x73 && !isLower(byteAt(bytes, at + 1, end)) ? at + 1 : at - 1;
}

/** 65,536 slots of four: a word's hash and its check, its stem's hash and length. A new word takes over its slot. */
const STEMS = new Int32Array(4 << 16);

function learnStem(slot: number, hash: number, check: number, word: string): void {
  const stem = stemOf(word.toLowerCase());
  STEMS[slot] = hash;
  STEMS[slot + 1] = check;
  STEMS[slot + 2] = hashTerm(stem);
  STEMS[slot + 3] = stem.length;
}

/**
 * Adds to `found` the hash of each term in a range of UTF-8, just as `termsIn` would give them. Indexing spends most
 * of its time here, so for ASCII it makes no string but the first of each word, to stem it.
 */
export function scanTerms(bytes: Buffer, start: number, end: number, found: IntList): void {
  for (let at = scanAscii(bytes, start, end, found); at < end; at = scanAscii(bytes, at, end, found)) {
    const from = at;
    while (IN_IDENTIFIER[byteAt(bytes, at, end)] === 1) at++;
    for (const term of termsIn(bytes.toString('utf8', from, at))) found.push(hashTerm(term));
  }
}

/** Stops at the start of an identifier that is too long or not ASCII, or at the end, and says where. */
function scanAscii(bytes: Buffer, at: number, end: number, found: IntList): number {
  // V8 keeps locals in registers, but reads a module's variables again at each use.
  const inIdentifier = IN_IDENTIFIER;
  const stems = STEMS;
  const base = HASH_BASE | 0;
  const hashes = found.reserve(2 * (end - at));
  let count = found.length;
  for (; at < end; at++) {
    let byte = bytes[at]!;
    if (inIdentifier[byte] === 0) continue;
    const start = at;
    const firstWord = count;
    let joined = 0;
    do {
      const wordStart = at;
      let hash = byte | 0x20;
      let check = hash;
      if (byte === 0x5f) {
        byte = byteAt(bytes, ++at, end);
        continue;
      } else if (isDigit(byte)) {
        while (isDigit((byte = byteAt(bytes, ++at, end)))) hash = (Math.imul(hash, base) + byte) | 0;
        check = 0;
      } else if (isUpper(byte) && isUpper(byteAt(bytes, at + 1, end))) {
        for (const wordEnd = endOfAcronym(bytes, at, end); ++at < wordEnd; ) {
          hash = (Math.imul(hash, base) + (bytes[at]! | 0x20)) | 0;
          check = (Math.imul(check, 33) + (bytes[at]! | 0x20)) | 0;
        }
        byte = byteAt(bytes, at, end);
      } else if (byte < 0x80) {
        while (isLower((byte = byteAt(bytes, ++at, end)))) {
          hash = (Math.imul(hash, base) + byte) | 0;
          check = (Math.imul(check, 33) + byte) | 0;
        }
      }
      if (byte >= 0x80 || at - start > MAX_IDENTIFIER_LENGTH) {
        found.length = firstWord;
        return start;
      }

      let length = at - wordStart;
      if (length >= MIN_STEMMED_LENGTH && check !== 0) {
        const slot = (Math.imul(hash, base) >>> 16) << 2;
        if (stems[slot] !== hash || stems[slot + 1] !== check)
          learnStem(slot, hash, check, bytes.toString('latin1', wordStart, at));
        hash = stems[slot + 2]!;
        length = stems[slot + 3]!;
      }
      hashes[count++] = hash;
      joined = count - firstWord === 1 ? hash : (Math.imul(joined, POWERS[length]!) + hash) | 0;
    } while (inIdentifier[byte] === 1);

    if (at - start > MAX_IDENTIFIER_LENGTH) {
      found.length = firstWord;
      return start;
    }
    if (count - firstWord > 1) hashes[count++] = joined;
  }
  found.length = count;
  return end;
}
