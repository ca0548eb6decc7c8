import { expect, vi } from 'vitest';

// For tests that are a client of the app-server.

/** A turn's input. */
export const text = (words: string) => [{ type: 'text', text: words }];

/** Generous, for a loaded machine. A test that passes never waits this long. */
export const eventually = <T>(look: () => T | Promise<T>) => vi.waitUntil(look, { timeout: 30_000, interval: 2 });

/** What `rejects.toMatchObject` expects of a refusal. */
export const refusal = (code: string, words = '') => ({ data: { code }, message: expect.stringContaining(words) });

/** A list for all that a server sends unasked, and ways to search it from a position on. */
export function makeInbox() {
  const heard: { method: string; params: unknown }[] = [];
  const paramsOf = (method: string, since = 0): unknown[] =>
    heard.slice(since).flatMap((message) => (message.method === method ? [message.params] : []));
  const until = (method: string, matches: (params: unknown) => boolean = () => true, since = 0) =>
    eventually(() => paramsOf(method, since).find(matches));
  return { heard, paramsOf, until };
}
