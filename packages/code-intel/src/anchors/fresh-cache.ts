import { readFileSync } from 'node:fs';
import type { CodeRef } from '@epiphany/protocol';
import { attempt, writeWhole } from '@epiphany/workspace';
import type { Stamp } from './stamp.js';
import type { Verdict } from './verdict.js';

/** Raise it when the same ref and file come to get another verdict. */
const VERSION = 1;
const MAX_ENTRIES = 10_000;

const keyOf = ({ path, fingerprint, start_line, end_line, symbol }: CodeRef): string =>
  JSON.stringify([path, fingerprint, start_line, end_line, symbol]);
const textOf = ({ ino, size, mtimeMs, ctimeMs }: Stamp): string => `${VERSION} ${ino} ${size} ${mtimeMs} ${ctimeMs}`;

/** The refs that were fresh, by the stamps of their files, so that a new process opens only the files that have changed. */
export class FreshCache {
  /** The latest last. */
  readonly #entries: Map<string, [stamp: string, verdict: Verdict]>;
  #hasNews = false;

  constructor(private readonly file: string) {
    // Only `save` writes the file, and whole.
    this.#entries = attempt(() => new Map(JSON.parse(readFileSync(file, 'utf8')))) ?? new Map();
  }

  get(ref: CodeRef, stamp: Stamp): Verdict | undefined {
    const entry = this.#entries.get(keyOf(ref));
    return entry?.[0] === textOf(stamp) ? entry[1] : undefined;
  }

  set(ref: CodeRef, stamp: Stamp, verdict: Verdict): void {
    if (verdict.freshness !== 'fresh' || stamp.kind !== 'file' || stamp.isRacy) return;
    this.#entries.delete(keyOf(ref));
    this.#entries.set(keyOf(ref), [textOf(stamp), verdict]);
    this.#hasNews = true;
  }

  /** A failure is no error: the next process reads more. */
  save(): void {
    if (this.#hasNews) attempt(() => writeWhole(this.file, JSON.stringify([...this.#entries].slice(-MAX_ENTRIES))));
  }
}
