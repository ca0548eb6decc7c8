import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Params } from '@epiphany/app-server-protocol';
import { Editor, type TUI } from '@mariozechner/pi-tui';
import { printable } from '../terminal/text.js';
import { editorTheme } from './theme.js';

const PAUSE_MS = 800;
const PASTE = /(?<=\x1b\[200~).*(?=\x1b\[201~)/s;
const PICTURES = 0x2400;
/** Follows a picture that was pasted as such. */
const LITERAL = '\ufe0e';

// The editor turns tabs into spaces and drops other controls, so it holds their pictures, such as ␉, instead.
const pictured = (text: string): string =>
  text
    .replace(/[\u2400-\u241f]/g, `$&${LITERAL}`)
    .replace(/[\x01-\x09\x0b\x0c\x0e-\x1a\x1c-\x1f]|\x1b(?!\[\d+;5u)/g, (control) =>
      String.fromCharCode(PICTURES + control.charCodeAt(0)),
    );
const unpictured = (text: string): string =>
  text.replace(/([\u2400-\u241f])(\ufe0e?)/g, (_, picture: string, literal) =>
    literal ? picture : String.fromCharCode(picture.charCodeAt(0) - PICTURES),
  );

/** Where the user writes. */
export class Composer extends Editor {
  /** Hears of each message as it was typed or pasted. */
  onMessage: (text: string) => void = () => {};
  #lastKeyAt = 0;
  #beforeKey = '';

  constructor(tui: TUI) {
    super(tui, editorTheme, { paddingX: 1, autocompleteMaxVisible: 8 });
    this.focused = true;
    this.onSubmit = (trimmed) => {
      // The editor trims a message, and with it the indentation of a pasted first line.
      const indent = trimmed && /^ +/.exec(this.#beforeKey)?.[0];
      const text = indent && !trimmed.startsWith('/') ? indent + trimmed : trimmed;
      this.addToHistory(text);
      this.onMessage(unpictured(text));
    };
  }

  override handleInput(data: string): void {
    this.#lastKeyAt = Date.now();
    this.#beforeKey = this.getExpandedText();
    // A terminal would obey these.
    super.handleInput(data.replace(PASTE, pictured).replace(/[\x80-\x9f]/g, ''));
  }

  /** What is being written. */
  get message(): string {
    return unpictured(this.getExpandedText());
  }

  set message(text: string) {
    this.setText(printable(pictured(text)));
  }

  /** Lets the up arrow reach an earlier message. */
  remember(text: string): void {
    this.addToHistory(printable(pictured(text)));
  }

  /** Counts a key that answered a question as typing, since it may be held down or pressed twice. */
  answered(): void {
    this.#lastKeyAt = Date.now();
  }

  /** Resolves once the user is not in the middle of typing. */
  async pause(): Promise<void> {
    while (Date.now() - this.#lastKeyAt < PAUSE_MS) await sleep(PAUSE_MS / 8);
  }

  /** Empties the editor. The up arrow brings the text back. */
  discard(): void {
    this.addToHistory(this.getExpandedText());
    this.setText('');
  }

  /** Gives back a message that was not delivered. */
  restore(text: string): void {
    this.setText([pictured(text), this.getExpandedText()].filter(Boolean).join('\n'));
  }
}

/** A message as the server takes it, with the images that it mentions attached. */
export function inputOf(text: string, cwd: string): Params<'turn/start'>['input'] {
  const images = [...text.matchAll(/(?<=^|\s)@(?:"([^"]+)"|(\S+))/g)]
    .map(([, quoted, bare]) => resolve(cwd, quoted ?? bare ?? ''))
    .filter((path) => /\.(png|jpe?g|gif|webp)$/i.test(path) && existsSync(path));
  return [{ type: 'text', text }, ...images.map((path) => ({ type: 'localImage' as const, path }))];
}
