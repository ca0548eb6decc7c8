import { relative, resolve, sep } from 'node:path';
import { type IndexReport, type IndexSummary, messageOf, type Retrieval } from '@epiphany/protocol';
import { answer } from './answer/answer.js';
import { Freshness } from './freshness.js';
import { Indexer } from './indexer.js';
import { Meaning } from './meaning/meaning.js';
import { placeNeighbours } from './meaning/neighbours.js';
import { filesContaining } from './ranking/files-containing.js';
import { isLookUp, questionOf } from './ranking/question.js';
import { parseRequest } from './request.js';
import type { BuildOptions, SearchIndexOptions, SearchOptions } from './options.js';
import { describeSkipped } from './skipped.js';
import { toSummary } from './summary.js';

/** A file that is still changing after this many tries, such as a live log, is named with no excerpt. */
const MAX_TRIES = 3;
/** Edits come in bursts, and a program that only searches once is gone by then. */
const EMBED_AFTER_MS = 1000;

/** Answers queries from an index that it keeps fresh. */
export class Searcher {
  readonly #indexer: Indexer;
  readonly #freshness: Freshness;
  #meaning: Meaning | undefined;
  /** Why the options for embeddings cannot be had. */
  #optionsFault: string | undefined;
  #embedTimer: NodeJS.Timeout | undefined;
  #inHand = 0;
  #closed = false;

  constructor(
    private readonly root: string,
    private readonly options: SearchIndexOptions,
  ) {
    this.#indexer = new Indexer(root, options);
    this.#freshness = new Freshness(
      this.#indexer.view,
      (distrusted) => {
        // A program that looks a second time will look again.
        if (this.#indexer.contents && options.watch !== false && !this.#closed) this.#indexer.view.follow();
        return this.#indexer.refresh(distrusted, { withIds: this.#meaning !== undefined });
      },
      () => this.#embedSoon(),
    );
  }

  search(query: string, options: SearchOptions): Promise<Retrieval> {
    return this.#inForeground(() => this.#search(query, options));
  }

  async #search(query: string, options: SearchOptions): Promise<Retrieval> {
    const [request, askedAt] = [parseRequest(this.root, query, options), performance.now()];
    const { corpus } = this.#indexer;
    this.#readOptions();
    const asked =
      (this.#meaning ?? this.#optionsFault) && (await this.#whenFresh(() => questionOf(corpus, request), askedAt));
    const wantsMeaning = asked && !isLookUp(asked);
    const near = wantsMeaning ? await this.#meaning?.near(asked) : undefined;
    for (let tries = 1; ; tries++) {
      const { results, found, changed } = await this.#whenFresh(() => {
        const question = questionOf(corpus, request);
        return answer(this.root, corpus, question, placeNeighbours(corpus, near ?? [], question.allowed));
      }, askedAt);
      if (changed.length > 0) this.#freshness.invalidate(changed);
      if (changed.length > 0 && tries < MAX_TRIES) continue;
      const indexSummary = this.summary();
      const notes = found ? [] : this.skipped(request.prefixes);
      if (wantsMeaning && !near) notes.push(`Searched by words alone. ${indexSummary.embeddings?.reason ?? ''}`.trim());
      return { query, indexSummary, results, ...(notes.length > 0 && { notes }) };
    }
  }

  filesContaining(identifier: string): Promise<string[]> {
    return this.#whenFresh(() => filesContaining(this.#indexer.corpus, identifier));
  }

  skipped(prefixes: string[] = []): string[] {
    return describeSkipped(this.#indexer.corpus, this.#indexer.unindexed, prefixes);
  }

  warm(): Promise<void> {
    this.#readOptions();
    return this.#whenFresh(() => {});
  }

  build(options: BuildOptions): Promise<IndexReport> {
    return this.#inForeground(async () => {
      this.invalidate();
      await this.warm();
      const { embedded = 0, pruned = 0 } = (await this.#meaning?.build(options)) ?? {};
      await this.#whenFresh(() => {});
      return { indexSummary: this.summary(), embeddedChunkCount: embedded, prunedChunkCount: pruned };
    });
  }

  invalidate(paths: string[] = []): void {
    this.#freshness.invalidate(paths.map((path) => relative(this.root, resolve(this.root, path)).replaceAll(sep, '/')));
  }

  summary(): IndexSummary {
    const reason = this.#optionsFault;
    const embeddings = reason
      ? ({ status: 'unavailable', model: null, store: null, pendingChunkCount: null, reason } as const)
      : this.#meaning?.summary();
    return { ...this.#summaryOfWords(), ...(embeddings && { embeddings }) };
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#embedTimer);
    this.#meaning?.close();
    this.#indexer.stop();
    await this.#freshness.close();
    await this.#indexer.flush();
  }

  #summaryOfWords(): IndexSummary {
    const { contents, isBuilding } = this.#indexer;
    const { isRefreshing, isStale, dirtyPaths } = this.#freshness;
    if (isRefreshing && (isBuilding || !contents)) return toSummary(this.root, 'indexing', contents, dirtyPaths);
    if (!contents) return toSummary(this.root, 'unavailable');
    return toSummary(this.root, isStale ? 'stale' : 'ready', contents, dirtyPaths);
  }

  async #whenFresh<T>(ask: () => T, askedAt = performance.now()): Promise<T> {
    await this.#freshness.ensure(askedAt);
    // Another caller may have begun the next refresh meanwhile.
    while (this.#indexer.isBuilding) await this.#freshness.join();
    if (this.options.watch ?? true)
      this.#freshness.watchSoon(this.root, (path) => this.#indexer.corpus.fileAt(path)?.record.stamp);
    return ask();
  }

  /** Starts, changes or ends search by meaning, as the options now say. */
  #readOptions(): void {
    let options;
    try {
      this.#optionsFault = undefined;
      options = this.#closed ? undefined : this.options.embeddings?.();
    } catch (error) {
      this.#optionsFault = messageOf(error);
    }
    if (options && this.#meaning?.adopt(options)) return;
    this.#meaning?.close();
    this.#meaning =
      options &&
      new Meaning(this.root, this.options.cacheDir, this.#indexer.corpus, options, () => this.#readOptions());
    // Files that were indexed without ids must be indexed again.
    if (options) this.invalidate();
  }

  /** Embedding in the background starts only once all such work is done. */
  async #inForeground<T>(work: () => Promise<T>): Promise<T> {
    clearTimeout(this.#embedTimer);
    this.#embedTimer = undefined;
    this.#inHand++;
    try {
      return await work();
    } finally {
      this.#inHand--;
      this.#embedSoon();
    }
  }

  #embedSoon(): void {
    if (!this.#meaning || this.#inHand > 0 || this.#closed || this.options.watch === false) return;
    this.#embedTimer ??= setTimeout(() => {
      this.#embedTimer = undefined;
      // If the folder cannot be indexed, the next search says why.
      this.#whenFresh(() => this.#meaning?.fillInBackground()).catch(() => {});
    }, EMBED_AFTER_MS).unref();
  }
}
