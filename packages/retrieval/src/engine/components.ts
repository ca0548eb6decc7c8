// Our parts for Orama. Its own would hold every chunk's text, and a tree of strings for the postings.
import type { AnyIndexStore, IIndex } from '@orama/orama';
import type { FileRecord, Segment } from '../indexing/segment.js';
import type { Corpus } from './corpus.js';

/** A document is a file. Its text was tokenized when its segment was built, and stays on disk. */
export interface FileDocument {
  id: string;
  path: string;
  segment: Segment;
  record: FileRecord;
}

export const SCHEMA = { path: 'string' } as const;

type Ranker = (query: string, allowed: Set<number> | undefined) => [id: number, score: number][];

/** Documents in an array, by Orama's number for them. */
export class CompactStore {
  readonly #documents: (FileDocument | undefined)[] = [];
  readonly #numbers = new Map<string, number>();

  create(): object {
    return {};
  }

  get(_data: unknown, id: string | number): FileDocument | undefined {
    return this.#documents[typeof id === 'number' ? id : (this.#numbers.get(id) ?? 0)];
  }

  getMultiple(data: unknown, ids: number[]): (FileDocument | undefined)[] {
    return ids.map((id) => this.get(data, id));
  }

  store(_data: unknown, id: string, number: number, document: FileDocument): boolean {
    this.#numbers.set(id, number);
    this.#documents[number] = document;
    return true;
  }

  remove(_data: unknown, id: string, number: number): boolean {
    this.#documents[number] = undefined;
    return this.#numbers.delete(id);
  }

  count(): number {
    return this.#numbers.size;
  }
}

const isInside = (path: string, prefix: string): boolean =>
  path.startsWith(prefix) && (path[prefix.length] ?? '/') === '/';

/** An index over the typed-array postings of segments. A `where` on `path` takes folded paths of files or folders. */
export function compactIndex(corpus: Corpus, store: CompactStore, rank: Ranker): Partial<IIndex<AnyIndexStore>> {
  return {
    create: () => ({ vectorIndexes: {} }),
    getSearchableProperties: () => Object.keys(SCHEMA),
    getSearchablePropertiesWithTypes: () => SCHEMA,
    insert(_component, data, _property, _path, id) {
      const document = store.get(data, id);
      if (document) corpus.add(id, document.segment, document.record);
    },
    remove(_component, _data, _property, _path, id) {
      corpus.remove(id);
      return true;
    },
    searchByWhereClause(_data, _tokenizer, where) {
      const prefixes = Object.values(where).flat().map(String);
      const allowed = new Set<number>();
      for (const file of corpus.files) {
        if (file && prefixes.some((prefix) => isInside(file.foldedPath, prefix))) allowed.add(file.id);
      }
      return allowed;
    },
    search: (_data, term, _tokenizer, _language, _properties, _exact, _typos, _boost, _relevance, _count, allowed) =>
      rank(term, allowed),
  };
}
