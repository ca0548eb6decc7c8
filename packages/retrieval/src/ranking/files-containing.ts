import type { Corpus, IndexedFile } from '../indexing/corpus.js';
import { termsIn } from '../text/words.js';

/** The text files that have every term of an identifier: those that define it, then source, then the rest. */
export function filesContaining(corpus: Corpus, identifier: string): string[] {
  let files = corpus.files.filter((file): file is IndexedFile => file?.record.isText === true);
  for (const term of new Set(termsIn(identifier))) {
    const holders = new Set(corpus.matches('text', term).ids);
    files = files.filter(({ id }) => holders.has(id));
  }
  const definers = new Set(corpus.matches('symbol', identifier).ids);
  const merit = ({ id, record }: IndexedFile): number =>
    (definers.has(id) ? 2 : 0) + (record.role === 'source' ? 1 : 0);
  return files
    .sort((a, b) => merit(b) - merit(a) || (a.record.path < b.record.path ? -1 : 1))
    .map(({ record }) => record.path);
}
