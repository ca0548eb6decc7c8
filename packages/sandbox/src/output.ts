import { StringDecoder } from 'node:string_decoder';

/** Of the output that has not been taken, this much of the start and this much of the end are kept. */
const KEPT_BYTES = 1024 * 1024;
/** All that `onOutput` hears of one command. */
const MAX_STREAMED_BYTES = 1024 * 1024;
const LONGEST_CHARACTER = 4;

const isContinuation = (byte: number | undefined): boolean => byte !== undefined && (byte & 0xc0) === 0x80;

function firstBytes(bytes: Buffer, limit: number): Buffer {
  let end = Math.min(limit, bytes.length);
  while (isContinuation(bytes[end])) end--;
  return bytes.subarray(0, end);
}

function lastBytes(bytes: Buffer, limit: number): Buffer {
  let start = Math.max(0, bytes.length - limit);
  while (isContinuation(bytes[start])) start++;
  return bytes.subarray(start);
}

const cutNote = (bytes: number): string => `\n[... ${bytes} bytes cut ...]\n`;

/** Keeps the start and the end of any amount of output, in bounded memory. Only what is taken is decoded. */
export class OutputBuffer {
  /** Holds back a character that is incomplete at one take, for the next. */
  readonly #decoder = new StringDecoder('utf8');
  #head: Buffer[] = [];
  #headBytes = 0;
  #ring: Buffer | undefined;
  #ringBytes = 0;

  push(bytes: Buffer): void {
    const head = bytes.subarray(0, KEPT_BYTES - this.#headBytes);
    if (head.length > 0) this.#head.push(head);
    this.#headBytes += head.length;
    for (let offset = head.length; offset < bytes.length; ) {
      this.#ring ??= Buffer.alloc(KEPT_BYTES);
      const copied = bytes.copy(this.#ring, this.#ringBytes % KEPT_BYTES, offset);
      offset += copied;
      this.#ringBytes += copied;
    }
  }

  /** Empties the buffer. The result is at most `maxBytes` of UTF-8, the note of any cut included. */
  take(maxBytes: number): string {
    const { kept, dropped } = this.#drain();
    const total = kept.length + dropped;
    const limit = Math.max(0, Math.floor(Math.min(maxBytes, kept.length)));
    if (total <= limit) return kept.toString();
    const room = limit - cutNote(total).length;
    if (room < 0) return firstBytes(kept, limit).toString();
    const share = Math.min(room >> 1, KEPT_BYTES - LONGEST_CHARACTER);
    const [head, tail] = [firstBytes(kept, share), lastBytes(kept, share)];
    return head.toString() + cutNote(total - head.length - tail.length) + tail.toString();
  }

  /** What is held, as valid UTF-8, and how many bytes are missing from its middle. */
  #drain(): { kept: Buffer; dropped: number } {
    const ring = this.#ring ?? Buffer.alloc(0);
    const seam = this.#ringBytes % KEPT_BYTES;
    const older = this.#ringBytes >= KEPT_BYTES ? [ring.subarray(seam)] : [];
    const raw = Buffer.concat([...this.#head, ...older, ring.subarray(0, seam)]);
    const dropped = this.#headBytes + this.#ringBytes - raw.length;
    [this.#head, this.#headBytes, this.#ring, this.#ringBytes] = [[], 0, undefined, 0];
    return { kept: Buffer.from(this.#decoder.write(raw)), dropped };
  }
}

/** Passes output on as text until `MAX_STREAMED_BYTES` have gone by, then says so once. */
export function streamTo(listener: (text: string) => void): (bytes: Buffer) => void {
  const decoder = new StringDecoder('utf8');
  let room = MAX_STREAMED_BYTES;
  return (bytes) => {
    if (room < 0) return;
    const text = decoder.write(bytes.subarray(0, room));
    room -= bytes.length;
    if (room < 0) listener(`${text}\n[... the rest is not shown ...]\n`);
    else if (text !== '') listener(text);
  };
}
