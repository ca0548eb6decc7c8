import type { Secret } from './variables.js';

const MASK = /\[masked:[\w.-]+\]/g;
/** Such a value, as `postgres` or `8080`, is also ordinary text. Masked everywhere, it would garble the code. */
const ORDINARY = /^(.{0,5}|[a-z]{0,11}|[A-Z]{0,11}|[A-Z][a-z]{0,10}|\d{0,9})$/;
/** The least of a secret that is still taken for it, beside an ellipsis. */
const MIN_CUT_LENGTH = 6;
const MIN_LINE_LENGTH = 16;

/** The masks in a text. */
export const masksIn = (text: string): string[] => text.match(MASK) ?? [];

/** Each text to look for, with what takes its place. */
type Table = Map<string, string>;

function spellingsOf(value: string): string[] {
  // Tools number, prefix and re-end the lines of a key.
  const lines = value
    .split(/[\r\n]+|\\n/)
    .filter((line) => line.length >= MIN_LINE_LENGTH && !line.startsWith('-----'));
  const unescaped = new URLSearchParams(`v=${value.replace(/[+&]/g, encodeURIComponent)}`).get('v') ?? value;
  return [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value.toWellFormed()), unescaped, ...lines];
}

/** Where an ordinary word is sure to be the secret: after its name, or as the password of a URL. */
const framesOf = (name: string): [before: string, after: string][] => [
  ...['=', ' = ', ': ', '": '].flatMap((sign) =>
    ['', '"', "'"].map((quote): [string, string] => [`${name}${sign}${quote}`, quote]),
  ),
  [':', '@'],
];

/** Replaces what starts before `end`, the leftmost and then the longest first. Returns the result and what is left. */
function replace(text: string, table: Table, end = text.length): [done: string, rest: string] {
  const found: { at: number; needle: string; mask: string }[] = [];
  for (const [needle, mask] of table) {
    for (let at = text.indexOf(needle); at >= 0 && at < end; at = text.indexOf(needle, at + needle.length)) {
      found.push({ at, needle, mask });
    }
  }
  let [done, from] = ['', 0];
  for (const { at, needle, mask } of found.sort((a, b) => a.at - b.at || b.needle.length - a.needle.length)) {
    if (at < from) continue;
    done += text.slice(from, at) + mask;
    from = at + needle.length;
  }
  return [done + text.slice(from, Math.max(from, end)), text.slice(Math.max(from, end))];
}

/** The length of the longest end of `text` with which `needle` starts, short of all of it. */
function overlap(text: string, needle: string): number {
  const first = needle.charAt(0);
  let at = text.indexOf(first, text.length - needle.length + 1);
  while (at >= 0 && !needle.startsWith(text.slice(at))) at = text.indexOf(first, at + 1);
  return at < 0 ? 0 : text.length - at;
}

const asBytes = (text: string): string => Buffer.from(text).toString('latin1');

/** Puts `[masked:NAME]` in the place of secrets. It forgets none, since an old value may still be printed. */
export class Masks {
  readonly #table: Table = new Map();
  /** The same, with a character for each byte of UTF-8. */
  readonly #byteTable: Table = new Map();
  /** Those needles that are secret from end to end. */
  readonly #bare: Table = new Map();
  readonly #known = new Set<string>();
  readonly #masks = new Set<string>();

  /** `discover` gives the secrets as they are now. It may leave out those that it has given before. */
  constructor(private readonly discover: () => Iterable<Secret> = () => []) {}

  refresh(): this {
    return this.add(this.discover());
  }

  add(secrets: Iterable<Secret>): this {
    for (const { name, value, isAlsoAName } of secrets) {
      const key = `${name}=${value}`;
      if (value === '' || this.#known.has(key) || masksIn(value).length > 0) continue;
      const mask = `[masked:${name.replace(/[^\w.-]/g, '_')}]`;
      this.#known.add(key);
      this.#masks.add(mask);
      if (isAlsoAName || ORDINARY.test(value)) {
        for (const [before, after] of framesOf(name)) this.#put(before + value + after, before + mask + after);
        continue;
      }
      for (const spelling of spellingsOf(value).filter((text) => !ORDINARY.test(text))) {
        this.#put(spelling, mask);
        this.#bare.set(spelling, mask);
      }
    }
    return this;
  }

  /** The first mask in `text` that stands for a secret that is known here. */
  usedIn(text: string): string | undefined {
    return masksIn(text).find((mask) => this.#masks.has(mask));
  }

  /** Also masks what is left of a secret that was cut off with an ellipsis, as in an excerpt. */
  mask(text: string): string {
    const parts = replace(text, this.#table)[0].split('…');
    return parts.map((part, index) => this.#maskCuts(part, index > 0, index < parts.length - 1)).join('…');
  }

  /** Masks bytes on their way to `sink`. What may be the start of a secret waits for the next chunk, or for `flush`. */
  stream(sink: (bytes: Buffer) => void): { push: (bytes: Buffer) => void; flush: () => void } {
    let held = '';
    const pass = (text: string, end: number): void => {
      const [done, rest] = replace(text, this.#byteTable, end);
      held = rest;
      if (done !== '') sink(Buffer.from(done, 'latin1'));
    };
    return {
      push: (bytes) => {
        if (this.#byteTable.size === 0) return sink(bytes);
        const text = held + bytes.toString('latin1');
        let waiting = 0;
        for (const needle of this.#byteTable.keys()) waiting = Math.max(waiting, overlap(text, needle));
        pass(text, text.length - waiting);
      },
      flush: () => pass(held, held.length),
    };
  }

  #put(needle: string, replacement: string): void {
    if (this.#table.has(needle)) return;
    this.#table.set(needle, replacement);
    this.#byteTable.set(asBytes(needle), asBytes(replacement));
  }

  #maskCuts(part: string, cutAtStart: boolean, cutAtEnd: boolean): string {
    if (part.length < MIN_CUT_LENGTH) return part;
    let text = part;
    for (const [needle, mask] of this.#bare) {
      const head = cutAtStart ? overlap(needle, `${text.slice(0, needle.length)}…`) : 0;
      if (head >= MIN_CUT_LENGTH) text = mask + text.slice(head);
      const tail = cutAtEnd ? overlap(text, needle) : 0;
      if (tail >= MIN_CUT_LENGTH) text = text.slice(0, -tail) + mask;
    }
    return text;
  }
}
