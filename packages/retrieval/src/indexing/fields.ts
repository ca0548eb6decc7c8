/** The ways in which a file can hold a term. */
export const FIELDS = [
  /** Anywhere in its text. */
  'text',
  /** In the name of something that it defines. */
  'defined',
  /** As the exact name of something that it defines. The count is the definition's rank. */
  'symbol',
  /** In its own name. */
  'name',
  /** As the start or end of a word of its name: `pool` in `threadpool.c`. */
  'namePart',
  /** In the name of a folder above it. */
  'folder',
  /** As its whole name, up to the first dot. */
  'title',
] as const;
export type Field = (typeof FIELDS)[number];

/** The index holds 32-bit FNV-1a hashes and no strings. A collision can add a weak hit, but never lose one. */
export function termKey(field: Field, term: string): number {
  let hash = Math.imul(0x811c9dc5 ^ FIELDS.indexOf(field), 0x01000193);
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193);
  return hash;
}
