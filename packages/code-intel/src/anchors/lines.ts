import { createHash } from 'node:crypto';
import { quickHash } from '@epiphany/protocol';

/** Zero-based and inclusive. */
export interface Range {
  start: number;
  end: number;
}

const [TAB, NEWLINE, RETURN, SPACE] = [9, 10, 13, 32];
const TAB_WIDTH = 4;
const SEED = 0x811c9dc5;
const BOM = Buffer.from('\uFEFF');

const step = (hash: number, value: number): number => Math.imul(hash ^ value, 0x01000193);
/** 24 bits, and never 0, which stands for a blank line. */
const fold = (hash: number): number => ((hash >>> 24) ^ hash) & 0xffffff || 1;

export const combine = (first: number, second: number): number => fold(step(step(SEED, first), second));

export const hashText = (text: string): number => fold(quickHash(text));

function countLines(bytes: Buffer, start: number): number {
  let count = Number(bytes.length > start && bytes.at(-1) !== NEWLINE);
  for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) count++;
  return count;
}

/** A file as lines. It works on bytes, so that an edit shows in any encoding. */
export class Lines {
  readonly count: number;
  /** Of each line without the space around it. They find candidates; `shape` decides. */
  readonly hashes: Int32Array;
  readonly #bytes: Buffer;
  readonly #indents: Int32Array;
  /** Three offsets a line: where it starts, and where its text starts and ends. */
  readonly #offsets: Int32Array;
  readonly #derived = new Map<unknown, unknown>();

  constructor(bytes: Buffer) {
    let start = bytes.subarray(0, BOM.length).equals(BOM) ? BOM.length : 0;
    this.#bytes = bytes;
    this.count = countLines(bytes, start);
    this.hashes = new Int32Array(this.count);
    this.#indents = new Int32Array(this.count);
    this.#offsets = new Int32Array(this.count * 3);
    for (let line = 0; line < this.count; line++) {
      let [from, indent] = [start, 0];
      for (; bytes[from] === SPACE || bytes[from] === TAB; from++) indent += bytes[from] === TAB ? TAB_WIDTH : 1;
      let [at, to, running, hash] = [from, from, SEED, SEED];
      for (; at < bytes.length; at++) {
        const byte = bytes[at] ?? 0;
        if (byte === NEWLINE) break;
        running = step(running, byte);
        if (byte === SPACE || byte === TAB || byte === RETURN) continue;
        hash = running;
        to = at + 1;
      }
      this.hashes[line] = to > from ? fold(hash) : 0;
      this.#indents[line] = indent;
      this.#offsets[line * 3] = start;
      this.#offsets[line * 3 + 1] = from;
      this.#offsets[line * 3 + 2] = to;
      start = at + 1;
    }
  }

  get all(): Range {
    return { start: 0, end: this.count - 1 };
  }

  get isBinary(): boolean {
    return this.#bytes.includes(0);
  }

  /** What `derive` makes of these lines. It is run once, so its other arguments must not vary. */
  derived<T, Rest extends unknown[]>(derive: (lines: Lines, ...rest: Rest) => T, ...rest: Rest): T {
    if (!this.#derived.has(derive)) this.#derived.set(derive, derive(this, ...rest));
    return this.#derived.get(derive) as T;
  }

  hash(line: number): number {
    return this.hashes[line] ?? 0;
  }

  isBlank(line: number): boolean {
    return this.hash(line) === 0;
  }

  indent(line: number): number {
    return this.#indents[line] ?? 0;
  }

  /** The start of a line's text: enough to tell what kind of line it is, even in a minified file. */
  text(line: number): string {
    const [from, to] = [this.#offset(line, 1), this.#offset(line, 2)];
    return this.#bytes.toString('utf8', from, Math.min(to, from + 240));
  }

  /** The lines as a person would read them. */
  read({ start, end }: Range): string {
    return this.#bytes.toString('utf8', this.#offset(start, 0), this.#offset(end, 2)).replaceAll('\r\n', '\n');
  }

  /** The range without the blank lines at its ends. One that is all blank stays as it is. */
  trim(range: Range): Range {
    let { start, end } = range;
    while (start <= end && this.isBlank(start)) start++;
    while (start <= end && this.isBlank(end)) end--;
    return start <= end ? { start, end } : range;
  }

  /** Equal for code that differs only in line endings, trailing space, or a shift or doubling of all its indents. */
  shape({ start, end }: Range): number {
    const filled: number[] = [];
    for (let line = start; line <= end; line++) if (!this.isBlank(line)) filled.push(line);
    const margin = filled.reduce((least, line) => Math.min(least, this.indent(line)), Infinity);
    // The largest power of two that divides every indent: two spaces, four spaces and tabs all come out alike.
    const bits = filled.reduce((all, line) => all | (this.indent(line) - margin), 0);
    const unit = bits & -bits || 1;
    const text = filled.map((line) => {
      const content = this.#bytes.toString('latin1', this.#offset(line, 1), this.#offset(line, 2));
      return `${line - start} ${(this.indent(line) - margin) / unit} ${content}`;
    });
    return createHash('sha256').update(text.join('\n'), 'latin1').digest().readUIntBE(0, 5);
  }

  #offset(line: number, which: 0 | 1 | 2): number {
    return this.#offsets[line * 3 + which] ?? 0;
  }
}

/** The indexes at which `values` holds `wanted`: at most `limit`, nearest to `near` first. */
export function nearest(values: Int32Array, wanted: number, near: number, limit: number): number[] {
  const found: number[] = [];
  for (let at = values.indexOf(wanted); at >= 0; at = values.indexOf(wanted, at + 1)) found.push(at);
  return found.sort((a, b) => Math.abs(a - near) - Math.abs(b - near)).slice(0, limit);
}
