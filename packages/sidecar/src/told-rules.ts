import { existsSync, readFileSync, rmSync } from 'node:fs';
import type { EpiphanyThreadState } from '@epiphany/protocol';
import { type Home, sha256, storeFile } from '@epiphany/rollout';

function digestOfRules({ invariants = [], mode }: EpiphanyThreadState): string {
  const rules = invariants.filter(({ origin }) => origin === 'user');
  return sha256(
    JSON.stringify([mode?.name, rules.map(({ id, description, check, protect }) => [id, description, check, protect])]),
  );
}

/** Which rules of the user's a conversation has been given. If this cache is lost, it is given them again. */
export class ToldRules {
  readonly #file: string;

  constructor(home: Home, conversationId: string) {
    this.#file = home.path('cache', 'conversations', sha256(conversationId));
  }

  match(state: EpiphanyThreadState): boolean {
    return existsSync(this.#file) && readFileSync(this.#file, 'utf8') === digestOfRules(state);
  }

  remember(state: EpiphanyThreadState): void {
    storeFile(this.#file, digestOfRules(state), { durable: false });
  }

  forget(): void {
    rmSync(this.#file, { force: true });
  }
}
