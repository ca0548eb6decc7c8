import { Needles, overlap } from './needles.js';
import { privateKeysIn } from './private-keys.js';
import type { Secret } from './variables.js';

const MASK = /\[masked:[\w.-]+\]/g;
/** Such a value, as `postgres` or `8080`, is also ordinary text. Masked everywhere, it would garble the code. */
const ORDINARY = /^(.{0,5}|[a-z]{0,11}|[A-Z]{0,11}|[A-Z][a-z]{0,10}|\d{0,9})$/;
/** The least of a secret that is still taken for it, beside an ellipsis. */
const MIN_CUT_LENGTH = 6;
const MIN_LINE_LENGTH = 16;

/** The masks in a text. */
export const masksIn = (text: string): string[] => text.match(MASK) ?? [];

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
  ...['=', ' = ', ': ', '": ', '":'].flatMap((sign) =>
    ['', '"', "'"].map((quote): [string, string] => [`${name}${sign}${quote}`, quote]),
  ),
  [':', '@'],
];

const asBytes = (text: string): string => Buffer.from(text).toString('latin1');

/** Puts `[masked:NAME]` in the place of secrets, and of any private key. It forgets none, since an old value may still be printed. */
export class Masks {
  readonly #table = new Needles();
  /** The same, with a character for each byte of UTF-8. */
  readonly #byteTable = new Needles();
  /** Those needles that are secret from end to end. */
  readonly #bare = new Map<string, string>();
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
        // The start of an address, a key's header or a phrase is no secret.
        this.#put(spelling, mask, /^(?!-)(?=.{0,40}\d)[\w+/=.-]+$/.test(spelling));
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
    this.add(privateKeysIn(text));
    const parts = this.#table.replace(text)[0].split('…');
    return parts.map((part, index) => this.#maskCuts(part, index > 0, index < parts.length - 1)).join('…');
  }

  /** Masks bytes on their way to `sink`. What may be the start of a secret waits for the next chunk, or for `flush`. */
  stream(sink: (bytes: Buffer) => void): { push: (bytes: Buffer) => void; flush: () => void } {
    let held = '';
    const pass = (text: string, end: number): void => {
      const [done, rest] = this.#byteTable.replace(text, end);
      held = rest;
      if (done !== '') sink(Buffer.from(done, 'latin1'));
    };
    return {
      push: (bytes) => {
        const text = held + bytes.toString('latin1');
        this.add(privateKeysIn(text));
        pass(text, text.length - this.#byteTable.unfinished(text));
      },
      flush: () => pass(held, held.length),
    };
  }

  #put(text: string, mask: string, mayBeCut = false): void {
    this.#table.add({ text, mask, mayBeCut });
    this.#byteTable.add({ text: asBytes(text), mask: asBytes(mask), mayBeCut });
  }

  #maskCuts(part: string, cutAtStart: boolean, cutAtEnd: boolean): string {
    if (part.length < MIN_CUT_LENGTH || !(cutAtStart || cutAtEnd)) return part;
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
