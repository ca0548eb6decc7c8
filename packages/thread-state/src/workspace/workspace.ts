import { relative, resolve } from 'node:path';
import { Anchors, findSymbols, type SymbolQuery } from '@epiphany/code-intel';
import type { EpiphanyThreadState, Retrieval, SymbolAnswer } from '@epiphany/protocol';
import { type EmbeddingOptions, type IndexProgress, SearchIndex, type SearchOptions } from '@epiphany/retrieval';
import { Blobs, type Home, workspaceKey } from '@epiphany/rollout';
import { Masks, readRule, readRules } from '@epiphany/sandbox';
import { type Config, hidingOf, secretsOfConfig } from '@epiphany/settings';
import { nodeIdsAt } from '@epiphany/state';
import {
  copyAt,
  type CopyOrigin,
  type FileVersion,
  findProject,
  isIncidental,
  isSecretFile,
  listFiles,
  Places,
  realPath,
  relativeInside,
  Snapshots,
} from '@epiphany/workspace';
import { Content } from '../checks/content.js';
import { SecretFinder } from '../secrets/discover.js';
import { ChangeFeed } from './change-feed.js';
import { inSnakeCase } from './index-state.js';

/** A watcher does not pay in a process that ends sooner than this. */
const WATCH_AFTER_MS = 1000;
/** The request to the model goes out first. */
const WARM_AFTER_MS = 100;
const SNAPSHOTS_MAX_MB = 512;

/** What the threads of one worktree share: its index, anchors, snapshots and watcher. Each starts work on first use. */
export class Workspace {
  /** Names this folder's files under the home. */
  readonly key: string;
  /** The top of the project's worktree. Snapshots cover all of it. */
  readonly top: string;
  /** Present in a specialist's copy, whose project and snapshot store are those of its original. */
  readonly copy: CopyOrigin | undefined;
  readonly index: SearchIndex;
  readonly anchors: Anchors;
  readonly changes: ChangeFeed;
  readonly content = new Content(this);
  /** Of every secret that is known here. Refresh them before use. */
  readonly masks: Masks;
  readonly onIndexProgress = new Set<(progress: IndexProgress) => void>();
  readonly #finder: SecretFinder;
  #firstDigestAt: number | undefined;
  #listing: Promise<string[]> | undefined;
  #warmed = false;
  #warming: NodeJS.Timeout | undefined;
  #epochFile: string | undefined;
  #projectId: string | undefined;
  #snapshots: Snapshots | undefined;

  constructor(
    readonly home: Home,
    readonly root: string,
    private readonly config: () => Config,
    embeddings?: () => EmbeddingOptions | undefined,
  ) {
    this.top = findProject(root).root;
    this.copy = copyAt(home.root, root);
    const blobs = new Blobs(home);
    this.#finder = new SecretFinder([root, this.top], home.root);
    this.masks = new Masks(() => [...secretsOfConfig(config(), process.env), ...this.#finder.news()]);
    this.key = workspaceKey(root);
    this.index = new SearchIndex(root, {
      cacheDir: home.path('cache', 'index'),
      exclude: [home.root, ...readRules([root], hidingOf(config(), root)).hidden],
      onProgress: (progress) => this.onIndexProgress.forEach((tell) => tell(progress)),
      embeddings: () => {
        const options = embeddings?.();
        const masks = options && this.masks.refresh();
        return masks && { ...options, allows: this.quotable(), mask: (text) => masks.mask(text) };
      },
    });
    this.anchors = new Anchors(root, {
      cacheFile: home.path('cache', 'anchors', this.key),
      texts: { put: (text) => blobs.put(this.masks.mask(text)), get: (id) => blobs.get(id)?.toString() },
      readRule: () => {
        // Each batch of new anchors starts here, and their text is about to be masked.
        this.masks.refresh();
        return this.#readable();
      },
    });
    this.changes = new ChangeFeed(root);
  }

  /** The store goes by the worktree's id, so it is found again after a move. */
  get snapshots(): Snapshots {
    const { home, top, copy } = this;
    const options = { exclude: [home.root], neighbours: home.path('snapshots'), borrowed: copy !== undefined };
    return (this.#snapshots ??= new Snapshots(
      top,
      home.path('snapshots', this.#places.idOf(copy?.of ?? top)),
      options,
    ));
  }

  /** See `Content`. Like the snapshots, it goes by the worktree's id. */
  get epochFile(): string {
    return (this.#epochFile ??= this.home.path('epochs', this.#places.idOf(this.top)));
  }

  /** See `keepResult`. */
  get resultsFile(): string {
    return this.home.path('cache', 'checks', this.#places.idOf(this.top));
  }

  /** The same for all the worktrees of a repository, and after a move. */
  get projectId(): string {
    return (this.#projectId ??= this.#places.projectId(findProject(this.copy?.of ?? this.root)));
  }

  get #places(): Places {
    return new Places(this.home.path('places'));
  }

  /** Where a folder that was in use at a time is now. */
  follow(folder: string, timestamp: string): string {
    if (folder === this.top) return folder;
    this.#places.idOf(this.top);
    return realPath(this.#places.follow(folder, Date.parse(timestamp)));
  }

  /** A snapshot's path as people and the model know it: from a folder, or absolute outside the worktree. */
  nameOf(path: string, from = this.root): string {
    if (this.top === from || relativeInside(this.top, path) === undefined) return path;
    return (relative(from, resolve(this.top, path)) || '.') + (path.endsWith('/') ? '/' : '');
  }

  /** Keeps the store under its cap. Returns what the user should hear, if anything had to go. */
  async trimSnapshots(needed: readonly FileVersion[]): Promise<string | undefined> {
    const cap = this.config().snapshots_max_mb ?? SNAPSHOTS_MAX_MB;
    if ((await this.snapshots.trim(cap * 2 ** 20, needed)) === 0) return undefined;
    return `Snapshots hold over ${cap} MB of earlier versions, so the oldest are being dropped, and the oldest turns can no longer restore their files. snapshots_max_mb in config.toml sets the cap.`;
  }

  /** Those who ask at the same time share one listing. */
  listedFiles(): Promise<string[]> {
    return (this.#listing ??= listFiles(this.root)
      .then(({ files }) => files)
      .finally(() => (this.#listing = undefined)));
  }

  #readable(): (path: string) => boolean {
    const canRead = readRule({ type: 'readOnly', networkAccess: false }, this.root, hidingOf(this.config(), this.root));
    return (path) => canRead(resolve(this.root, path));
  }

  /** Whether search, anchors and instructions may show a file, in any sandbox mode. Make one for each job. */
  quotable(): (path: string) => boolean {
    const canRead = this.#readable();
    return (path) => {
      const file = resolve(this.root, path);
      if (!canRead(file)) return false;
      const real = realPath(file);
      return !isSecretFile(file) && !isSecretFile(real) && !real.startsWith('/proc/');
    };
  }

  /** `shown` is the state whose nodes the results should name. */
  async retrieve(query: string, options: SearchOptions = {}, shown?: EpiphanyThreadState): Promise<Retrieval> {
    const found = await this.index.search(query, options);
    const [isQuotable, masks] = [this.quotable(), this.masks.refresh()];
    const safe = found.results
      .filter(({ path }) => isQuotable(path))
      .map((result) => ({ ...result, excerpt: result.excerpt && masks.mask(result.excerpt) }));
    const retrieval = { ...found, results: safe };
    if (!shown?.graphs) return retrieval;
    const results = retrieval.results.map((result) => {
      const [start, end] = result.kind === 'semanticChunk' ? [result.lineStart, result.lineEnd] : [];
      const nodeIds = nodeIdsAt(shown, result.path, result.line ?? start ?? undefined, result.line ?? end ?? undefined);
      return nodeIds.length > 0 ? { ...result, nodeIds } : result;
    });
    return { ...retrieval, results };
  }

  async symbols(query: SymbolQuery): Promise<SymbolAnswer> {
    const [isQuotable, masks] = [this.quotable(), this.masks.refresh()];
    const notes: string[] = [];
    const candidates = async (name: string) => (await this.index.filesContaining(name)).filter(isQuotable);
    const results = (await findSymbols(this.root, query, candidates, (note) => notes.push(note)))
      .filter(({ path }) => isQuotable(path))
      .map((result) => (result.text ? { ...result, text: masks.mask(result.text) } : result));
    if (results.length === 0 && query.name) notes.push(...this.index.skipped());
    return { results, ...(notes.length > 0 && { notes }) };
  }

  /** The index summary as a state holds it. */
  retrievalState(): EpiphanyThreadState['retrieval'] {
    return inSnakeCase(this.index.summary());
  }

  /** A digest of the content. Undefined for a folder that cannot be listed, where no check can be current. */
  async digest(): Promise<string | undefined> {
    this.#firstDigestAt ??= performance.now();
    if (performance.now() - this.#firstDigestAt > WATCH_AFTER_MS) this.snapshots.startFollowing();
    return (await this.content.look())?.digest;
  }

  /** Looks at every file, if that is due, while the model is still thinking. */
  warmSnapshots(): void {
    this.snapshots.startFollowing();
    // If this fails so will the snapshot that a command needs, and that one reports it.
    this.#warming ??= setTimeout(() => void this.#warm().catch(() => {}), WARM_AFTER_MS).unref();
  }

  async #warm(): Promise<void> {
    const isFirst = !this.#warmed;
    [this.#warmed, this.#warming] = [true, undefined];
    await this.snapshots.follow();
    if (isFirst) await Snapshots.pruneAll(this.home.path('snapshots'));
  }

  /** The harness changed these absolute paths, or (with no list) may have changed any. */
  wrote(paths?: readonly string[]): void {
    this.index.invalidate(paths?.flatMap((path) => relativeInside(this.root, path) ?? []));
    this.changes.announce();
  }

  /** A rewind or a landing wrote these files from the snapshots. */
  async restored(files: readonly { path: string; ignored?: boolean }[]): Promise<void> {
    const paths = files.map(({ path }) => resolve(this.top, path));
    await this.content.wrote(files.some(({ path, ignored }) => ignored && !isIncidental(path)) ? undefined : paths);
    this.wrote();
  }

  async close(): Promise<void> {
    clearTimeout(this.#warming);
    this.#warming = undefined;
    await Promise.all([this.index.close(), this.changes.close(), this.content.settled()]);
    this.#snapshots?.close();
    this.#finder.close();
  }
}
