/** A text to look for, of at least three characters, and what takes its place. */
interface Needle {
  text: string;
  mask: string;
  /** Its start alone counts too, where a tool such as `cut` has dropped the rest. */
  mayBeCut: boolean;
}

const MIN_START_LENGTH = 16;
const AFTER_A_CUT = /^[\r\n.*]?$/;

const bucketAt = (text: string, at: number): number =>
  (text.charCodeAt(at) * 961 + text.charCodeAt(at + 1) * 31 + text.charCodeAt(at + 2)) & 0x3fff;

/** How much of the needle stands at `at`, or 0 if that is not enough. */
function lengthAt(text: string, at: number, needle: Needle): number {
  let length = 0;
  while (length < needle.text.length && text.charCodeAt(at + length) === needle.text.charCodeAt(length)) length++;
  const isCut = needle.mayBeCut && length >= MIN_START_LENGTH && AFTER_A_CUT.test(text.charAt(at + length));
  return isCut || length === needle.text.length ? length : 0;
}

/** The length of the longest end of `text` with which `needle` starts, short of all of it. */
export function overlap(text: string, needle: string): number {
  const first = needle.charAt(0);
  let at = text.indexOf(first, text.length - needle.length + 1);
  while (at >= 0 && !needle.startsWith(text.slice(at))) at = text.indexOf(first, at + 1);
  return at < 0 ? 0 : text.length - at;
}

/** Replaces many texts in one pass: a repository's test keys alone can have thousands of lines. */
export class Needles {
  readonly #texts = new Set<string>();
  readonly #buckets = Array<Needle[] | undefined>(0x4000).fill(undefined);

  add(needle: Needle): void {
    if (this.#texts.has(needle.text)) return;
    this.#texts.add(needle.text);
    (this.#buckets[bucketAt(needle.text, 0)] ??= []).push(needle);
  }

  /** The length of the longest end of `text` that more text could make into a needle. */
  unfinished(text: string): number {
    let longest = 0;
    for (const needle of this.#texts) longest = Math.max(longest, overlap(text, needle));
    return longest;
  }

  /** Replaces what starts before `end`, the leftmost and then the longest first. Returns the result and what is left. */
  replace(text: string, end = text.length): [done: string, rest: string] {
    let [done, from] = ['', 0];
    const buckets = this.#buckets;
    const stop = this.#texts.size > 0 ? Math.min(end, text.length - 2) : 0;
    for (let at = 0; at < stop; at++) {
      const bucket = buckets[bucketAt(text, at)];
      if (!bucket) continue;
      let [longest, mask] = [0, ''];
      for (const needle of bucket) {
        const length = lengthAt(text, at, needle);
        if (length > longest) [longest, mask] = [length, needle.mask];
      }
      if (longest === 0) continue;
      done += text.slice(from, at) + mask;
      from = at + longest;
      at = from - 1;
    }
    return [done + text.slice(from, Math.max(from, end)), text.slice(Math.max(from, end))];
  }
}
