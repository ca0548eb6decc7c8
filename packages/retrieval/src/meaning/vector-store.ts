export interface Point {
  /** The hash of a chunk's content, in hex. */
  id: string;
  /** Of length 1. */
  vector: Float32Array;
}

/** The vectors of one project and model. It knows chunks by id alone, so every branch and clone can share it. */
export interface VectorStore {
  /** Names it in a message. */
  readonly place: string;
  /** Undefined until it has had a vector. */
  dimension(): Promise<number | undefined>;
  /** For those of the ids that it has, the day on which each was last marked as in use. */
  lastUsed(ids: string[]): Promise<Map<string, number>>;
  put(points: Point[], day: number): Promise<void>;
  markUsed(ids: string[], day: number): Promise<void>;
  /** Most similar first, by cosine. `among` narrows it to some ids. */
  nearest(vector: Float32Array, limit: number, among?: string[]): Promise<{ id: string; similarity: number }[]>;
  /** Removes what was last used before this day, and says how much that was. */
  prune(day: number): Promise<number>;
}

export const DAY_MS = 86_400_000;

export const today = (): number => Math.floor(Date.now() / DAY_MS);

export const inBatches = <T>(items: T[], size: number): T[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
