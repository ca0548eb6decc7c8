import { EpiphanyError } from '@epiphany/protocol';
import { listFiles, WorkspaceError, type FileList } from '@epiphany/workspace';
import { buildSegments } from './build-segments.js';
import { Engine } from './engine/engine.js';
import { planRefresh } from './indexing/refresh-plan.js';
import type { Segment } from './indexing/segment.js';
import { SegmentCache } from './indexing/segment-cache.js';
import { stampOf, type Stamp } from './indexing/source-file.js';
import type { SearchIndexOptions } from './search-index.js';
import { describeContents, type Contents } from './summary.js';
import { eachInSlices } from './time-slices.js';

const MAX_INDEX_BYTES = 2 * 1024 ** 3;

/** Brings an engine up to date with a folder. One refresh at a time. */
export class Indexer {
  readonly engine = new Engine();
  /** Absent until a refresh has finished. */
  contents: Contents | undefined;
  /** Whether the engine is being changed, and so is unfit to ask. */
  isBuilding = false;
  readonly #cache: SegmentCache | undefined;
  readonly #stop = new AbortController();
  #segments: Segment[] | undefined;

  constructor(
    private readonly root: string,
    private readonly options: SearchIndexOptions,
  ) {
    this.#cache = options.cacheDir === undefined ? undefined : new SegmentCache(options.cacheDir, root);
  }

  /** Indexes what changed, and the `distrusted` files whether or not they seem to have. */
  async refresh(distrusted: Set<string>): Promise<void> {
    const [list, known] = await Promise.all([this.#list(), this.#segments ?? this.#cache?.load() ?? []]);
    const stamps = new Map<string, Stamp>();
    await eachInSlices(list.files, (path) => {
      const stamp = stampOf(`${this.root}/${path}`);
      if (stamp) stamps.set(path, stamp);
    });
    const { keep, drop, index } = planRefresh(known, stamps, distrusted);
    if (index.reduce((sum, file) => sum + file.bytes, 0) > MAX_INDEX_BYTES) {
      const advice = 'Start in a subfolder, or name what is not source in .gitignore.';
      throw new EpiphanyError('limitExceeded', `${this.root} has more than 2 GB to index. ${advice}`);
    }

    const { engine } = this;
    const gone = engine.corpus.files.flatMap((file) => (file && !keep.has(file.record.path) ? [file.record.path] : []));
    const revived = [...keep.values()].filter(({ record }) => engine.recordOf(record.path) !== record);
    const segments = known.filter((segment) => !drop.includes(segment));
    this.#segments = segments;
    const changes = gone.length + revived.length + index.length > 0;
    if (changes) this.isBuilding = true;
    for (const segment of drop) this.#cache?.delete(segment);
    await eachInSlices(gone, (path) => engine.delete(path));
    await eachInSlices(revived, ({ segment, record }) => engine.put(segment, record));
    await this.#index(index, segments);

    const records = engine.corpus.files.flatMap((file) => file?.record ?? []);
    const contents = describeContents(records, list.skipped.length);
    this.contents = changes || !this.contents ? contents : { ...contents, indexedAt: this.contents.indexedAt };
    this.isBuilding = false;
  }

  stop(): void {
    this.#stop.abort(new Error(`The index of ${this.root} was closed.`));
  }

  async flush(): Promise<void> {
    await this.#cache?.flush();
  }

  async #list(): Promise<FileList> {
    try {
      return await listFiles(this.root, { signal: this.#stop.signal });
    } catch (error) {
      if (!(error instanceof WorkspaceError)) throw error;
      const code = error.code === 'notAFolder' ? 'notFound' : 'limitExceeded';
      throw new EpiphanyError(code, error.message, { cause: error });
    }
  }

  async #index(files: { path: string; bytes: number }[], segments: Segment[]): Promise<void> {
    if (files.length === 0) return;
    const total = files.length;
    let done = 0;
    this.options.onProgress?.({ done, total });
    await buildSegments({
      root: this.root,
      files,
      signal: this.#stop.signal,
      onSegment: async (segment) => {
        segments.push(segment);
        this.#cache?.save(segment);
        await eachInSlices(segment.files, (record) => this.engine.put(segment, record));
        done += segment.files.length;
        if (done < total) this.options.onProgress?.({ done, total });
      },
    });
    this.options.onProgress?.({ done: total, total });
  }
}
