import { resolve } from 'node:path';
import { EpiphanyError } from '@epiphany/protocol';
import {
  isSecretFile,
  type Listing,
  Pace,
  readListing,
  type Stamp,
  stampOf,
  stillHolds,
  tryLstat,
  WorkspaceError,
} from '@epiphany/workspace';
import { buildSegments } from './build-segments.js';
import { hasIds } from './indexing/chunk-id.js';
import { Corpus } from './indexing/corpus.js';
import { IndexCache } from './indexing/index-cache.js';
import { planRefresh, type RefreshPlan } from './indexing/refresh-plan.js';
import type { Segment } from './indexing/segment.js';
import type { SearchIndexOptions } from './options.js';
import type { Skipped } from './skipped.js';
import { type Contents, describeContents } from './summary.js';

const MAX_INDEX_BYTES = 2 * 1024 ** 3;
/** The map speaks of all the code, so it would match any query. */
const MAP = /(^|\/)\.epiphany\/map\.json$/;

type SortedListing = Listing & { secrets: string[] };

function sortOut(listing: Listing): SortedListing {
  const sorted: SortedListing = { ...listing, files: [], secrets: [] };
  for (const path of listing.files)
    if (!MAP.test(path)) (isSecretFile(path) ? sorted.secrets : sorted.files).push(path);
  return sorted;
}

/** Brings a corpus up to date with a folder. One refresh at a time. */
export class Indexer {
  readonly corpus = new Corpus();
  /** The files that are not even found by their paths. */
  unindexed: Skipped[] = [];
  /** Absent until a refresh has finished. */
  contents: Contents | undefined;
  /** Whether the corpus is being changed, and so is unfit to ask. */
  isBuilding = false;
  readonly #cache: IndexCache | undefined;
  readonly #stop = new AbortController();
  #listing: SortedListing | undefined;
  #segments: Segment[] | undefined;

  constructor(
    private readonly root: string,
    private readonly options: SearchIndexOptions,
  ) {
    this.#cache = options.cacheDir === undefined ? undefined : new IndexCache(options.cacheDir, root);
  }

  /** Indexes what changed, and the `distrusted` files whether or not they seem to have. */
  async refresh(distrusted: Set<string>, { withIds }: { withIds: boolean }): Promise<void> {
    const [listing, known] = await Promise.all([this.#list(), this.#segments ?? this.#cache?.loadSegments() ?? []]);
    const usable = withIds ? known.filter(hasIds) : known;
    const plan = planRefresh(usable, await this.#stamp(listing.files), distrusted);
    if (plan.index.reduce((sum, file) => sum + file.bytes, 0) > MAX_INDEX_BYTES) {
      const advice = 'Start in a subfolder, or name what is not source in .gitignore.';
      throw new EpiphanyError('limitExceeded', `${this.root} has more than 2 GB to index. ${advice}`);
    }
    const segments = usable.filter((segment) => !plan.drop.includes(segment));
    this.#segments = segments;
    for (const segment of known) if (!segments.includes(segment)) this.#cache?.deleteSegment(segment);
    await this.#settle(plan);
    await this.#index(plan.index, segments, withIds);

    this.unindexed = [...listing.skipped, ...listing.secrets.map((path) => ({ path, reason: 'secret' as const }))];
    const unlisted = this.unindexed.length;
    if (this.isBuilding || this.contents?.unlisted !== unlisted) {
      this.contents = describeContents(this.corpus.records(), unlisted);
    }
    this.isBuilding = false;
  }

  stop(): void {
    this.#stop.abort(new Error(`The index of ${this.root} was closed.`));
  }

  async flush(): Promise<void> {
    await this.#cache?.flush();
  }

  async #list(): Promise<SortedListing> {
    const saved = this.#listing ? undefined : this.#cache?.loadListing();
    if (saved) this.#listing = sortOut(saved);
    if (this.#listing && (await stillHolds(this.#listing))) return this.#listing;
    try {
      // A cache inside the workspace must not index itself.
      const { cacheDir = [], exclude: others = [] } = this.options;
      const exclude = others.concat(cacheDir).map((folder) => resolve(folder));
      const listing = await readListing(this.root, { signal: this.#stop.signal, exclude });
      if (listing.witnesses) this.#cache?.saveListing(listing);
      this.#listing = sortOut(listing);
    } catch (error) {
      if (!(error instanceof WorkspaceError)) throw error;
      const code = error.code === 'notAFolder' ? 'notFound' : 'limitExceeded';
      throw new EpiphanyError(code, error.message, { cause: error });
    }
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

  /** Leaves in the corpus just the records that the plan keeps. */
  async #settle({ keep }: RefreshPlan): Promise<void> {
    const { corpus } = this;
    const gone = corpus.records().filter((record) => keep.get(record.path)?.record !== record);
    const missing = [...keep.values()].filter(({ record }) => corpus.fileAt(record.path)?.record !== record);
    if (gone.length + missing.length > 0) this.isBuilding = true;
    await Pace.each(gone, ({ path }) => corpus.remove(path));
    await Pace.each(missing, ({ segment, record }) => corpus.add(segment, record));
  }

  async #index(files: RefreshPlan['index'], segments: Segment[], withIds: boolean): Promise<void> {
    if (files.length === 0) return;
    this.isBuilding = true;
    const total = files.length;
    let done = 0;
    this.options.onProgress?.({ done, total });
    await buildSegments({
      root: this.root,
      withIds,
      files,
      signal: this.#stop.signal,
      onSegment: async (segment) => {
        segments.push(segment);
        this.#cache?.saveSegment(segment);
        await Pace.each(segment.files, (record) => this.corpus.add(segment, record));
        done += segment.files.length;
        if (done < total) this.options.onProgress?.({ done, total });
      },
    });
    this.options.onProgress?.({ done: total, total });
  }
}
