import { expect } from 'vitest';
import { eventually } from './client.js';

// For tests that hold a thread in their own process.

/** A copy as it would be stored: nothing in it is undefined, or changes later. */
export const plain = <T>(value: T): T => value && JSON.parse(JSON.stringify(value));

/** What `rejects.toMatchObject` expects of an `EpiphanyError`. */
export const failure = (code: string, words = '') => ({ code, message: expect.stringContaining(words) });

interface Announcing {
  id: string;
  subscribe(listener: (event: { type: string }) => void): unknown;
}

/** A list for the events of threads, and ways to search it from a position on. */
export function makeEventLog() {
  const events: { type: string; threadId: string }[] = [];
  const heard = new WeakSet<Announcing>();
  function listenTo(thread: Announcing): void {
    if (!heard.has(thread)) thread.subscribe((event) => events.push({ threadId: thread.id, ...plain(event) }));
    heard.add(thread);
  }
  const eventsOf = (wanted: string, since = 0): object[] =>
    events.slice(since).flatMap(({ type, ...fields }) => (type === wanted ? [fields] : []));
  const until = (type: string, matches: (event: object) => boolean = () => true, since = 0) =>
    eventually(() => eventsOf(type, since).find(matches));
  return { events, eventsOf, until, listenTo };
}
