import { hash } from 'node:crypto';
import type { EpiphanyThreadState } from '@epiphany/protocol';
import type { Home } from '@epiphany/rollout';
import { ConversationCache } from './conversation-cache.js';

// What a conversation's model has been given. If this is lost, it is given that again.

export function digestOfRules({ invariants = [], mode }: EpiphanyThreadState): string {
  const rules = invariants.filter(({ origin }) => origin === 'user');
  return hash(
    'sha256',
    JSON.stringify([mode?.name, rules.map(({ id, description, check, protect }) => [id, description, check, protect])]),
  );
}

export const toldRules = (home: Home, conversationId: string): ConversationCache<string> =>
  new ConversationCache(home, conversationId, 'rules');

/** The digests of notes and purposes, by subagent; the main agent's are under an empty name. */
export const toldNotes = (home: Home, conversationId: string): ConversationCache<Record<string, string[]>> =>
  new ConversationCache(home, conversationId, 'notes');
