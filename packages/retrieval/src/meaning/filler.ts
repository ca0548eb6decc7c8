import { messageOf } from '@epiphany/protocol';
import { Pace } from '@epiphany/workspace';
import { chunksWithIds, contentOf, idAt, idOf } from '../indexing/chunk-id.js';
import { ChunkReader } from '../indexing/chunk-reader.js';
import type { Corpus, IndexedFile } from '../indexing/corpus.js';
import { ROLES } from '../indexing/paths.js';
import type { FileRecord } from '../indexing/segment.js';
import type { IndexProgress } from '../options.js';
import { inBatches, type Point, today } from './vector-store.js';
import type { Vectors } from './vectors.js';

/** Marks are renewed no oftener than this, so that using a store seldom writes to it. */
const RENEW_AFTER_DAYS = 7;
const KEEP_DAYS = 30;

interface Wanted {
  id: string;
  file: IndexedFile;
  chunk: number;
}

export interface FillJob {
  batchSize: number;
  /** Asked before each batch. */
  mayGoOn: () => Promise<boolean>;
  onProgress?: ((progress: IndexProgress) => void) | undefined;
}

/** Gives vectors to the chunks that have none. Each batch is stored as it is done, so stopping loses no work. */
export class Filler {
  /** Undefined until the store has been asked. */
  pending: number | undefined;
  /** By this object, in all. */
  embedded = 0;
  /** The versions of files whose chunks all have vectors. */
  #covered = new WeakSet<FileRecord>();

  constructor(
    private readonly root: string,
    private readonly corpus: Corpus,
    private readonly vectors: Vectors,
  ) {}

  /** Makes the next survey ask the store about every file. */
  distrust(): void {
    this.#covered = new WeakSet();
  }

  /** `missing` has each content once, source first. `ageing` are the ids to mark as still in use. */
  async survey(): Promise<{ files: IndexedFile[]; missing: Wanted[]; ageing: string[] }> {
    const files = this.corpus.files
      .flatMap((file) => (file && !this.#covered.has(file.record) ? file : []))
      .sort((a, b) => ROLES.indexOf(a.record.role) - ROLES.indexOf(b.record.role));
    const wanted = new Map<string, Wanted>();
    await Pace.each(files, (file) => {
      for (const chunk of this.#allows(file) ? chunksWithIds(file) : []) {
        const id = idAt(file.segment.chunkIds, chunk);
        if (!wanted.has(id)) wanted.set(id, { id, file, chunk });
      }
    });
    const days = wanted.size > 0 ? await (await this.vectors.store()).lastUsed([...wanted.keys()]) : new Map();
    const missing = [...wanted.values()].filter(({ id }) => !days.has(id));
    this.pending = missing.length;
    return { files, missing, ageing: [...days].flatMap(([id, day]) => (day <= today() - RENEW_AFTER_DAYS ? id : [])) };
  }

  async fill({ batchSize, mayGoOn, onProgress }: FillJob): Promise<void> {
    const { files, missing, ageing } = await this.survey();
    const store = await this.vectors.store();
    if (ageing.length > 0) await store.markUsed(ageing, today());
    const total = missing.length;
    const refusals: string[] = [];
    let [done, stored] = [0, 0];
    if (total > 0) onProgress?.({ done, total });
    for (const batch of inBatches(missing, batchSize)) {
      if (!(await mayGoOn())) return;
      const points = await this.#embed(batch, refusals);
      if (points.length > 0) await store.put(points, today());
      this.embedded += points.length;
      stored += points.length;
      this.pending = total - stored;
      onProgress?.({ done: (done += batch.length), total });
    }
    if (refusals.length > 0) throw new Error(`The model refused ${refusals.length} of the chunks. ${refusals[0]}`);
    // A chunk is passed over if its file has changed, and another file may have been counting on it.
    if (stored === total) for (const { record } of files) this.#covered.add(record);
  }

  /** Says how many vectors went. None was in use in the last 30 days, however late its mark was. */
  async prune(): Promise<number> {
    return (await this.vectors.store()).prune(today() - KEEP_DAYS - RENEW_AFTER_DAYS);
  }

  #allows({ record }: IndexedFile): boolean {
    return this.vectors.options.allows?.(record.path) ?? true;
  }

  /** Of those chunks that their files still have. One that the model refuses does not hold up the rest. */
  async #embed(batch: Wanted[], refusals: string[]): Promise<Point[]> {
    const reader = new ChunkReader(this.root);
    const chunks = batch
      .filter(({ file }) => this.#allows(file))
      .map(({ id, file, chunk }) => ({ id, file, content: contentOf(reader.read(file, chunk)?.text ?? '') }))
      .filter(({ id, content }) => idOf(content) === id);
    const embed = async (some: typeof chunks): Promise<Point[]> =>
      (await this.vectors.embedChunks(some.map(({ content }) => content))).map((vector, at) => ({
        id: some[at]!.id,
        vector,
      }));
    try {
      return chunks.length > 0 ? await embed(chunks) : [];
    } catch {
      // If this fails too, the fault is not in the chunks.
      await this.vectors.probe();
    }
    const points: Point[] = [];
    for (const chunk of chunks) {
      try {
        points.push(...(await embed([chunk])));
      } catch (error) {
        await this.vectors.probe();
        refusals.push(`${chunk.file.record.path}: ${messageOf(error)}`);
      }
    }
    return points;
  }
}
