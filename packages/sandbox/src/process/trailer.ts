/** Never part of UTF-8, so text is never held back as the possible start of a trailer. */
const LEAD = 0xff;
const CODE_DIGITS = 3;

/** Separates a command's output from the trailer that follows it: the lead byte, a token, and the exit code. */
export class TrailerReader {
  readonly #marker: Buffer;
  #held: Buffer | undefined;

  constructor(
    token: string,
    private readonly onBytes: (bytes: Buffer) => void,
    private readonly onExit: (exitCode: number) => void,
  ) {
    this.#marker = Buffer.from([LEAD, ...Buffer.from(token)]);
  }

  push(chunk: Buffer): void {
    const bytes = this.#held ? Buffer.concat([this.#held, chunk]) : chunk;
    const length = this.#marker.length + CODE_DIGITS;
    const start = bytes.indexOf(this.#marker);
    if (start >= 0 && start + length <= bytes.length) {
      this.#held = undefined;
      this.onBytes(bytes.subarray(0, start));
      this.onExit(Number(bytes.toString('latin1', start + this.#marker.length, start + length)));
      this.onBytes(bytes.subarray(start + length));
      return;
    }
    const lead = bytes.indexOf(LEAD, Math.max(0, bytes.length - length + 1));
    this.#held = lead < 0 ? undefined : bytes.subarray(lead);
    this.onBytes(lead < 0 ? bytes : bytes.subarray(0, lead));
  }
}
