import { setTimeout } from 'node:timers/promises';
import type { EmbeddingsSummary } from '@epiphany/protocol';
import { messageOf } from '@epiphany/protocol/internal';
import type { Corpus } from '../indexing/corpus.js';
import type { FileRecord } from '../indexing/segment.js';
import type { Question } from '../ranking/question.js';
import type { BuildOptions } from '../search-index.js';
import { embedBatch, PRUNE_AFTER_DAYS, survey } from './fill.js';
import { findNear, type Near } from './neighbours.js';
import type { EmbeddingOptions } from './options.js';
import { inBatches, today } from './vector-store.js';
import { Vectors } from './vectors.js';

/** The longest that a query waits for the model and the store together. */
const PATIENCE_MS = 2000;
/** After this a late answer is given up, and queries wait for the services again. */
const LATE_MS = 30_000;
const RETRY_AFTER_MS = 15_000;
/** A server may finish a batch before it takes a query, so those of the background are small. */
const BATCH = { asked: 32, background: 8 };
const MAX_QUERY_LENGTH = 2000;
const EMPTY = 'Nothing is embedded yet. `epiphany index` does that.';

export interface Filled {
  embedded: number;
  pruned: number;
}

/** Search by meaning, under one set of options. Nothing here throws: a failure becomes the summary's reason. */
export class Meaning {
  readonly #stop = new AbortController();
  readonly #vectors: Vectors;
  /** The versions of files whose chunks all have vectors. */
  #covered = new WeakSet<FileRecord>();
  #pending: number | undefined;
  #queryFault: string | undefined;
  #fillFault: { reason: string; at: number } | undefined;
  readonly #queries = new Set<Promise<unknown>>();
  /** A query that went unanswered. While it is out, others do not wait. */
  #late: Promise<unknown> | undefined;
  #fills: Promise<unknown> = Promise.resolve();
  #fillCount = 0;
  #isEmbedding = false;

  /** `confirm` is called before each batch, and closes this if the user has changed their mind. */
  constructor(
    private readonly root: string,
    cacheDir: string | undefined,
    private readonly corpus: Corpus,
    options: EmbeddingOptions,
    private readonly confirm: () => void,
  ) {
    this.#vectors = new Vectors(root, cacheDir, options, this.#stop.signal);
  }

  /** Takes new options if they are for the same vectors in the same place, and says whether they were. */
  adopt(options: EmbeddingOptions): boolean {
    const keyOf = ({ model, documentPrefix, qdrant }: EmbeddingOptions): string =>
      JSON.stringify([model, documentPrefix, qdrant]);
    if (keyOf(options) !== keyOf(this.#vectors.options)) return false;
    this.#vectors.options = options;
    return true;
  }

  summary(): EmbeddingsSummary {
    const { model, qdrant } = this.#vectors.options;
    const isBehind = this.#pending || this.#fillFault;
    const failing = this.#queryFault && !(this.#queryFault === EMPTY && this.#isEmbedding);
    return {
      status: failing ? 'unavailable' : this.#isEmbedding ? 'indexing' : isBehind ? 'stale' : 'ready',
      model,
      store: qdrant ? 'qdrant' : 'local',
      pendingChunkCount: this.#pending ?? null,
      reason:
        (this.#queryFault === EMPTY ? undefined : this.#queryFault) ??
        this.#fillFault?.reason ??
        this.#queryFault ??
        null,
    };
  }

  /** The chunks that are nearest a question. Undefined if words must answer alone. */
  async near({ text, allowed }: Question): Promise<Near | undefined> {
    if (this.#late) return undefined;
    let awaited = this.#vectors.options.qdrant ? 'Qdrant' : 'The store of vectors';
    const ask = async (): Promise<Near> => {
      const store = await this.#vectors.store();
      if ((await store.dimension()) === undefined) throw new Error(EMPTY);
      const storeName = awaited;
      awaited = `The server of ${this.#vectors.options.model}`;
      const vector = await this.#vectors.embedQuery(text.trim().slice(0, MAX_QUERY_LENGTH));
      awaited = storeName;
      return findNear(store, vector, this.corpus, allowed);
    };
    const asking = ask().then(
      (near) => ({ near, fault: undefined }),
      (error: unknown) => ({ near: undefined, fault: messageOf(error) }),
    );
    const waiting = within(PATIENCE_MS, asking);
    this.#queries.add(waiting);
    const outcome = await waiting;
    this.#queries.delete(waiting);
    this.#queryFault = outcome
      ? outcome.fault
      : `${awaited} is slow: it did not answer within ${PATIENCE_MS / 1000} s.`;
    // The request stays out, since a server that is loading its model may stop if its client leaves.
    if (!outcome) this.#late ??= within(LATE_MS, asking).then(() => (this.#late = undefined));
    return outcome?.near;
  }

  /** Embeds what is new, unless that failed just now or is already next in line. */
  fillInBackground(): void {
    if (this.#fillCount > 1 || Date.now() - (this.#fillFault?.at ?? 0) < RETRY_AFTER_MS) return;
    void this.#inTurn((filled) => this.#fill(filled, BATCH.background, {}));
  }

  build(options: BuildOptions): Promise<Filled> {
    return this.#inTurn(async (filled) => {
      this.#covered = new WeakSet();
      this.#queryFault = undefined;
      await this.#fill(filled, BATCH.asked, options);
      const store = await this.#vectors.store();
      if (options.dryRun) {
        if (!(await within(LATE_MS, this.#probe()))) throw new Error(`${this.#vectors.options.model} did not answer.`);
      } else if (options.prune) filled.pruned = await store.prune(today() - PRUNE_AFTER_DAYS);
    });
  }

  close(): void {
    this.#stop.abort(new Error('The index was closed, or its settings changed.'));
  }

  /** Does what a query does, and is as impatient. An empty store is no reason not to try the model. */
  async #probe(): Promise<true> {
    const started = performance.now();
    const embedding = this.#vectors.embedQuery('where are errors reported').catch((error: unknown) => {
      this.#queryFault = messageOf(error);
    });
    await embedding;
    const seconds = (performance.now() - started) / 1000;
    if (seconds * 1000 > PATIENCE_MS)
      this.#queryFault ??= `The server of ${this.#vectors.options.model} is slow: it took ${seconds.toFixed(1)} s, and a query waits ${PATIENCE_MS / 1000} s.`;
    return true;
  }

  async #inTurn(work: (filled: Filled) => Promise<void>): Promise<Filled> {
    const filled = { embedded: 0, pruned: 0 };
    this.#fillCount++;
    this.#fills = this.#fills
      .then(() => work(filled))
      .then(
        () => (this.#fillFault = undefined),
        (error: unknown) => (this.#fillFault = { reason: messageOf(error), at: Date.now() }),
      )
      .finally(() => {
        this.#fillCount--;
        this.#isEmbedding = false;
      });
    await this.#fills;
    return filled;
  }

  async #fill(filled: Filled, batchSize: number, { dryRun, onProgress }: BuildOptions): Promise<void> {
    const files = this.corpus.files.flatMap((file) => (file && !this.#covered.has(file.record) ? file : []));
    if (files.length === 0) return void (this.#pending = 0);
    const { missing, ageing } = await survey(this.#vectors, files);
    this.#pending = missing.length;
    if (dryRun) return;
    this.#isEmbedding = missing.length > 0;
    const total = missing.length;
    if (total > 0) onProgress?.({ done: 0, total });
    for (const batch of inBatches(missing, batchSize)) {
      await Promise.all(this.#queries);
      this.confirm();
      filled.embedded += (await embedBatch(this.root, this.#vectors, batch)).length;
      if (this.#queryFault === EMPTY) this.#queryFault = undefined;
      this.#pending -= batch.length;
      onProgress?.({ done: total - this.#pending, total });
    }
    if (ageing.length > 0) await (await this.#vectors.store()).markUsed(ageing, today());
    // A chunk is passed over if its file has changed, and another file may have been counting on it.
    if (filled.embedded === total) for (const { record } of files) this.#covered.add(record);
  }
}

/** Undefined if the time runs out first. */
async function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  const done = new AbortController();
  try {
    return await Promise.race([work, setTimeout(ms, undefined, { signal: done.signal, ref: false })]);
  } finally {
    done.abort();
  }
}
