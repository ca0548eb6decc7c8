import { hash } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { setImmediate as breathe } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import { EpiphanyError, type RecallHit } from '@epiphany/protocol';
import { type Home, type ListedThread, storeFile, textIdOf } from '@epiphany/rollout';
import { textIn } from './texts.js';
import { indexRollout, loadRanking, recordAt, type ThreadIndex } from './thread-index.js';

/** Changes with the layout of an index, or with how a text is split into words. */
const CACHE_VERSION = 4;
const DEFAULT_LIMIT = 5;
const MAX_LIMIT = 50;
const MAX_QUERY_LENGTH = 10_000;
/** The same text comes back in many threads, and a long one matches in many places. */
const CANDIDATES_PER_HIT = 60;
/** How many more than were asked for are read, and judged by their best sentence. */
const SPARE_HITS = 25;
/** An answer draws the conclusion, and a call only asks. */
const WORTH = { answer: 1.1, request: 1, output: 1, call: 0.75 };

type Searched = Pick<ListedThread, 'meta' | 'path' | 'size' | 'updatedAt'>;

interface Indexed {
  thread: Searched;
  stamp: string;
  index: ThreadIndex;
}

interface Source {
  text: string;
  folder: string;
}

type Found = Source & { hit: RecallHit };

const shown = (found: Found, present: RecallOptions['present']): RecallHit =>
  present ? { ...found.hit, excerpt: present(found.hit, found) } : found.hit;

export interface RecallOptions {
  limit?: number | undefined;
  /** The turn that asks. Its own words match best, and tell nothing. */
  askingTurnId?: string | undefined;
  /** Makes an excerpt fit to show. It gets the whole text, and the folder in which its thread began. */
  present?: ((hit: RecallHit, source: Source) => string) | undefined;
}

const cacheOf = (home: Home, threadId: string): string =>
  home.path('cache', 'recall', hash('sha256', threadId).slice(0, 32));

export const dropRecallIndex = (home: Home, threadId: string): void => rmSync(cacheOf(home, threadId), { force: true });

/** Searches what some threads said and saw. The rollouts decide: an index is a cache, made anew when its file changes. */
export class Recall {
  #loaded = new Map<string, Indexed>();

  constructor(
    private readonly home: Home,
    private readonly threads: () => readonly Searched[],
  ) {}

  async search(
    query: string,
    { limit = DEFAULT_LIMIT, askingTurnId, present }: RecallOptions = {},
  ): Promise<RecallHit[]> {
    if (!query.trim() || query.length > MAX_QUERY_LENGTH)
      throw new EpiphanyError(
        'invalidParams',
        `query: say what to look for, in at most ${MAX_QUERY_LENGTH} characters.`,
      );
    if (!Number.isInteger(limit) || limit < 1) throw new EpiphanyError('invalidParams', 'limit: must be 1 or more.');
    const [all, most] = [await this.#indexes(), Math.min(limit, MAX_LIMIT)];
    const { rankTexts } = await loadRanking();
    const words = all.map(({ index }) => index.words);
    for (let candidates = most * CANDIDATES_PER_HIT; ; candidates *= 8) {
      const { best, closeness } = rankTexts(query, words, candidates);
      const hits = new Map<string, Found & { score: number }>();
      const seen = new Set<string>();
      for (const { index, text: passage, score } of best) {
        const [text = 0, start = 0, end = 0] = all[index]!.index.passages.subarray(passage * 3);
        const place = `${all[index]!.index.texts[text * 4 + 3]} ${start}`;
        const read = seen.has(place) ? undefined : hitOf(all[index]!, text, start, end);
        if (!read) continue;
        const { hit } = read;
        if (hit.turnId === askingTurnId && hit.kind === 'request') continue;
        seen.add(place);
        if (!hits.has(hit.excerpt))
          hits.set(hit.excerpt, { ...read, score: WORTH[hit.kind] * (score + closeness(hit.excerpt)) });
        if (hits.size === most + SPARE_HITS) break;
      }
      const sorted = [...hits.values()].sort((a, b) => b.score - a.score);
      const found = sorted.filter(({ hit }, at) => sorted.findIndex((other) => other.hit.id === hit.id) === at);
      if (found.length >= most || hits.size === most + SPARE_HITS || best.length < candidates)
        return found.slice(0, most).map((each) => shown(each, present));
    }
  }

  /** The whole text that an id names, as its `excerpt`. */
  async read(id: string, { present }: Pick<RecallOptions, 'present'> = {}): Promise<RecallHit | undefined> {
    const wanted = Number.parseInt(id, 16);
    for (const indexed of (await this.#indexes()).toReversed()) {
      const at = indexed.index.texts.findIndex((value, place) => place % 4 === 3 && value === wanted);
      const found = at < 0 ? undefined : hitOf(indexed, at >> 2, 0, Number.POSITIVE_INFINITY);
      if (found?.hit.id === id) return shown(found, present);
    }
    return undefined;
  }

  /** Oldest first. */
  async #indexes(): Promise<Indexed[]> {
    const loaded = new Map<string, Indexed>();
    for (const thread of this.threads()) {
      const stamp = `${CACHE_VERSION} ${thread.size} ${thread.updatedAt}`;
      const known = this.#loaded.get(thread.path);
      const indexed = known?.stamp === stamp ? known : await this.#load(thread, stamp);
      if (indexed) loaded.set(thread.path, indexed);
    }
    this.#loaded = loaded;
    return [...loaded.values()].sort((a, b) => (a.thread.updatedAt < b.thread.updatedAt ? -1 : 1));
  }

  async #load(thread: Searched, stamp: string): Promise<Indexed | undefined> {
    const cache = cacheOf(this.home, thread.meta.id);
    try {
      const stored: Omit<Indexed, 'thread'> = deserialize(readFileSync(cache));
      if (stored.stamp === stamp) return { thread, ...stored };
    } catch {
      // There is none yet, or it is damaged.
    }
    await breathe();
    let index: ThreadIndex | undefined;
    try {
      index = await indexRollout(thread.path);
      storeFile(cache, serialize({ stamp, index }), { durable: false });
    } catch {
      // A thread that has just been moved, or a full disk, does not hide the rest.
    }
    return index && { thread, stamp, index };
  }
}

function hitOf({ thread, index }: Indexed, at: number, start: number, end: number): Found | undefined {
  const record = recordAt(thread.path, index, at);
  const found = record && textIn(record);
  if (!record || !found) return undefined;
  const hit = {
    id: textIdOf(found.text),
    threadId: thread.meta.id,
    turnId: index.turnIds[index.texts[at * 4 + 2]!] ?? '',
    kind: found.kind,
    at: record.timestamp,
    excerpt: found.text.slice(start, end).toWellFormed(),
    offset: start,
    length: found.text.length,
  };
  return { hit, text: found.text, folder: thread.meta.cwd };
}
