import { randomBytes } from 'node:crypto';

/** Never part of UTF-8, so text is never held back as the possible start of a trailer. */
const LEAD = 0xff;
const CODE_DIGITS = 3;

/**
 * A command's exit code follows its output down the same stream, as a trailer. When that arrives, so has all the
 * output, and there is no need to wait for background processes to let go of the stream.
 */
export class TrailerReader {
  readonly #token = randomBytes(8).toString('hex');
  readonly #marker = Buffer.from([LEAD, ...Buffer.from(this.#token)]);
  #held: Buffer | undefined;

  /** Shell text that prints the trailer for the exit code in `$code`. */
  get print(): string {
    return `printf '\\${LEAD.toString(8)}${this.#token}%0${this.digits}d' $code`;
  }

  constructor(
    private readonly onBytes: (bytes: Buffer) => void,
    private readonly onExit: (exitCode: number) => void,
    private readonly digits = CODE_DIGITS,
  ) {}

  push(chunk: Buffer): void {
    const bytes = this.#held ? Buffer.concat([this.#held, chunk]) : chunk;
    const length = this.#marker.length + this.digits;
    const start = bytes.indexOf(this.#marker);
    if (start >= 0 && start + length <= bytes.length) {
      this.#held = undefined;
      this.onBytes(bytes.subarray(0, start));
      this.onExit(Number(bytes.toString('latin1', start + this.#marker.length, start + length)));
      this.onBytes(bytes.subarray(start + length));
      return;
    }
    // Another reader's trailer must pass at once: it may be the last thing that comes.
    const lead = bytes.lastIndexOf(LEAD);
    const begun = bytes.subarray(lead, lead + this.#marker.length);
    const mayBeOwn = lead >= 0 && begun.equals(this.#marker.subarray(0, begun.length));
    this.#held = mayBeOwn ? bytes.subarray(lead) : undefined;
    this.onBytes(mayBeOwn ? bytes.subarray(0, lead) : bytes);
  }
}
