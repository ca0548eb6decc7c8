import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { ID_WORDS, idAt, wordsOf } from '../indexing/chunk-id.js';
import { isIntact, seal, SEAL_BYTES } from '../indexing/seal.js';
import type { Point } from './vector-store.js';

/** Apart from the version of segments, since vectors cost far more to make again. */
const VERSION = 1;
/** The seal, then the number of vectors and their dimension. */
const HEADER_BYTES = SEAL_BYTES + 8;

export interface DatedPoint extends Point {
  day: number;
}

/**
 * The head of a file of vectors, which is all of it that is kept in memory. It has a sketch of each vector: one bit a
 * dimension for its side of the file's mean, and how far from the mean it lies.
 */
export interface VectorFile {
  path: string;
  count: number;
  dimension: number;
  ids: Int32Array;
  days: Int32Array;
  mean: Float32Array;
  scales: Float32Array;
  signs: Uint8Array;
}

const signBytes = (dimension: number): number => 4 * Math.ceil(dimension / 32);
const headBytes = (count: number, dimension: number): number =>
  HEADER_BYTES + 4 * dimension + count * (4 * ID_WORDS + 8 + signBytes(dimension));

function columnsOf(buffer: ArrayBuffer, count: number, dimension: number): Omit<VectorFile, 'path'> {
  const ids = new Int32Array(buffer, HEADER_BYTES, count * ID_WORDS);
  const endOf = ({ byteOffset, byteLength }: ArrayBufferView): number => byteOffset + byteLength;
  const days = new Int32Array(buffer, endOf(ids), count);
  const mean = new Float32Array(buffer, endOf(days), dimension);
  const scales = new Float32Array(buffer, endOf(mean), count);
  const signs = new Uint8Array(buffer, endOf(scales), count * signBytes(dimension));
  return { count, dimension, ids, days, mean, scales, signs };
}

/** The head, then the vectors. */
export function encodeVectors(points: DatedPoint[]): Uint8Array {
  const [count, dimension] = [points.length, points[0]!.vector.length];
  const head = headBytes(count, dimension);
  const buffer = new ArrayBuffer(head + 4 * count * dimension);
  new Int32Array(buffer, SEAL_BYTES, 2).set([count, dimension]);
  const { ids, days, mean, scales, signs } = columnsOf(buffer, count, dimension);
  const vectors = new Float32Array(buffer, head);
  for (const { vector } of points) for (let at = 0; at < dimension; at++) mean[at]! += vector[at]! / count;
  points.forEach(({ id, day, vector }, row) => {
    ids.set(wordsOf(id), row * ID_WORDS);
    days[row] = day;
    vectors.set(vector, row * dimension);
    const start = row * signBytes(dimension);
    let [sum, squares] = [0, 0];
    for (let at = 0; at < dimension; at++) {
      const offset = vector[at]! - mean[at]!;
      signs[start + (at >> 3)]! |= Number(offset > 0) << (at & 7);
      sum += Math.abs(offset);
      squares += offset * offset;
    }
    // This scale makes the sketch's estimate exact for a query that points the same way.
    scales[row] = squares / (sum || 1);
  });
  seal(new Uint8Array(buffer, 0, head), VERSION);
  return new Uint8Array(buffer);
}

function withOpen<T>(path: string, use: (descriptor: number) => T): T {
  const descriptor = openSync(path, 'r');
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Undefined if the file is damaged. */
export function readHead(path: string): VectorFile | undefined {
  return withOpen(path, (descriptor) => {
    const sizes = new Uint32Array(2);
    readSync(descriptor, sizes, 0, sizes.byteLength, SEAL_BYTES);
    const [count = 0, dimension = 0] = sizes;
    const length = headBytes(count, dimension);
    if (fstatSync(descriptor).size !== length + 4 * count * dimension) return undefined;
    const head = new Uint8Array(length);
    readSync(descriptor, head, 0, length, 0);
    return isIntact(head, VERSION) ? { path, ...columnsOf(head.buffer, count, dimension) } : undefined;
  });
}

export function readPoints({ path, count, dimension, ids, days }: VectorFile, rows: number[]): DatedPoint[] {
  const head = headBytes(count, dimension);
  return withOpen(path, (descriptor) =>
    rows.map((row) => {
      const vector = new Float32Array(dimension);
      readSync(descriptor, vector, 0, vector.byteLength, head + row * vector.byteLength);
      return { id: idAt(ids, row), day: days[row]!, vector };
    }),
  );
}

/** Estimates from their sketches how similar the vectors of files are to a query, at one addition for eight dimensions. */
export function estimator(query: Float32Array): (file: VectorFile, estimates: Float64Array) => void {
  const width = signBytes(query.length);
  const sums = new Float32Array(width * 256);
  for (let byte = 0; byte < width; byte++) {
    const part = query.subarray(byte * 8, byte * 8 + 8);
    sums[byte * 256] = -part.reduce((sum, value) => sum + value, 0);
    for (let bits = 1; bits < 256; bits++)
      sums[byte * 256 + bits] =
        sums[byte * 256 + (bits & (bits - 1))]! + 2 * (part[31 - Math.clz32(bits & -bits)] ?? 0);
  }
  return ({ count, mean, scales, signs }, estimates) => {
    const base = mean.reduce((sum, value, at) => sum + value * query[at]!, 0);
    for (let row = 0, at = 0; row < count; row++) {
      let sum = 0;
      for (let table = 0; table < sums.length; table += 256) sum += sums[table + signs[at++]!]!;
      estimates[row] = base + scales[row]! * sum;
    }
  };
}
