import { setImmediate as pause } from 'node:timers/promises';
import { EpiphanyError } from '@epiphany/protocol';

/** How much is parsed before the process may do something else. */
const SLICE_LENGTH = 16 * 1024;
/** The parser's work for each tag grows with the depth. */
const MAX_DEPTH = 2000;
const MAX_INDENT = 40;
/** Absolute links and indents can make the text longer than its page. */
const MAX_LENGTH = 8 * 2 ** 20;

const names = (list: string): Set<string> => new Set(list.split(' '));
const UNSEEN = names('script style noscript template svg iframe title');
const BLOCKS = names(
  'address article aside blockquote caption details div dl fieldset figure figcaption footer form h1 h2 h3 h4 h5 h6 header hr main nav ol p section summary table ul',
);
const LINES = names('dd dt li option tr');
const MARKS = new Map(Object.entries({ b: '**', strong: '**', i: '_', em: '_', code: '`', kbd: '`', del: '~~' }));

/** Writes Markdown as the tags come, with no tree, so that time and memory grow only with the page. */
class Writer {
  readonly #parts: string[] = [];
  #length = 0;
  /** For each open element, what its end does. */
  readonly #closers: ((() => void) | undefined)[] = [];
  /** The next number of each open list, or nothing for one with bullets. */
  readonly #lists: (number | undefined)[] = [];
  /** What starts each line, in lists and quotes. */
  #indent = '';
  // What comes before the next word. An element with no word leaves no trace.
  #due = { breaks: 0, space: false, bullet: '', marks: [] as string[] };
  #inside = { unseen: 0, heading: 0, code: 0 };
  /** A cell that turns out to hold a heading or a table only lays the page out, and no longer counts. */
  #isInCell = false;
  #pre: string[] | undefined;

  constructor(private base: string) {}

  get markdown(): string {
    return this.#parts.join('');
  }

  onopentag(name: string, attributes: Record<string, string>): void {
    if (this.#closers.length >= MAX_DEPTH)
      throw new EpiphanyError('limitExceeded', `The page nests its elements more than ${MAX_DEPTH} deep.`);
    this.#closers.push(this.#open(name, attributes));
  }

  onclosetag(): void {
    this.#closers.pop()?.();
  }

  ontext(text: string): void {
    if (this.#inside.unseen) return;
    if (this.#pre) return void this.#pre.push(text);
    this.#due.space ||= /^\s/.test(text);
    const words = text.trim().replace(/\s+/g, ' ');
    if (!words) return;
    this.#write(words);
    this.#due.space = /\s/.test(text.slice(-1));
  }

  #open(name: string, { href = '', alt = '', start }: Record<string, string>): (() => void) | undefined {
    if (UNSEEN.has(name) || this.#inside.unseen) return this.#within('unseen');
    if (name === 'br') this.#pre?.push('\n');
    if (this.#pre) return undefined;
    const mark = MARKS.get(name);
    if (mark && this.#inside.code) return undefined;
    if (mark) return mark === '`' ? this.#within('code', this.#around(mark, mark)) : this.#around(mark, mark);
    const address = /^(#|javascript:|data:|$)/i.test(href.trim()) ? undefined : URL.parse(href, this.base)?.href;
    if (name === 'base') this.base = address ?? this.base;
    if (name === 'a' && address && !this.#inside.code) return this.#around('[', `](${address})`);
    if (name === 'img') this.ontext(alt);
    if (name === 'br') this.#break(1);
    if (name === 'pre') return this.#code();
    if (name === 'td' || name === 'th') return this.#cell();
    return BLOCKS.has(name) || LINES.has(name) ? this.#block(name, Number(start) || 1) : undefined;
  }

  #within(kind: 'unseen' | 'heading' | 'code', close?: () => void): () => void {
    this.#inside[kind]++;
    return () => {
      this.#inside[kind]--;
      close?.();
    };
  }

  #around(before: string, after: string): () => void {
    const due = this.#due;
    due.marks.push(before);
    return () => {
      if (due === this.#due) due.marks.pop();
      else this.#add(after);
    };
  }

  #block(name: string, start: number): () => void {
    const [indent, isList] = [this.#indent, name === 'ul' || name === 'ol'];
    const breaks = LINES.has(name) || this.#lists.length > 0 ? 1 : 2;
    const level = /^h(\d)$/.exec(name)?.[1];
    if (level || name === 'table') this.#isInCell = false;
    this.#break(breaks);
    let close: (() => void) | undefined;
    if (level) close = this.#within('heading', this.#around(`${'#'.repeat(Number(level))} `, ''));
    if (name === 'tr') close = this.#around('| ', '');
    if (name === 'blockquote') this.#indent += '> ';
    if (isList) this.#lists.push(name === 'ol' ? start : undefined);
    if (name === 'li') {
      const number = this.#lists.at(-1);
      if (number !== undefined) this.#lists[this.#lists.length - 1] = number + 1;
      const bullet = number === undefined ? '- ' : `${number}. `;
      this.#due.bullet = indent + bullet;
      this.#indent += ' '.repeat(bullet.length);
    }
    this.#indent = this.#indent.slice(0, MAX_INDENT);
    return () => {
      close?.();
      if (isList) this.#lists.pop();
      if (name === 'li') this.#due.bullet = '';
      this.#indent = indent;
      this.#break(breaks);
    };
  }

  #cell(): () => void {
    this.#isInCell = true;
    return () => {
      this.#due.space = true;
      if (this.#isInCell) this.#write('|');
      this.#due.space = true;
      this.#isInCell = false;
    };
  }

  #code(): () => void {
    const parts: string[] = (this.#pre = []);
    return () => {
      this.#pre = undefined;
      const code = parts.join('').replace(/\r\n?/g, '\n').replace(/^\n/, '').trimEnd();
      const longest = (code.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
      const fence = '`'.repeat(longest + 1);
      this.#due.breaks = 2;
      if (code) this.#write(`${fence}\n${code}\n${fence}`.replaceAll('\n', `\n${this.#indent}`));
      this.#due.breaks = 2;
    };
  }

  /** A heading and a table's cell stay on one line. */
  #break(count: number): void {
    if (this.#inside.heading || this.#isInCell) this.#due.space = true;
    else this.#due.breaks = Math.max(this.#due.breaks, count);
  }

  #write(words: string): void {
    const { breaks, space, bullet, marks } = this.#due;
    const isFirst = this.#length === 0;
    const gap = isFirst || breaks ? '\n'.repeat(isFirst ? 0 : breaks) + (bullet || this.#indent) : space ? ' ' : '';
    this.#add(gap + marks.join('') + words);
    this.#due = { breaks: 0, space: false, bullet: '', marks: [] };
  }

  #add(text: string): void {
    if ((this.#length += text.length) > MAX_LENGTH)
      throw new EpiphanyError('limitExceeded', 'As Markdown the page is over 8 MB.');
    this.#parts.push(text);
  }
}

/** Links are made absolute, so that they can be fetched in turn. Nothing is escaped: the model is to quote it as it stands. */
export async function markdownOf(html: string, base: string, signal?: AbortSignal): Promise<string> {
  const { Parser } = await import('htmlparser2');
  const writer = new Writer(base);
  const parser = new Parser(writer);
  for (let start = 0; start < html.length; start += SLICE_LENGTH) {
    parser.write(html.slice(start, start + SLICE_LENGTH));
    await pause();
    signal?.throwIfAborted();
  }
  parser.end();
  return writer.markdown;
}
