import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Params } from '@epiphany/app-server-protocol';
import { Editor, type TUI } from '@mariozechner/pi-tui';
import { editorTheme } from './theme.js';

const PAUSE_MS = 800;

/** Where the user writes. */
export class Composer extends Editor {
  #lastKeyAt = 0;

  constructor(tui: TUI) {
    super(tui, editorTheme, { paddingX: 1, autocompleteMaxVisible: 8 });
    this.focused = true;
  }

  override handleInput(data: string): void {
    this.#lastKeyAt = Date.now();
    // The editor drops the ASCII controls of a paste, but not these.
    super.handleInput(data.replace(/[\x80-\x9f]/g, ''));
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
    this.setText([text, this.getExpandedText()].filter(Boolean).join('\n'));
  }
}

/** A message as the server takes it, with the images that it mentions attached. */
export function inputOf(text: string, cwd: string): Params<'turn/start'>['input'] {
  const images = [...text.matchAll(/(?<=^|\s)@(?:"([^"]+)"|(\S+))/g)]
    .map(([, quoted, bare]) => resolve(cwd, quoted ?? bare ?? ''))
    .filter((path) => /\.(png|jpe?g|gif|webp)$/i.test(path) && existsSync(path));
  return [{ type: 'text', text }, ...images.map((path) => ({ type: 'localImage' as const, path }))];
}
