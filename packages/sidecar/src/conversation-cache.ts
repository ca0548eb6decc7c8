import { hash } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { type Home, storeFile } from '@epiphany/rollout';
import { attempt } from '@epiphany/workspace';

/** What one event leaves for the next of its conversation, since each is a process of its own. It may be lost. */
export class ConversationCache<T> {
  readonly #file: string;

  constructor(home: Home, conversationId: string, name: string) {
    this.#file = home.path('cache', 'conversations', `${hash('sha256', conversationId)}.${name}`);
  }

  read(): T | undefined {
    return attempt(() => JSON.parse(readFileSync(this.#file, 'utf8')));
  }

  write(value: T): void {
    storeFile(this.#file, JSON.stringify(value), { durable: false });
  }

  forget(): void {
    rmSync(this.#file, { force: true });
  }
}
