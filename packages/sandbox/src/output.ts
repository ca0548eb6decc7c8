/** Of the output that has not been taken, this much of the start and this much of the end are kept. */
const KEPT_BYTES = 1024 * 1024;
/** All that `onOutput` hears of one command. */
export const MAX_STREAMED_BYTES = 1024 * 1024;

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

/** Keeps the start and the end of any amount of text, in bounded memory. */
export class OutputBuffer {
  #head: Buffer[] = [];
  #headBytes = 0;
  /** A ring, so that a flood leaves nothing behind for the garbage collector. */
  #ring: Buffer | undefined;
  #ringBytes = 0;

  push(text: string): void {
    const bytes = Buffer.from(text);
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
    const total = this.#headBytes + this.#ringBytes;
    const seam = this.#ringBytes % KEPT_BYTES;
    const older = this.#ring && this.#ringBytes >= KEPT_BYTES ? [this.#ring.subarray(seam)] : [];
    const kept = Buffer.concat([...this.#head, ...older, ...(this.#ring ? [this.#ring.subarray(0, seam)] : [])]);
    [this.#head, this.#headBytes, this.#ring, this.#ringBytes] = [[], 0, undefined, 0];

    const limit = Math.max(0, Math.floor(Math.min(maxBytes, kept.length)));
    if (total <= limit) return kept.toString();
    const room = limit - cutNote(total).length;
    if (room < 0) return firstBytes(kept, limit).toString();
    const head = firstBytes(kept, room >> 1);
    const tail = lastBytes(kept, Math.min(room - head.length, KEPT_BYTES));
    return head.toString() + cutNote(total - head.length - tail.length) + tail.toString();
  }
}

/** Passes text on until `MAX_STREAMED_BYTES` have gone by, then says so once. */
export function capped(listener: (text: string) => void): (text: string) => void {
  let room = MAX_STREAMED_BYTES;
  return (text) => {
    if (room < 0) return;
    const size = Buffer.byteLength(text);
    const fits = size <= room;
    const passed = fits ? text : `${firstBytes(Buffer.from(text), room).toString()}\n[... the rest is not shown ...]\n`;
    room -= size;
    listener(passed);
  };
}
