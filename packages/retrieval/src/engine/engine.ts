import { create, insert, remove, search, type AnyOrama } from '@orama/orama';
import type { FileRecord, Segment } from '../indexing/segment.js';
import { rank, type Ranking } from '../ranking/rank.js';
import { spreadHits, type Hit } from '../ranking/spread.js';
import { compactIndex, CompactStore, SCHEMA, type FileDocument } from './components.js';
import { Corpus } from './corpus.js';

export interface Answer {
  hits: Hit[];
  /** The query's words, each with what it is worth in this corpus. */
  words: Map<string, number>;
}

/** An Orama database of files. It touches no disk. */
export class Engine {
  readonly corpus = new Corpus();
  readonly #store = new CompactStore();
  // Orama tells an index no limit, and takes only scores from it. The rest of a search passes through these two.
  #limit = 0;
  #ranking: Ranking | undefined;

  readonly #database: AnyOrama = create({
    schema: SCHEMA,
    sort: { enabled: false },
    components: {
      // Documents are ours, and flat.
      validateSchema: () => undefined,
      getDocumentProperties: ({ path }) => ({ path }),
      documentsStore: this.#store,
      index: compactIndex(this.corpus, this.#store, (query, allowed) => {
        this.#ranking = rank(this.corpus, query, { limit: this.#limit, allowed });
        return this.#ranking.files.map(({ file, score }) => [file.id, score]);
      }),
    },
  });

  records(): FileRecord[] {
    return this.corpus.files.filter((file) => file !== undefined).map(({ record }) => record);
  }

  recordOf(path: string): FileRecord | undefined {
    return this.#store.get(undefined, path)?.record;
  }

  // With components that are all synchronous, Orama's calls return no promises.
  add(segment: Segment, record: FileRecord): void {
    const document: FileDocument = { id: record.path, path: record.path, segment, record };
    void insert(this.#database, document);
  }

  delete(path: string): void {
    void remove(this.#database, path);
  }

  /** `prefixes` are folded paths. */
  search(query: string, limit: number, prefixes: string[]): Answer {
    this.#limit = limit;
    const found = search<AnyOrama, FileDocument>(this.#database, {
      term: query,
      limit,
      where: prefixes.length > 0 ? { path: prefixes } : {},
      // Ties go by path, so that the order in which files were indexed never shows.
      sortBy: ([, a, first], [, b, second]) => b - a || (first.path < second.path ? -1 : 1),
    });
    if (found instanceof Promise || !this.#ranking) throw new Error('Orama did not search synchronously.');
    const { files, directories, words } = this.#ranking;
    const byPath = new Map(files.map((ranked) => [ranked.file.record.path, ranked]));
    const page = found.hits.flatMap(({ id }) => byPath.get(id) ?? []);
    return { hits: spreadHits(page, directories, limit), words };
  }
}
