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
 * The head of a file of vectors, which is all of it that is kept in memory. It has a sketch of each vector: for each of its
 * first dimensions a bit for its side of the file's mean, and how far from the mean it lies.
 */
export interface VectorFile {
  path: string;
  count: number;
  dimension: number;
  ids: Int32Array;
  days: Int32Array;
  mean: Float32Array;
  distances: Float32Array;
  signs: Int32Array;
}

/** More would make a larger model's every query slower, for a shortlist that is little better. */
const MAX_SIGNS = 384;

const signCount = (dimension: number): number => Math.min(dimension, MAX_SIGNS);
const signWords = (dimension: number): number => Math.ceil(signCount(dimension) / 32);
const headBytes = (count: number, dimension: number): number =>
  HEADER_BYTES + 4 * dimension + 4 * count * (ID_WORDS + 2 + signWords(dimension));

function columnsOf(buffer: ArrayBuffer, count: number, dimension: number): Omit<VectorFile, 'path'> {
  const ids = new Int32Array(buffer, HEADER_BYTES, count * ID_WORDS);
  const endOf = ({ byteOffset, byteLength }: ArrayBufferView): number => byteOffset + byteLength;
  const days = new Int32Array(buffer, endOf(ids), count);
  const mean = new Float32Array(buffer, endOf(days), dimension);
  const distances = new Float32Array(buffer, endOf(mean), count);
  const signs = new Int32Array(buffer, endOf(distances), count * signWords(dimension));
  return { count, dimension, ids, days, mean, distances, signs };
}

/** Sets a bit for each dimension in which a vector is above the mean, and gives its distance from the mean. */
function sketch(vector: Float32Array, mean: Float32Array, signs: Int32Array): number {
  let squares = 0;
  for (let at = 0; at < vector.length; at++) {
    const offset = vector[at]! - mean[at]!;
    if (at < MAX_SIGNS) signs[at >> 5]! |= Number(offset > 0) << (at % 32);
    squares += offset * offset;
  }
  return Math.sqrt(squares);
}

/** The head, then the vectors. */
export function encodeVectors(points: DatedPoint[]): Uint8Array {
  const [count, dimension] = [points.length, points[0]!.vector.length];
  const head = headBytes(count, dimension);
  const buffer = new ArrayBuffer(head + 4 * count * dimension);
  new Int32Array(buffer, SEAL_BYTES, 2).set([count, dimension]);
  const { ids, days, mean, distances, signs } = columnsOf(buffer, count, dimension);
  const vectors = new Float32Array(buffer, head);
  for (const { vector } of points) for (let at = 0; at < dimension; at++) mean[at]! += vector[at]! / count;
  points.forEach(({ id, day, vector }, row) => {
    ids.set(wordsOf(id), row * ID_WORDS);
    days[row] = day;
    vectors.set(vector, row * dimension);
    distances[row] = sketch(vector, mean, signs.subarray(row * signWords(dimension)));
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

/**
 * Estimates how similar each vector of a file is to a query. Seen from the mean, the share of signs that differ tells
 * the angle between two vectors, and with their distances from it, how far apart they are.
 */
export function estimator(query: Float32Array): (file: VectorFile, estimates: Float64Array) => void {
  const count = signCount(query.length);
  const cosines = Float32Array.from({ length: count + 1 }, (_, differing) => Math.cos((Math.PI * differing) / count));
  return (file, estimates) => {
    const own = new Int32Array(signWords(query.length));
    estimateRows(file, own, sketch(query, file.mean, own), cosines, estimates);
  };
}

function estimateRows(
  { distances, signs }: VectorFile,
  own: Int32Array,
  distance: number,
  cosines: Float32Array,
  estimates: Float64Array,
): void {
  for (let row = 0; row < distances.length; row++) {
    const other = distances[row]!;
    const cosine = cosines[countDiffering(own, signs, row * own.length)]!;
    estimates[row] = 1 + distance * other * cosine - (distance * distance + other * other) / 2;
  }
}

function countDiffering(own: Int32Array, signs: Int32Array, start: number): number {
  let count = 0;
  for (let at = 0; at < own.length; at++) {
    let bits = own[at]! ^ signs[start + at]!;
    bits = (bits - ((bits >>> 1) & 0x55555555)) | 0;
    bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
    count += Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return count;
}
