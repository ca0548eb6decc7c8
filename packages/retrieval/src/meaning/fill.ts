import { Pace } from '@epiphany/workspace/internal';
import { contentOf, ID_WORDS, idAt, idOf } from '../indexing/chunk-id.js';
import { ChunkReader } from '../indexing/chunk-reader.js';
import type { IndexedFile } from '../indexing/corpus.js';
import { ROLES } from '../indexing/paths.js';
import { today } from './vector-store.js';
import type { Vectors } from './vectors.js';

/** Marks are renewed no oftener than this, so that using a store seldom writes to it. */
const RENEW_AFTER_DAYS = 7;
/** With the above, nothing goes that was used in the last 30 days. */
export const PRUNE_AFTER_DAYS = 30 + RENEW_AFTER_DAYS;

export interface Wanted {
  id: string;
  file: IndexedFile;
  chunk: number;
}

/** The chunks of a file that were given an id, by their numbers in its segment. */
export function embeddedChunksOf({ record, segment: { chunkIds } }: IndexedFile): number[] {
  const chunks = Array.from({ length: record.chunkCount }, (_, at) => record.firstChunk + at);
  return chunks.filter((chunk) => chunkIds[chunk * ID_WORDS] || chunkIds[chunk * ID_WORDS + 1]);
}

/** Asks the store about these files. `missing` has each content once, source first; `ageing` are ids to mark as in use. */
export async function survey(vectors: Vectors, files: IndexedFile[]): Promise<{ missing: Wanted[]; ageing: string[] }> {
  const wanted = new Map<string, Wanted>();
  const inOrder = files.toSorted((a, b) => ROLES.indexOf(a.record.role) - ROLES.indexOf(b.record.role));
  await Pace.each(inOrder, (file) => {
    if (vectors.options.allows?.(file.record.path) === false) return;
    for (const chunk of embeddedChunksOf(file)) {
      const id = idAt(file.segment.chunkIds, chunk);
      if (!wanted.has(id)) wanted.set(id, { id, file, chunk });
    }
  });
  const days = await (await vectors.store()).lastUsed([...wanted.keys()]);
  return {
    missing: [...wanted.values()].filter(({ id }) => !days.has(id)),
    ageing: [...days].flatMap(([id, day]) => (day <= today() - RENEW_AFTER_DAYS ? id : [])),
  };
}

/** Embeds and stores those of the chunks that their files still have, and gives them. */
export async function embedBatch(root: string, vectors: Vectors, batch: Wanted[]): Promise<Wanted[]> {
  const reader = new ChunkReader(root);
  const chunks = batch
    .filter(({ file }) => vectors.options.allows?.(file.record.path) ?? true)
    .map((wanted) => ({ ...wanted, content: contentOf(reader.read(wanted.file, wanted.chunk)?.text ?? '') }))
    .filter(({ id, content }) => idOf(content) === id);
  if (chunks.length === 0) return [];
  const embedded = await vectors.embedChunks(chunks.map(({ content }) => content));
  await (await vectors.store()).put(
    chunks.map(({ id }, at) => ({ id, vector: embedded[at]! })),
    today(),
  );
  return chunks;
}
