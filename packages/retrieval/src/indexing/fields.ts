/** The ways in which a file can hold a term. */
const FIELDS = [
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

/** The hash is a polynomial in this, so the hash of joined words follows from the hashes of the words. */
export const HASH_BASE = 0x2c9277b5;

export function hashTerm(term: string): number {
  let hash = 0;
  for (let at = 0; at < term.length; at++) hash = (Math.imul(hash, HASH_BASE) + term.charCodeAt(at)) | 0;
  return hash;
}

export const saltOf = (field: Field): number => Math.imul(FIELDS.indexOf(field), 0x9e3779b1);

/** The index holds 32-bit keys and no strings. A collision can add a weak hit, but never lose one. */
export const termKey = (field: Field, term: string): number => hashTerm(term) ^ saltOf(field);
