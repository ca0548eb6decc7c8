import { resolve } from 'node:path';
import type { IndexReport, IndexSummary, Retrieval } from '@epiphany/protocol';
import type { BuildOptions, SearchIndexOptions, SearchOptions } from './options.js';
import type { Searcher } from './searcher.js';
import { toSummary } from './summary.js';

/** Ranked search over a folder. It loads and reads nothing until it is first used, and keeps a process alive only while it embeds. */
export class SearchIndex {
  readonly #root: string;
  readonly #options: SearchIndexOptions;
  #loading: Promise<Searcher> | undefined;
  #searcher: Searcher | undefined;

  constructor(root: string, options: SearchIndexOptions = {}) {
    this.#root = resolve(root);
    this.#options = options;
  }

  /** Takes a path, a symbol, a question or a whole bug report. Builds or refreshes the index as needed. */
  async search(query: string, options: SearchOptions = {}): Promise<Retrieval> {
    return (await this.#load()).search(query, options);
  }

  /** The searchable files that may hold an identifier, those that seem to define it first. None that has it is left out. */
  async filesContaining(identifier: string): Promise<string[]> {
    return (await this.#load()).filesContaining(identifier);
  }

  /** Indexes the files and embeds what has no vector. If that fails, the summary's `embeddings.reason` says why. */
  async build(options: BuildOptions = {}): Promise<IndexReport> {
    return (await this.#load()).build(options);
  }

  /** A sentence on the files that the latest query could not look into, if there were any. */
  skipped(): string[] {
    return this.#searcher?.skipped() ?? [];
  }

  /** Never builds or reads anything. */
  summary(): IndexSummary {
    return this.#searcher?.summary() ?? toSummary(this.#root, this.#loading ? 'indexing' : 'unavailable');
  }

  /** Builds the index ahead of the first search. It never fails: that search reports what went wrong. */
  async warm(): Promise<void> {
    await this.#load()
      .then((searcher) => searcher.warm())
      .catch(() => {});
  }

  /** Says that these files changed, or with no paths that any may have. The very next search sees the change. */
  invalidate(paths?: string[]): void {
    this.#searcher?.invalidate(paths);
  }

  /** Stops indexing and watching, and finishes saving. A later search opens the index again. */
  async close(): Promise<void> {
    const loading = this.#loading;
    this.#loading = undefined;
    const searcher = await loading;
    if (this.#searcher === searcher) this.#searcher = undefined;
    await searcher?.close();
  }

  #load(): Promise<Searcher> {
    this.#loading ??= import('./searcher.js').then(({ Searcher }) => {
      this.#searcher = new Searcher(this.#root, this.#options);
      return this.#searcher;
    });
    return this.#loading;
  }
}
