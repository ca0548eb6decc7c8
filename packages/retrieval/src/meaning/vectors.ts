import { join } from 'node:path';
import { collectionPicker } from './collection.js';
import type { EmbeddingOptions } from './options.js';
import type { VectorStore } from './vector-store.js';

/** A server that has hung is given up after this. Batches allow for a large model on a small processor. */
const TIMEOUT_MS = { query: 30_000, batch: 300_000 };

/** A model, with the store of its vectors. */
export class Vectors {
  #store: Promise<VectorStore> | undefined;

  constructor(
    private readonly root: string,
    private readonly cacheDir: string | undefined,
    public options: EmbeddingOptions,
    readonly signal: AbortSignal,
  ) {}

  store(): Promise<VectorStore> {
    this.#store ??= this.#open();
    return this.#store;
  }

  async embedQuery(query: string): Promise<Float32Array> {
    const [vector] = await this.#embed([(this.options.queryPrefix ?? '') + query], TIMEOUT_MS.query);
    return vector!;
  }

  embedChunks(contents: string[]): Promise<Float32Array[]> {
    return this.#embed(
      contents.map((content) => (this.options.documentPrefix ?? '') + content),
      TIMEOUT_MS.batch,
    );
  }

  /** Rejects unless the model answers, with a vector that fits the store. */
  async probe(): Promise<void> {
    await this.embedQuery('test');
  }

  /** Gives vectors of length 1, and only such as fit the store. */
  async #embed(texts: string[], timeoutMs: number): Promise<Float32Array[]> {
    const { model, embed, mask = (text) => text } = this.options;
    const store = await this.store();
    const stored = await store.dimension();
    this.signal.throwIfAborted();
    const deadline = AbortSignal.timeout(timeoutMs);
    const vectors = await embed(texts.map(mask), AbortSignal.any([this.signal, deadline])).catch((error: unknown) => {
      throw deadline.aborted ? new Error(`The server of ${model} did not answer within ${timeoutMs / 1000} s.`) : error;
    });
    const dimension = vectors[0]?.length;
    if (!dimension || vectors.length !== texts.length || vectors.some(({ length }) => length !== dimension))
      throw new Error(`${model} did not give one vector, of one dimension, for each text.`);
    if (stored !== undefined && stored !== dimension) {
      const advice =
        'Serve the same model as before, give the new one another name, or delete that and run `epiphany index`.';
      throw new Error(
        `${model} gives vectors of dimension ${dimension}, but those in ${store.place} have ${stored}. ${advice}`,
      );
    }
    return vectors.map((given) => {
      const vector = new Float32Array(given);
      const length = Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0));
      if (!(length > 0 && length < Infinity))
        throw new Error(`${model} gave a vector that is all zeros, or not numbers.`);
      return vector.map((value) => value / length);
    });
  }

  async #open(): Promise<VectorStore> {
    const { cacheDir, options } = this;
    const pick = await collectionPicker(this.root, cacheDir, options);
    if (options.qdrant) return (await import('./qdrant-store.js')).QdrantStore.open(options.qdrant, pick);
    if (cacheDir === undefined) throw new Error('Vectors need a place to be kept: give a cacheDir, or qdrant.');
    return new (await import('./local-store.js')).LocalStore(join(cacheDir, 'vectors'), pick);
  }
}
