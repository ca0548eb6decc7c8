import { resolve } from 'node:path';
import { EpiphanyError } from '@epiphany/protocol';
import { WorkspaceError } from '@epiphany/workspace';
import {
  type Listing,
  Pace,
  readListing,
  type Stamp,
  stampOf,
  stillHolds,
  tryLstat,
} from '@epiphany/workspace/internal';
import { buildSegments } from './build-segments.js';
import { Engine } from './engine/engine.js';
import { IndexCache } from './indexing/index-cache.js';
import { planRefresh, type RefreshPlan } from './indexing/refresh-plan.js';
import type { Segment } from './indexing/segment.js';
import type { SearchIndexOptions } from './search-index.js';
import { describeContents, type Contents } from './summary.js';

const MAX_INDEX_BYTES = 2 * 1024 ** 3;

/** Brings an engine up to date with a folder. One refresh at a time. */
export class Indexer {
  readonly engine = new Engine();
  /** Absent until a refresh has finished. */
  contents: Contents | undefined;
  /** Whether the engine is being changed, and so is unfit to ask. */
  isBuilding = false;
  readonly #cache: IndexCache | undefined;
  readonly #stop = new AbortController();
  #listing: Listing | undefined;
  #segments: Segment[] | undefined;

  constructor(
    private readonly root: string,
    private readonly options: SearchIndexOptions,
  ) {
    this.#cache = options.cacheDir === undefined ? undefined : new IndexCache(options.cacheDir, root);
  }

  /** Indexes what changed, and the `distrusted` files whether or not they seem to have. */
  async refresh(distrusted: Set<string>): Promise<void> {
    const [listing, known] = await Promise.all([this.#list(), this.#segments ?? this.#cache?.loadSegments() ?? []]);
    const plan = planRefresh(known, await this.#stamp(listing.files), distrusted);
    if (plan.index.reduce((sum, file) => sum + file.bytes, 0) > MAX_INDEX_BYTES) {
      const advice = 'Start in a subfolder, or name what is not source in .gitignore.';
      throw new EpiphanyError('limitExceeded', `${this.root} has more than 2 GB to index. ${advice}`);
    }
    const segments = known.filter((segment) => !plan.drop.includes(segment));
    this.#segments = segments;
    for (const segment of plan.drop) this.#cache?.deleteSegment(segment);
    await this.#settle(plan);
    await this.#index(plan.index, segments);

    const unlisted = listing.skipped.length;
    if (this.isBuilding || this.contents?.unlisted !== unlisted) {
      this.contents = describeContents(this.engine.records(), unlisted);
    }
    this.isBuilding = false;
  }

  stop(): void {
    this.#stop.abort(new Error(`The index of ${this.root} was closed.`));
  }

  async flush(): Promise<void> {
    await this.#cache?.flush();
  }

  async #list(): Promise<Listing> {
    this.#listing ??= this.#cache?.loadListing();
    if (this.#listing && (await stillHolds(this.#listing))) return this.#listing;
    try {
      // A cache inside the workspace must not index itself.
      const { cacheDir = [], exclude: others = [] } = this.options;
      const exclude = others.concat(cacheDir).map((folder) => resolve(folder));
      this.#listing = await readListing(this.root, { signal: this.#stop.signal, exclude });
    } catch (error) {
      if (!(error instanceof WorkspaceError)) throw error;
      const code = error.code === 'notAFolder' ? 'notFound' : 'limitExceeded';
      throw new EpiphanyError(code, error.message, { cause: error });
    }
    if (this.#listing.witnesses) this.#cache?.saveListing(this.#listing);
    return this.#listing;
  }

  async #stamp(paths: string[]): Promise<Map<string, Stamp>> {
    const stamps = new Map<string, Stamp>();
    await Pace.each(paths, (path) => {
      const stats = tryLstat(`${this.root}/${path}`);
      if (stats) stamps.set(path, stampOf(stats));
    });
    return stamps;
  }

  /** Leaves in the engine just the records that the plan keeps. */
  async #settle({ keep }: RefreshPlan): Promise<void> {
    const { engine } = this;
    const gone = engine.records().filter((record) => keep.get(record.path)?.record !== record);
    const missing = [...keep.values()].filter(({ record }) => engine.recordOf(record.path) !== record);
    if (gone.length + missing.length > 0) this.isBuilding = true;
    await Pace.each(gone, ({ path }) => engine.delete(path));
    await Pace.each(missing, ({ segment, record }) => engine.add(segment, record));
  }

  async #index(files: RefreshPlan['index'], segments: Segment[]): Promise<void> {
    if (files.length === 0) return;
    this.isBuilding = true;
    const total = files.length;
    let done = 0;
    this.options.onProgress?.({ done, total });
    await buildSegments({
      root: this.root,
      files,
      signal: this.#stop.signal,
      onSegment: async (segment) => {
        segments.push(segment);
        this.#cache?.saveSegment(segment);
        await Pace.each(segment.files, (record) => this.engine.add(segment, record));
        done += segment.files.length;
        if (done < total) this.options.onProgress?.({ done, total });
      },
    });
    this.options.onProgress?.({ done: total, total });
  }
}
