import { chunksWithIds, idAt, rowFinder } from '../indexing/chunk-id.js';
import type { Corpus, IndexedFile } from '../indexing/corpus.js';
import type { Neighbour } from '../ranking/rank.js';
import type { VectorStore } from './vector-store.js';

export type Near = Awaited<ReturnType<VectorStore['nearest']>>;

const NEIGHBOURS = 50;
/** A longer list of ids makes too large a request. */
const MAX_AMONG = 10_000;
const WIDE_NET = 1000;

/** Where in the local files the chunks with these ids are. What only other branches or old versions have is left out. */
export function placeNeighbours(corpus: Corpus, near: Near, allowed: Set<number> | undefined): Neighbour[] {
  if (near.length === 0) return [];
  const similarities = new Map(near.map(({ id, similarity }) => [id, similarity]));
  const rowsIn = rowFinder(similarities.keys());
  return corpus.segments.flatMap(({ segment, idByChunk }) =>
    rowsIn(segment.chunkIds).flatMap(([chunk, id]) => {
      const file = corpus.files[idByChunk[chunk]!];
      return file && (allowed?.has(file.id) ?? true) ? { file, chunk, similarity: similarities.get(id)! } : [];
    }),
  );
}

/** A store holds more than is being searched. If that crowds out the rest, it is asked again. */
export async function findNear(
  store: VectorStore,
  vector: Float32Array,
  corpus: Corpus,
  allowed: Set<number> | undefined,
): Promise<Near> {
  const near = await store.nearest(vector, NEIGHBOURS);
  if (near.length < NEIGHBOURS || placeNeighbours(corpus, near, allowed).length >= NEIGHBOURS / 2) return near;
  const files = corpus.files.filter((file): file is IndexedFile => !!file && (allowed?.has(file.id) ?? true));
  if (files.reduce((sum, { record }) => sum + record.chunkCount, 0) > MAX_AMONG) return store.nearest(vector, WIDE_NET);
  const among = files.flatMap((file) => chunksWithIds(file).map((chunk) => idAt(file.segment.chunkIds, chunk)));
  return among.length > 0 ? store.nearest(vector, NEIGHBOURS, among) : [];
}
