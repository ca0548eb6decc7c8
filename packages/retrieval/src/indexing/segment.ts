import { lowerBound } from '@epiphany/protocol';
import type { Stamp } from '@epiphany/workspace';
import type { Role } from './paths.js';
import { seal, SEAL_BYTES } from './seal.js';

export interface FileRecord {
  path: string;
  stamp: Stamp;
  role: Role;
  nameStems: string[];
  /** False for a file that is found by its path alone. */
  isText: boolean;
  /** The stamp was too new to rely on. */
  unsettled: boolean;
  /** In terms. */
  length: number;
  lineCount: number;
  firstChunk: number;
  chunkCount: number;
}

/** A posting is one integer: a chunk's number, then how often the term is in it. */
export const COUNT_BITS = 8;
export const MAX_COUNT = (1 << COUNT_BITS) - 1;

const COLUMNS = ['keys', 'postingStarts', 'postings', 'chunkLines', 'chunkStarts', 'chunkLengths', 'chunkIds'] as const;
export type Columns = Record<(typeof COLUMNS)[number], Int32Array>;

/**
 * The index of a batch of files, which never changes. It is the same bytes in a worker, in memory and on disk.
 * `keys` is sorted, and the postings of `keys[i]` run from `postingStarts[i]` to `postingStarts[i + 1]`.
 * `chunkIds` is empty unless the segment was built for embeddings.
 */
export interface Segment extends Columns {
  files: FileRecord[];
  bytes: Uint8Array<ArrayBuffer>;
}

// The seal and the length of each column; then the columns; then the files, as JSON.
const HEADER_WORDS = SEAL_BYTES / 4 + COLUMNS.length;

export function encodeSegment(files: FileRecord[], columns: Columns): Uint8Array<ArrayBuffer> {
  const json = Buffer.from(JSON.stringify(files));
  const lengths = COLUMNS.map((name) => columns[name].length);
  const words = lengths.reduce((sum, length) => sum + length, HEADER_WORDS);
  const bytes = new Uint8Array(words * 4 + json.length);
  const view = new Int32Array(bytes.buffer, 0, words);
  view.set(lengths, SEAL_BYTES / 4);
  let at = HEADER_WORDS;
  for (const name of COLUMNS) {
    view.set(columns[name], at);
    at += columns[name].length;
  }
  bytes.set(json, words * 4);
  seal(bytes);
  return bytes;
}

export function decodeSegment(bytes: Uint8Array<ArrayBuffer>): Segment {
  const lengths = new Int32Array(bytes.buffer, bytes.byteOffset + SEAL_BYTES, COLUMNS.length).values();
  let at = HEADER_WORDS * 4;
  const next = (): Int32Array => {
    const column = new Int32Array(bytes.buffer, bytes.byteOffset + at, lengths.next().value);
    at += column.byteLength;
    return column;
  };
  // In the order of COLUMNS.
  return {
    keys: next(),
    postingStarts: next(),
    postings: next(),
    chunkLines: next(),
    chunkStarts: next(),
    chunkLengths: next(),
    chunkIds: next(),
    files: JSON.parse(new TextDecoder().decode(bytes.subarray(at))),
    bytes,
  };
}

const NONE = new Int32Array(0);

/** The postings of a term, in the order of their chunks. */
export function postingsOf({ keys, postingStarts, postings }: Segment, key: number): Int32Array {
  const at = lowerBound(keys, key);
  return keys[at] === key ? postings.subarray(postingStarts[at], postingStarts[at + 1]) : NONE;
}

/** The chunks of one file that have a key, in order. */
export function chunksWith({ segment, record }: { segment: Segment; record: FileRecord }, key: number): number[] {
  const postings = postingsOf(segment, key);
  const placeOf = (chunk: number): number => lowerBound(postings, chunk << COUNT_BITS);
  const own = postings.subarray(placeOf(record.firstChunk), placeOf(record.firstChunk + record.chunkCount));
  const chunks: number[] = [];
  for (let at = 0; at < own.length; at++) chunks.push(own[at]! >> COUNT_BITS);
  return chunks;
}
