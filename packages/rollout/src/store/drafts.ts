import { hash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { attempt } from '@epiphany/workspace';
import { storeFile, storing } from './files.js';
import type { Home } from './home.js';

/** What clients keep of text that is typed and not yet sent, by keys of their own. One file holds each. */
export class Drafts {
  constructor(private readonly home: Home) {}

  all(): Record<string, string> {
    const folder = this.home.path('drafts');
    const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.txt')) : [];
    return Object.fromEntries(
      names.flatMap((name) => {
        // Another process may have just removed it.
        const text = attempt(() => readFileSync(this.home.path('drafts', name), 'utf8')) ?? '';
        const cut = text.indexOf('\n');
        return cut > 0 ? [[text.slice(0, cut), text.slice(cut + 1)]] : [];
      }),
    );
  }

  /** A key is one line. An empty text removes the draft. */
  set(key: string, text: string): void {
    const path = this.home.path('drafts', `${hash('sha256', key).slice(0, 32)}.txt`);
    if (text) storeFile(path, `${key}\n${text}`, { durable: false });
    else storing(path, () => rmSync(path, { force: true }));
  }

  /** Removes those whose key starts with a thread's id. */
  forget(threadId: string): void {
    for (const key of Object.keys(this.all())) if (key.startsWith(threadId)) this.set(key, '');
  }
}
