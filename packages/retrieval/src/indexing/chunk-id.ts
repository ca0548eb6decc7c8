import { hash } from 'node:crypto';
import type { FileRecord, Segment } from './segment.js';

const ID_BYTES = 16;
export const ID_WORDS = ID_BYTES / 4;

/** What is embedded of a chunk. It has no path and no CR, so it is the same in every clone and under any name. */
export const contentOf = (chunk: string): string => chunk.replaceAll('\r\n', '\n').trim();

/** In hex. */
export const idOf = (content: string): string => hash('sha256', content).slice(0, 2 * ID_BYTES);

/** The id in a row of a column of ids. */
export const idAt = ({ buffer, byteOffset }: Int32Array, row: number): string =>
  Buffer.from(buffer, byteOffset + row * ID_BYTES, ID_BYTES).toString('hex');

/** An id as a column holds it. A blank chunk has zeros. */
export const wordsOf = (id: string): Int32Array => new Int32Array(Uint8Array.from(Buffer.from(id, 'hex')).buffer);

export const hasIds = ({ chunkIds }: Segment): boolean => chunkIds.length > 0;

/** Makes a search of columns for some ids. Their first words tell most rows apart, with no string made. */
export function rowFinder(ids: Iterable<string>): (column: Int32Array) => [row: number, id: string][] {
  const wanted = new Set(ids);
  const firstWords = new Set([...wanted].map((id) => wordsOf(id)[0]!));
  // A table is several times quicker to ask than a set.
  const isPossible = new Uint8Array(1 << 16);
  for (const word of firstWords) isPossible[word & 0xffff] = 1;
  return (column) => {
    const rows: [number, string][] = [];
    for (let at = 0; at < column.length; at += ID_WORDS)
      if (isPossible[column[at]! & 0xffff] === 1 && firstWords.has(column[at]!))
        rows.push([at / ID_WORDS, idAt(column, at / ID_WORDS)]);
    return rows.filter(([, id]) => wanted.has(id));
  };
}

/** The chunks of a file that are worth embedding, by their numbers in its segment. */
export function chunksWithIds({ record, segment: { chunkIds } }: { record: FileRecord; segment: Segment }): number[] {
  const chunks = Array.from({ length: record.chunkCount }, (_, at) => record.firstChunk + at);
  return chunks.filter((chunk) => chunkIds[chunk * ID_WORDS] || chunkIds[chunk * ID_WORDS + 1]);
}
