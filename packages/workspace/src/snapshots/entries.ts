import type { Entry } from './read-file.js';

/** `null` where a file is not there. */
export type Updates = Map<string, Entry | null>;

/** Each new state copies the changes, so at this many they are folded in. */
const MAX_CHANGES = 2000;

/** A survey's files by path. Later surveys share them, so that making and comparing those costs what has changed. */
export class Entries implements Iterable<[string, Entry]> {
  constructor(
    readonly base: ReadonlyMap<string, Entry>,
    readonly changes: Updates = new Map(),
  ) {}

  get(path: string): Entry | undefined {
    const changed = this.changes.get(path);
    return changed === undefined ? this.base.get(path) : (changed ?? undefined);
  }

  /** Puts what is now better known of a file in its place. */
  correct(path: string, entry: Entry): void {
    this.changes.set(path, entry);
  }

  with(updates: Updates): Entries {
    if (updates.size === 0) return this;
    const next = new Entries(this.base, new Map([...this.changes, ...updates]));
    return next.changes.size > MAX_CHANGES ? new Entries(new Map(next)) : next;
  }

  /** The paths at which the two may differ. */
  differences(other: Entries): string[] {
    if (other === this) return [];
    const paths = new Set([...this.changes.keys(), ...other.changes.keys()]);
    if (this.base !== other.base) {
      for (const [path, entry] of this.base) if (other.base.get(path) !== entry) paths.add(path);
      for (const path of other.base.keys()) if (!this.base.has(path)) paths.add(path);
    }
    return [...paths].filter((path) => this.get(path) !== other.get(path));
  }

  *paths(): Iterable<string> {
    for (const [path] of this) yield path;
  }

  *[Symbol.iterator](): Iterator<[string, Entry]> {
    for (const pair of this.base) if (!this.changes.has(pair[0])) yield pair;
    for (const [path, entry] of this.changes) if (entry) yield [path, entry];
  }
}
