import { relative, resolve, sep } from 'node:path';
import type { IndexSummary, Retrieval, SearchResult } from '@epiphany/protocol';
import { Freshness } from './freshness.js';
import { Indexer } from './indexer.js';
import { readPart } from './indexing/source-file.js';
import { Excerpter } from './ranking/excerpt.js';
import { filesContaining } from './ranking/files-containing.js';
import type { Hit } from './ranking/spread.js';
import { parseRequest } from './request.js';
import type { SearchIndexOptions, SearchOptions } from './search-index.js';
import { toSummary } from './summary.js';

/** A file that is still changing after this many tries, such as a live log, is named with no excerpt. */
const MAX_TRIES = 3;

/** Answers queries from an index that it keeps fresh. */
export class Searcher {
  readonly #indexer: Indexer;
  readonly #freshness = new Freshness((distrusted) => this.#indexer.refresh(distrusted));

  constructor(
    private readonly root: string,
    private readonly options: SearchIndexOptions,
  ) {
    this.#indexer = new Indexer(root, options);
  }

  async search(query: string, options: SearchOptions): Promise<Retrieval> {
    const { text, limit, prefixes } = parseRequest(this.root, query, options);
    for (let tries = 1; ; tries++) {
      const { results, changed } = await this.#whenFresh(() => {
        const { hits, words } = this.#indexer.engine.search(text, limit, prefixes);
        return this.#readResults(hits, new Excerpter(words));
      });
      if (changed.length > 0) this.#freshness.invalidate(changed);
      if (changed.length === 0 || tries === MAX_TRIES) return { query, indexSummary: this.summary(), results };
    }
  }

  filesContaining(identifier: string): Promise<string[]> {
    return this.#whenFresh(() => filesContaining(this.#indexer.engine.corpus, identifier));
  }

  warm(): Promise<void> {
    return this.#whenFresh(() => {});
  }

  invalidate(paths: string[] = []): void {
    this.#freshness.invalidate(paths.map((path) => relative(this.root, resolve(this.root, path)).replaceAll(sep, '/')));
  }

  summary(): IndexSummary {
    const { contents, isBuilding } = this.#indexer;
    const { isRefreshing, isStale, dirtyPaths } = this.#freshness;
    if (isRefreshing && (isBuilding || !contents)) return toSummary(this.root, 'indexing', contents, dirtyPaths);
    if (!contents) return toSummary(this.root, 'unavailable');
    return toSummary(this.root, isStale ? 'stale' : 'ready', contents, dirtyPaths);
  }

  async close(): Promise<void> {
    this.#indexer.stop();
    await this.#freshness.close();
    await this.#indexer.flush();
  }

  async #whenFresh<T>(ask: () => T): Promise<T> {
    await this.#freshness.ensure();
    // Another caller may have begun the next refresh meanwhile.
    while (this.#indexer.isBuilding) await this.#freshness.join();
    if (this.options.watch ?? true)
      this.#freshness.watchSoon(this.root, (path) => this.#indexer.engine.recordOf(path)?.stamp);
    return ask();
  }

  /** Excerpts come from the files, never from the index. `changed` are those that the index is behind on. */
  #readResults(hits: Hit[], excerpter: Excerpter): { results: SearchResult[]; changed: string[] } {
    const changed: string[] = [];
    const noExcerpt = { lineStart: null, lineEnd: null, excerpt: null };
    const results = hits.map((hit): SearchResult => {
      const score = Math.round(hit.score * 10_000) / 10_000;
      if (hit.kind === 'exactDirectory') return { kind: hit.kind, path: hit.path, score, ...noExcerpt };
      const { kind, chunk, line, file } = hit;
      const { record, segment } = file;
      const { path } = record;
      if (!record.isText) return { kind, path, score, ...noExcerpt };
      const end =
        chunk + 1 < record.firstChunk + record.chunkCount ? segment.chunkStarts[chunk + 1]! : record.stamp.size;
      const text = readPart(`${this.root}/${path}`, record.stamp, segment.chunkStarts[chunk]!, end);
      if (text === undefined) changed.push(path);
      return {
        kind,
        path,
        score,
        ...(text === undefined ? noExcerpt : excerpter.cut(text, segment.chunkLines[chunk]!, line)),
      };
    });
    return { results, changed };
  }
}
