import { StringDecoder } from 'node:string_decoder';

/** How far back a program can move to draw again. What lies beyond is final. */
const MAX_ROWS = 100;
const MAX_LINE = 16 * 1024;
const MAX_COLUMN = 1000;
const MAX_SEQUENCE = 4096;
const [BACKSPACE, NEWLINE, RETURN, ESCAPE] = [0x08, 0x0a, 0x0d, 0x1b];

/** A control sequence with its parameter and its letter; a title or a link; any other escape; a line's end; a move. */
const CONTROL = /\x1b\[([0-?]*)[ -/]*([@-~])|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b[ -/]*[0-Z\\^-~]|\r?\n|[\r\b]/g;
const UNFINISHED = /\x1b(?:\[[0-?]*[ -/]*|\][^\x07\x1b\n]*\x1b?|[ -/]*)$|\r$/;

interface Line {
  text: string;
  /** As it was written, so that a file's CRLF still shows. */
  end: string;
}

/**
 * Leaves of a stream what a terminal would end up showing: the last frame of a progress bar, and no colours. Unlike a
 * terminal, it neither wraps lines nor lets a program clear what has been said.
 */
export class Screen {
  readonly #decoder = new StringDecoder('utf8');
  #lines: Line[] = [];
  #row = 0;
  #column = 0;
  #held = '';

  constructor(private readonly onFinal: (bytes: Buffer) => void) {}

  push(bytes: Buffer): void {
    // Most of a flood of plain lines passes without being decoded.
    const isPlain = bytes.length > MAX_LINE && ![BACKSPACE, RETURN, ESCAPE].some((byte) => bytes.includes(byte));
    const [first, last] = isPlain ? [bytes.indexOf(NEWLINE) + 1, bytes.lastIndexOf(NEWLINE) + 1] : [0, 0];
    if (first < last) {
      this.#draw(bytes.subarray(0, first));
      this.flush();
      this.onFinal(bytes.subarray(first, last));
    }
    this.#draw(first < last ? bytes.subarray(last) : bytes);
    if (this.#row > MAX_ROWS) this.#finish(this.#row - MAX_ROWS);
  }

  /** Makes all that shows final. */
  flush(): void {
    this.#finish(this.#lines.length);
    [this.#row, this.#column] = [0, 0];
  }

  #finish(count: number): void {
    const lines = this.#lines.splice(0, count);
    this.#row -= lines.length;
    if (lines.length > 0) this.onFinal(Buffer.from(lines.map(({ text, end }) => text + end).join('')));
  }

  #draw(bytes: Buffer): void {
    const all = this.#held + this.#decoder.write(bytes);
    this.#held = UNFINISHED.exec(all.slice(-MAX_SEQUENCE))?.[0] ?? '';
    const text = all.slice(0, all.length - this.#held.length);
    let at = 0;
    for (const { 0: control, 1: parameter, 2: letter, index } of text.matchAll(CONTROL)) {
      if (index > at) this.#write(text.slice(at, index));
      at = index + control.length;
      if (letter) this.#obey(letter, Number(parameter));
      else if (control === '\r') this.#column = 0;
      else if (control === '\b') this.#column = Math.max(0, this.#column - 1);
      else if (control.endsWith('\n')) {
        this.#line().end = control;
        [this.#row, this.#column] = [this.#row + 1, 0];
      }
    }
    if (at < text.length) this.#write(text.slice(at));
  }

  #line(): Line {
    return (this.#lines[this.#row] ??= { text: '', end: '' });
  }

  #write(text: string): void {
    const line = this.#line();
    const end = this.#column + text.length;
    line.text = line.text.slice(0, this.#column).padEnd(this.#column) + text + line.text.slice(end);
    this.#column = end;
    if (end > MAX_LINE) this.flush();
  }

  #obey(letter: string, parameter: number): void {
    const count = Math.min(parameter || 1, MAX_COLUMN);
    const lastRow = Math.max(this.#row, this.#lines.length - (this.#lines.at(-1)?.end ? 0 : 1));
    if ('AF'.includes(letter)) this.#row = Math.max(0, this.#row - count);
    if ('BE'.includes(letter)) this.#row = Math.min(lastRow, this.#row + count);
    if ('EFG'.includes(letter)) this.#column = letter === 'G' ? count - 1 : 0;
    if (letter === 'C') this.#column = Math.max(this.#column, Math.min(this.#column + count, MAX_COLUMN));
    if (letter === 'D') this.#column = Math.max(0, this.#column - count);
    if (letter === 'K') {
      const line = this.#line();
      const rest = parameter === 1 ? line.text.slice(this.#column + 1) : '';
      line.text = parameter ? rest && ' '.repeat(this.#column + 1) + rest : line.text.slice(0, this.#column);
    }
    if (letter === 'J' && parameter === 0) {
      this.#lines.splice(this.#row, Infinity, { text: this.#line().text.slice(0, this.#column), end: '' });
    }
  }
}
