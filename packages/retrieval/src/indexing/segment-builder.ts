import { join } from 'node:path';
import { outline, type Chunk } from '../text/outline.js';
import { isAscii, termsOf } from '../text/words.js';
import { termKey, type Field } from './fields.js';
import { IntList } from './int-list.js';
import { holdsCode, pathTerms, roleOfPath, type Role } from './paths.js';
import { COUNT_BITS, encodeSegment, MAX_COUNT, type Columns, type FileRecord } from './segment.js';
import { isUnsettled, readTextFile, stampOf } from './source-file.js';
import type { Vocabulary } from './vocabulary.js';

const GENERATED_NOTICE =
  /@generated|\b(code|file|was|auto-?|automatically) ?generated\b[^]{0,120}\bdo not (edit|modify)/i;
const MINIFIED_LINE_BYTES = 400;
const BOM = '\xef\xbb\xbf';

function roleOf(path: string, text: string): Role {
  const role = roleOfPath(path);
  if (GENERATED_NOTICE.test(text.slice(0, 600))) return 'generated';
  // Prose may have a paragraph to a line.
  const head = text.slice(0, 8000);
  const minified =
    role !== 'prose' && head.length > 2000 && head.length / head.split('\n').length > MINIFIED_LINE_BYTES;
  return minified ? 'generated' : role;
}

/** Reads files and makes one segment of them. */
export class SegmentBuilder {
  readonly #files: FileRecord[] = [];
  readonly #chunkLines = new IntList();
  readonly #chunkStarts = new IntList();
  readonly #chunkLengths = new IntList();
  /** The terms of the chunk in hand, with repeats. */
  readonly #found = new IntList();
  /** By term: how often it is in the chunk in hand. */
  readonly #counts = new IntList();
  /** All postings so far in the order of their chunks, and the term of each. */
  readonly #postings = new IntList();
  readonly #postingTerms = new IntList();

  constructor(
    private readonly root: string,
    private readonly vocabulary: Vocabulary,
  ) {}

  add(path: string): void {
    const file = join(this.root, path);
    // Stamped before it is read, so that an edit in between shows as a change later.
    const stamp = stampOf(file);
    if (!stamp) return;
    const unsettled = isUnsettled(stamp);
    const content = readTextFile(file);
    const bytes = content ?? Buffer.alloc(0);
    const text = bytes.toString('latin1');
    const skip = text.startsWith(BOM) ? BOM.length : 0;
    const role = roleOf(path, text);
    const chunks = outline(text.slice(skip), holdsCode(role));

    const firstChunk = this.#chunkLines.length;
    for (const [field, terms] of pathTerms(path)) for (const term of new Set(terms)) this.#note(field, term);
    let length = 0;
    for (const chunk of chunks) length += this.#addChunk(bytes, chunk, skip);
    const isText = content !== undefined;
    this.#files.push({ path, ...stamp, role, isText, unsettled, length, firstChunk, chunkCount: chunks.length });
  }

  finish(): Uint8Array<ArrayBuffer> {
    return encodeSegment(this.#files, {
      ...invert(this.vocabulary.keys.view(), this.#postingTerms.view(), this.#postings.view()),
      chunkLines: this.#chunkLines.view(),
      chunkStarts: this.#chunkStarts.view(),
      chunkLengths: this.#chunkLengths.view(),
    });
  }

  #note(field: Field, term: string, times = 1): void {
    const number = this.vocabulary.numberOf(termKey(field, term));
    for (let time = 0; time < times; time++) this.#found.push(number);
  }

  #addChunk(bytes: Buffer, { line, start, end, definitions }: Chunk, skip: number): number {
    for (const definition of definitions) {
      const name = isAscii(definition.name) ? definition.name : Buffer.from(definition.name, 'latin1').toString();
      this.#note('symbol', name, definition.rank);
      for (const term of termsOf(name)) this.#note('defined', term);
    }
    const before = this.#found.length;
    this.vocabulary.scan(bytes, start + skip, end + skip, this.#found);
    const length = this.#found.length - before;
    this.#post(this.#chunkLines.length);
    this.#chunkLines.push(line);
    this.#chunkStarts.push(start + skip);
    this.#chunkLengths.push(length);
    return length;
  }

  /** Turns the terms found into one posting each. */
  #post(chunk: number): void {
    while (this.#counts.length < this.vocabulary.keys.length) this.#counts.push(0);
    const counts = this.#counts.items;
    const { items: found, length } = this.#found;
    const first = this.#postingTerms.length;
    for (let at = 0; at < length; at++) if (counts[found[at]!]!++ === 0) this.#postingTerms.push(found[at]!);
    const terms = this.#postingTerms.items;
    for (let at = first; at < this.#postingTerms.length; at++) {
      this.#postings.push((chunk << COUNT_BITS) | Math.min(counts[terms[at]!]!, MAX_COUNT));
      counts[terms[at]!] = 0;
    }
    this.#found.length = 0;
  }
}

/** Groups postings by term with a counting sort, which keeps each term's chunks in order. */
function invert(
  keyByTerm: Int32Array,
  terms: Int32Array,
  unsorted: Int32Array,
): Pick<Columns, 'keys' | 'postingStarts' | 'postings'> {
  const places = new Int32Array(keyByTerm.length);
  const used = new IntList();
  for (let at = 0; at < terms.length; at++) if (places[terms[at]!]!++ === 0) used.push(terms[at]!);

  // Sorts (term, key) pairs as 64-bit integers, with the key as the high half: far faster than with a comparator.
  const pairs = new Int32Array(used.length * 2);
  for (let at = 0; at < used.length; at++) {
    pairs[at * 2] = used.items[at]!;
    pairs[at * 2 + 1] = keyByTerm[used.items[at]!]!;
  }
  new BigInt64Array(pairs.buffer).sort();

  const keys = new Int32Array(used.length);
  const postingStarts = new Int32Array(used.length + 1);
  for (let at = 0; at < used.length; at++) {
    const term = pairs[at * 2]!;
    keys[at] = pairs[at * 2 + 1]!;
    postingStarts[at + 1] = postingStarts[at]! + places[term]!;
    places[term] = postingStarts[at]!;
  }
  const postings = new Int32Array(unsorted.length);
  for (let at = 0; at < terms.length; at++) postings[places[terms[at]!]!++] = unsorted[at]!;
  return { keys, postingStarts, postings };
}
