import { randomUUID } from 'node:crypto';
import { readdirSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { attempt, Pace, writeWhole } from '@epiphany/workspace';
import { type AnyOrama, count, create, getByID, insert, search } from '@orama/orama';
import { idAt, rowFinder } from '../indexing/chunk-id.js';
import { placesOfBest } from '../ranking/signals.js';
import type { CollectionPicker } from './collection.js';
import { type DatedPoint, encodeVectors, estimator, readHead, readPoints, type VectorFile } from './vector-file.js';
import { DAY_MS, type Point, type VectorStore } from './vector-store.js';

/** Orama compares the query with every vector that it is given, so it is given this many for each one wanted. */
const SHORTLIST_FACTOR = 5;
const MAX_IN_MEMORY = 20_000;
const SMALL_FILE_POINTS = 2048;
const MAX_SMALL_FILES = 16;

const allRows = (file: VectorFile): number[] => Array.from({ length: file.count }, (_, row) => row);

/**
 * Vectors in a folder, and in Orama once a query has come near them. As with segments there is no manifest and no lock:
 * a file never changes, and any set of them is safe to load.
 */
export class LocalStore implements VectorStore {
  #folder = '';
  #files: VectorFile[] = [];
  #orama: { database: AnyOrama; dimension: number } | undefined;

  constructor(
    private readonly collections: string,
    private readonly pick: CollectionPicker,
  ) {}

  get place(): string {
    return `the folder ${this.#folder}`;
  }

  async dimension(): Promise<number | undefined> {
    return this.#look()[0]?.dimension;
  }

  async lastUsed(ids: string[]): Promise<Map<string, number>> {
    const days = new Map<string, number>();
    const rowsIn = rowFinder(ids);
    await Pace.each(this.#look(), (file) => {
      for (const [row, id] of rowsIn(file.ids)) days.set(id, Math.max(days.get(id) ?? 0, file.days[row]!));
    });
    return days;
  }

  async put(points: Point[], day: number): Promise<void> {
    const small = this.#look().filter((file) => file.count < SMALL_FILE_POINTS);
    const added = points.map((point) => ({ ...point, day }));
    this.#replace(small.length < MAX_SMALL_FILES ? [] : small, (kept) => [...kept, ...added]);
  }

  async markUsed(ids: string[], day: number): Promise<void> {
    const [rowsIn, used] = [rowFinder(ids), new Set(ids)];
    await Pace.each(this.#look(), (file) => {
      if (rowsIn(file.ids).length > 0)
        this.#replace([file], (points) => points.map((point) => (used.has(point.id) ? { ...point, day } : point)));
    });
  }

  async nearest(vector: Float32Array, limit: number, among?: string[]): Promise<{ id: string; similarity: number }[]> {
    const database = this.#databaseFor(vector.length);
    const shortlist = new Set<string>();
    // Orama takes a plain array, and copies it: quickly, if V8 knows that it holds only fractions.
    const embedding = Array<number>(vector.length).fill(Number.EPSILON);
    for (const [file, rows] of this.#shortlist(vector, limit * SHORTLIST_FACTOR, among)) {
      const unloaded = rows.filter((row) => {
        const id = idAt(file.ids, row);
        return !shortlist.has(id) && shortlist.add(id) && !getByID(database, id);
      });
      for (const point of unloaded.length > 0 ? readPoints(file, unloaded) : []) {
        for (let at = 0; at < embedding.length; at++) embedding[at] = point.vector[at]!;
        void insert(database, { id: point.id, chunk: point.id, embedding });
      }
    }
    const { hits } = await search(database, {
      mode: 'vector',
      vector: { value: vector, property: 'embedding' },
      where: { chunk: { in: [...shortlist] } },
      similarity: -1,
      limit,
    });
    return hits.map(({ id, score }) => ({ id, similarity: score }));
  }

  /** Whole collections go too: those of models and projects that are no longer used. */
  async prune(day: number): Promise<number> {
    const size = (): number => this.#look().reduce((sum, file) => sum + file.count, 0);
    const before = size();
    await Pace.each(this.#files, (file) => {
      if (file.days.some((used) => used < day))
        this.#replace([file], (points) => points.filter((point) => point.day >= day));
    });
    for (const name of this.#list(this.collections)) {
      const folder = join(this.collections, name);
      if (folder !== this.#folder && statSync(folder).mtimeMs < day * DAY_MS)
        rmSync(folder, { recursive: true, force: true });
    }
    return before - size();
  }

  #list(folder: string): string[] {
    return (attempt(() => readdirSync(folder)) ?? []).sort();
  }

  /** Takes in what other processes have written and removed. A damaged file goes, and its chunks are embedded again. */
  #look(): VectorFile[] {
    this.#folder = join(this.collections, this.pick(this.#list(this.collections)));
    const known = new Map(this.#files.map((file) => [basename(file.path), file]));
    const files = this.#list(this.#folder)
      .filter((name) => name.endsWith('.vectors'))
      .flatMap((name) => {
        const path = join(this.#folder, name);
        return known.get(name) ?? attempt(() => readHead(path) ?? rmSync(path)) ?? [];
      });
    this.#files = files.filter(({ dimension }) => dimension === files[0]?.dimension);
    return this.#files;
  }

  /** The new file is there before the old ones go. If another process has replaced one, it has kept its points. */
  #replace(files: VectorFile[], change: (points: DatedPoint[]) => DatedPoint[]): void {
    const old = files.flatMap((file) => attempt(() => readPoints(file, allRows(file))) ?? []);
    const points = [...new Map(change(old.sort((a, b) => a.day - b.day)).map((point) => [point.id, point])).values()];
    if (points.length > 0)
      writeWhole(join(this.#folder, `${Date.now()}-${randomUUID()}.vectors`), encodeVectors(points));
    for (const { path } of files) rmSync(path, { force: true });
  }

  #databaseFor(dimension: number): AnyOrama {
    if (this.#orama?.dimension !== dimension || count(this.#orama.database) > MAX_IN_MEMORY) {
      const schema = { chunk: 'enum', embedding: `vector[${dimension}]` } as const;
      this.#orama = { database: create({ schema, sort: { enabled: false } }), dimension };
    }
    return this.#orama.database;
  }

  /** For each file, its rows among those whose sketches are nearest. */
  #shortlist(vector: Float32Array, length: number, among: string[] | undefined): [VectorFile, number[]][] {
    const files = this.#look();
    const estimate = estimator(vector);
    const rowsIn = among && rowFinder(among);
    const estimates = new Float64Array(files.reduce((sum, file) => sum + file.count, 0));
    let next = 0;
    const parts = files.map((file) => {
      const part = estimates.subarray(next, (next += file.count));
      estimate(file, part);
      const allowed = rowsIn && new Set(rowsIn(file.ids).map(([row]) => row));
      if (allowed) for (let row = 0; row < part.length; row++) if (!allowed.has(row)) part[row] = -Infinity;
      return { file, start: next - file.count };
    });
    const best = placesOfBest(estimates, length, -Number.MAX_VALUE);
    return parts.map(({ file, start }) => [
      file,
      best.filter((place) => place >= start && place < start + file.count).map((place) => place - start),
    ]);
  }
}
