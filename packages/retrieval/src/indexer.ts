import { resolve } from 'node:path';
import { EpiphanyError } from '@epiphany/protocol';
import {
  type FileList,
  isSecretFile,
  listAfter,
  type Listing,
  listingRefusal,
  Pace,
  readListing,
  sameStamp,
  type Stamp,
  stampOf,
  stillHolds,
  tryLstat,
  View,
} from '@epiphany/workspace';
import { buildSegments } from './build-segments.js';
import { hasIds } from './indexing/chunk-id.js';
import { Corpus } from './indexing/corpus.js';
import { IndexCache } from './indexing/index-cache.js';
import { isSmall, planRefresh, type RefreshPlan } from './indexing/refresh-plan.js';
import type { FileRecord, Segment } from './indexing/segment.js';
import type { SearchIndexOptions } from './options.js';
import type { Skipped } from './skipped.js';
import { type Contents, describeContents } from './summary.js';

const MAX_INDEX_BYTES = 2 * 1024 ** 3;
/** The map speaks of all the code, so it would match any query. */
const MAP = /(^|\/)\.epiphany\/map\.json$/;

type Sorted = FileList & { secrets: string[] };

function sortOut<T extends FileList>(listing: T): T & Sorted {
  const sorted: T & Sorted = { ...listing, files: [], secrets: [] };
  for (const path of listing.files)
    if (!MAP.test(path)) (isSecretFile(path) ? sorted.secrets : sorted.files).push(path);
  return sorted;
}

/** What one refresh deals with: some segments, the corpus's records in them, and the files that they should hold. */
interface Scope {
  segments: Segment[];
  records: FileRecord[];
  stamps: Map<string, Stamp>;
}

/** Brings a corpus up to date with a folder. One refresh at a time. */
export class Indexer {
  readonly corpus = new Corpus();
  readonly view: View;
  /** The files that are not even found by their paths. */
  unindexed: Skipped[] = [];
  /** Absent until a refresh has finished. */
  contents: Contents | undefined;
  /** Whether the corpus is being changed, and so is unfit to ask. */
  isBuilding = false;
  readonly #cache: IndexCache | undefined;
  readonly #stop = new AbortController();
  /** Absent once news has changed the names. */
  #listing: (Listing & Sorted) | undefined;
  #left: Omit<Sorted, 'files'> = { skipped: [], secrets: [] };
  #segments: Segment[] | undefined;

  constructor(
    private readonly root: string,
    private readonly options: SearchIndexOptions,
  ) {
    this.view = new View(root);
    this.#cache = options.cacheDir === undefined ? undefined : new IndexCache(options.cacheDir, root);
  }

  /** Indexes what changed, and the `distrusted` files whether or not they seem to have. */
  async refresh(distrusted: Set<string>, { withIds }: { withIds: boolean }): Promise<void> {
    try {
      await this.#refresh(distrusted, withIds);
    } catch (error) {
      this.view.doubt();
      throw listingRefusal(error);
    }
  }

  async #refresh(distrusted: Set<string>, withIds: boolean): Promise<void> {
    const lacksIds = withIds && !this.#segments?.every(hasIds);
    const scope = (lacksIds ? undefined : await this.#changed(distrusted)) ?? (await this.#everything(distrusted));
    const usable = withIds ? scope.segments.filter(hasIds) : scope.segments;
    const plan = planRefresh(usable, scope.stamps, distrusted);
    if (plan.index.reduce((sum, file) => sum + file.bytes, 0) > MAX_INDEX_BYTES) {
      const advice = 'Start in a subfolder, or name what is not source in .gitignore.';
      throw new EpiphanyError('limitExceeded', `${this.root} has more than 2 GB to index. ${advice}`);
    }
    const dropped = scope.segments.filter((segment) => !usable.includes(segment) || plan.drop.includes(segment));
    const segments = (this.#segments ?? scope.segments).filter((segment) => !dropped.includes(segment));
    this.#segments = segments;
    for (const segment of dropped) this.#cache?.deleteSegment(segment);
    await this.#settle(plan, scope.records);
    await this.#index(plan.index, segments, withIds);

    const { skipped, secrets } = this.#left;
    this.unindexed = [...skipped, ...secrets.map((path) => ({ path, reason: 'secret' as const }))];
    const unlisted = this.unindexed.length;
    if (this.isBuilding || this.contents?.unlisted !== unlisted) {
      this.contents = describeContents(this.corpus.records(), unlisted);
    }
    this.isBuilding = false;
  }

  stop(): void {
    this.view.close();
    this.#stop.abort(new Error(`The index of ${this.root} was closed.`));
  }

  async flush(): Promise<void> {
    await this.#cache?.flush();
  }

  async #everything(distrusted: Set<string>): Promise<Scope> {
    const [listing, segments] = await Promise.all([this.#list(), this.#segments ?? this.#cache?.loadSegments() ?? []]);
    for (const path of this.view.takeRewritten()) distrusted.add(path);
    this.#left = { skipped: listing.skipped, secrets: listing.secrets };
    return { segments, records: this.corpus.records(), stamps: await this.#stamp(listing.files) };
  }

  /** Only the segments that the view's news bears on. Undefined if there is no telling. */
  async #changed(distrusted: Set<string>): Promise<Scope | undefined> {
    const news = await this.view.news();
    if (!news) return undefined;
    const { corpus } = this;
    for (const path of this.view.takeRewritten()) distrusted.add(path);
    const { files, gone, skipped, secrets } = sortOut(listAfter(this.#left.skipped, news));
    const left = new Set(gone);
    this.#listing = undefined;
    this.#left = { skipped, secrets: [...this.#left.secrets.filter((path) => !left.has(path)), ...secrets] };
    const touched = sortOut({ files: news.touched, skipped }).files;
    const known = [...touched, ...[...distrusted].filter((path) => corpus.fileAt(path))];
    const stamps = await this.#stamp([...files, ...known.filter((path) => !left.has(path))]);

    const isAsIndexed = (path: string): boolean => {
      const record = corpus.fileAt(path)?.record;
      return !record?.unsettled && !distrusted.has(path) && sameStamp(record?.stamp, stamps.get(path));
    };
    const changed = new Set([...left, ...files, ...known].filter((path) => !isAsIndexed(path)));
    for (const path of stamps.keys()) if (!changed.has(path)) stamps.delete(path);
    const holders = new Set([...changed].map((path) => corpus.fileAt(path)?.segment));
    const segments = changed.size === 0 ? [] : (this.#segments ?? []).filter((one) => holders.has(one) || isSmall(one));
    const records = segments.flatMap((one) =>
      one.files.filter((record) => corpus.fileAt(record.path)?.record === record),
    );
    for (const { path, stamp } of records) if (!changed.has(path)) stamps.set(path, stamp);
    return { segments, records, stamps };
  }

  async #list(): Promise<Listing & Sorted> {
    const saved = this.#segments ? undefined : this.#cache?.loadListing();
    if (saved) this.#listing = sortOut(saved);
    if (this.#listing && !this.view.isFollowed && (await stillHolds(this.#listing))) return this.#listing;
    // A cache inside the workspace must not index itself.
    const { cacheDir = [], exclude: others = [] } = this.options;
    const exclude = others.concat(cacheDir).map((folder) => resolve(folder));
    const listing = await readListing(this.root, { signal: this.#stop.signal, exclude }, this.view);
    if (listing.witnesses) this.#cache?.saveListing(listing);
    return (this.#listing = sortOut(listing));
  }

  async #stamp(paths: string[]): Promise<Map<string, Stamp>> {
    const stamps = new Map<string, Stamp>();
    await Pace.each(paths, (path) => {
      const stats = tryLstat(`${this.root}/${path}`);
      if (stats) stamps.set(path, stampOf(stats));
    });
    return stamps;
  }

  /** Of these records, leaves in the corpus just those that the plan keeps. */
  async #settle({ keep }: RefreshPlan, records: FileRecord[]): Promise<void> {
    const { corpus } = this;
    const gone = records.filter((record) => keep.get(record.path)?.record !== record);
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
