import { TrailerReader } from './process/trailer.js';
import { readParts } from './shell/parts.js';

/** The exit codes of single parts of a script, which follow their output as trailers whatever it is piped into. */
export class PartExits {
  /** By the part's index. One that did not run, or did not end, has none. */
  readonly codes = new Map<number, number>();
  readonly #readers = new Map<number, TrailerReader>();
  #onBytes: (bytes: Buffer) => void = () => {};
  readonly #push: (bytes: Buffer) => void;

  constructor(indices: readonly number[]) {
    const last = (bytes: Buffer): void => this.#onBytes(bytes);
    this.#push = indices.reduce((next, index) => {
      const reader = new TrailerReader(next, (code) => this.codes.set(index, code));
      this.#readers.set(index, reader);
      return (bytes) => reader.push(bytes);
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
    const reports = script.parts.flatMap((part, index) => {
      const reader = this.#readers.get(index);
      return reader ? [[part, reader.print] as const] : [];
    });
    // On the same line, so that the shell's messages name the right ones.
    return `exec 9>&1; ${script.reporting(new Map(reports))}`;
  }
}
