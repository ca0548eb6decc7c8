import { setTimeout } from 'node:timers/promises';
import { type EmbeddingsSummary, messageOf } from '@epiphany/protocol';
import type { Corpus } from '../indexing/corpus.js';
import type { Question } from '../ranking/question.js';
import type { BuildOptions } from '../options.js';
import { Filler } from './filler.js';
import { findNear, type Near } from './neighbours.js';
import type { EmbeddingOptions } from './options.js';
import { Vectors } from './vectors.js';

/** The longest that a query waits for the model and the store together. */
const PATIENCE_MS = 2000;
const RETRY_AFTER_MS = 15_000;
/** A server may finish a batch before it takes a query, so those of the background are small. */
const BATCH = { asked: 32, background: 8 };
const MAX_QUERY_LENGTH = 2000;
const EMPTY = 'Nothing is embedded yet. `epiphany index` does that.';

/** Search by meaning, under one set of options. Nothing here throws: a failure becomes the summary's reason. */
export class Meaning {
  readonly #stop = new AbortController();
  readonly #vectors: Vectors;
  readonly #filler: Filler;
  #queryFault: string | undefined;
  #wasEmpty = false;
  #fillFault: { reason: string; at: number } | undefined;
  readonly #queries = new Set<Promise<unknown>>();
  /** A query that went unanswered. While it is out, others do not wait. */
  #late: Promise<unknown> | undefined;
  #fills: Promise<unknown> = Promise.resolve();
  /** Fills that are running or in line. */
  readonly #counts = { asked: 0, background: 0 };

  /** `confirm` is called before each batch, and closes this if the user has changed their mind. */
  constructor(
    root: string,
    cacheDir: string | undefined,
    private readonly corpus: Corpus,
    options: EmbeddingOptions,
    private readonly confirm: () => void,
  ) {
    this.#vectors = new Vectors(root, cacheDir, options, this.#stop.signal);
    this.#filler = new Filler(root, corpus, this.#vectors);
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
    const { pending, embedded } = this.#filler;
    const isEmpty = this.#wasEmpty && embedded === 0;
    const isEmbedding = Boolean(pending) && this.#counts.asked + this.#counts.background > 0;
    const isBehind = Boolean(pending) || this.#fillFault !== undefined;
    const working = isEmbedding ? 'indexing' : isEmpty ? 'unavailable' : isBehind ? 'stale' : 'ready';
    return {
      status: this.#queryFault ? 'unavailable' : working,
      model,
      store: qdrant ? 'qdrant' : 'local',
      pendingChunkCount: pending ?? null,
      reason: this.#queryFault ?? this.#fillFault?.reason ?? (isEmpty ? EMPTY : null),
    };
  }

  /** The chunks that are nearest a question. Undefined if words must answer alone. */
  near({ text, allowed }: Question): Promise<Near | undefined> {
    return this.#promptly(async (waitsFor) => {
      const store = await this.#vectors.store();
      this.#wasEmpty = (await store.dimension()) === undefined;
      if (this.#wasEmpty) return undefined;
      waitsFor('model');
      const vector = await this.#vectors.embedQuery(text.trim().slice(0, MAX_QUERY_LENGTH));
      waitsFor('store');
      return findNear(store, vector, this.corpus, allowed);
    });
  }

  /** Embeds what is new, unless that failed just now or is already next in line. */
  fillInBackground(): void {
    if (this.#counts.background > 1 || Date.now() - (this.#fillFault?.at ?? 0) < RETRY_AFTER_MS) return;
    void this.#inTurn('background', () => this.#fill('background'));
  }

  async build({ prune, dryRun, onProgress }: BuildOptions): Promise<{ embedded: number; pruned: number }> {
    const done = { embedded: 0, pruned: 0 };
    [this.#queryFault, this.#wasEmpty] = [undefined, false];
    if (dryRun) await this.#check();
    else {
      await this.#inTurn('asked', async () => {
        const before = this.#filler.embedded;
        this.#filler.distrust();
        await this.#fill('asked', onProgress).finally(() => (done.embedded = this.#filler.embedded - before));
        if (prune) done.pruned = await this.#filler.prune();
      });
    }
    return done;
  }

  close(): void {
    this.#stop.abort(new Error('The index was closed, or its settings changed.'));
  }

  /** Tries the services as a query would, and counts what is missing. */
  async #check(): Promise<void> {
    this.#late = undefined;
    await this.#promptly(async (waitsFor) => {
      await (await this.#vectors.store()).dimension();
      waitsFor('model');
      await this.#vectors.probe();
    });
    if (this.#queryFault) return;
    this.#filler.distrust();
    await this.#filler.survey().catch((error: unknown) => (this.#queryFault = messageOf(error)));
  }

  /** Gives nothing, and notes why, if the work fails or takes longer than a query may. */
  async #promptly<T>(work: (waitsFor: (what: 'model' | 'store') => void) => Promise<T>): Promise<T | undefined> {
    if (this.#late) return undefined;
    // Opening the store is our own work, and says nothing of the services. If it fails, so does the work below.
    await this.#vectors.store().catch(() => {});
    const { model, qdrant } = this.#vectors.options;
    const names = { model: `The server of ${model}`, store: qdrant ? 'Qdrant' : 'The store of vectors' };
    let awaited = names.store;
    const working = work((what) => (awaited = names[what])).then(
      (value) => ({ value, fault: undefined }),
      (error: unknown) => ({ value: undefined, fault: messageOf(error) }),
    );
    const timer = new AbortController();
    const waiting = Promise.race([working, setTimeout(PATIENCE_MS, undefined, { signal: timer.signal })]);
    this.#queries.add(waiting);
    const outcome = await waiting;
    timer.abort();
    this.#queries.delete(waiting);
    this.#queryFault = outcome
      ? outcome.fault
      : `${awaited} is slow: it did not answer within ${PATIENCE_MS / 1000} s.`;
    // The request stays out, since a server that is loading its model may stop if its client leaves.
    if (!outcome) this.#late ??= working.then(() => (this.#late = undefined));
    return outcome?.value;
  }

  async #inTurn(kind: keyof typeof BATCH, work: () => Promise<void>): Promise<void> {
    this.#counts[kind]++;
    this.#fills = this.#fills.then(work).then(
      () => (this.#fillFault = undefined),
      (error: unknown) => (this.#fillFault = { reason: messageOf(error), at: Date.now() }),
    );
    await this.#fills;
    this.#counts[kind]--;
  }

  /** Queries go first, and a fill that was asked for takes over from the background. */
  #fill(kind: keyof typeof BATCH, onProgress?: BuildOptions['onProgress']): Promise<void> {
    const mayGoOn = async (): Promise<boolean> => {
      await Promise.all(this.#queries);
      this.confirm();
      this.#stop.signal.throwIfAborted();
      return kind === 'asked' || this.#counts.asked === 0;
    };
    return this.#filler.fill({ batchSize: BATCH[kind], mayGoOn, onProgress });
  }
}
