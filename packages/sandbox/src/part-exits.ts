import { TrailerReader } from './process/trailer.js';
import { readParts } from './shell/parts.js';

const NANOSECOND_DIGITS = 19;

/** The pause parts what came before from the file system's next tick. A `date` without `%N` gives a time long past. */
const timed = ({ print }: TrailerReader): string => `(sleep 0.05; code=$(date +%s%N); ${print} >&9) 2>/dev/null || :;`;

/** The exit codes of single parts of a script, which follow their output as trailers whatever it is piped into. */
export class PartExits {
  /** By the part's index. One that did not run, or did not end, has none. */
  readonly codes = new Map<number, number>();
  /** A time of the clock's before the part began, for one that comes after a write. */
  readonly starts = new Map<number, number>();
  readonly #readers = new Map<number, { start: TrailerReader; end: TrailerReader }>();
  #onBytes: (bytes: Buffer) => void = () => {};
  readonly #push: (bytes: Buffer) => void;

  constructor(indices: readonly number[]) {
    const last = (bytes: Buffer): void => this.#onBytes(bytes);
    this.#push = indices.reduce((next, index) => {
      const end = new TrailerReader(next, (code) => this.codes.set(index, code));
      const onStart = (time: number): void => void this.starts.set(index, time / 1e6);
      const start = new TrailerReader((bytes) => end.push(bytes), onStart, NANOSECOND_DIGITS);
      this.#readers.set(index, { start, end });
      return (bytes) => start.push(bytes);
    }, last);
  }

  /** What takes the command's output, and passes it on without the trailers. */
  before(onBytes: (bytes: Buffer) => void): (bytes: Buffer) => void {
    this.#onBytes = onBytes;
    return this.#push;
  }

  /** The script to run in place of the given one. */
  async rewrite(command: string, cwd: string): Promise<string> {
    if (this.#readers.size === 0) return command;
    const script = await readParts(command, cwd);
    const firstWrite = script.parts.findIndex(({ mayWrite }) => mayWrite);
    const reports = script.parts.flatMap((part, index) => {
      const readers = this.#readers.get(index);
      if (!readers) return [];
      const before = firstWrite >= 0 && firstWrite < index ? timed(readers.start) : '';
      return [[part, { before, after: readers.end.print }] as const];
    });
    // On the same line, so that the shell's messages name the right ones.
    return `exec 9>&1; ${script.reporting(new Map(reports))}`;
  }
}
