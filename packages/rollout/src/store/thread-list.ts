import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { EpiphanyError, rolloutPayloads, type RolloutRecord } from '@epiphany/protocol';
import * as z from 'zod';
import { eachLine, parseLine, parseLines } from '../lines.js';
import { applyToHeader, headerOf, replay, type ThreadHeader } from '../replay.js';
import { Appends } from './appends.js';
import { storeFile } from './files.js';
import type { Home } from './home.js';
import type { ThreadStore } from './thread-store.js';

export interface ListedThread extends ThreadHeader {
  path: string;
  updatedAt: string;
  /** Of its rollout's finished lines, in bytes. */
  size: number;
}

const entrySchema = z.object({
  /** How much of the rollout the header reflects. */
  size: z.int(),
  /** Whether the thread has a turn or an update. One with neither is not listed. */
  used: z.boolean(),
  header: z.object({
    meta: rolloutPayloads.session_meta,
    createdAt: z.string(),
    settings: rolloutPayloads.settings.pick({ cwd: true, model: true, model_provider: true }),
    name: z.string().optional(),
    preview: z.string(),
  }),
});
const cacheSchema = z.array(z.tuple([z.string(), entrySchema]));

interface Entry {
  size: number;
  used: boolean;
  header: ThreadHeader;
}

/** To look at fewer threads costs less than to load the watcher. */
const WATCH_FROM = 200;

/** Enough of a line to hold its timestamp and type. */
const LINE_HEAD_BYTES = 80;

function mayChange({ used, header }: Entry, type: string | undefined): boolean {
  if (type === 'turn_started') return !header.preview;
  return type === 'settings' || type === 'thread_name' || (type === 'epiphany_patch' && !used);
}

/** The map that a thread starts from is no use of it, or a chat that was only opened would become the latest thread. */
function showsUse({ meta }: ThreadHeader, { type, payload }: RolloutRecord): boolean {
  if (type !== 'epiphany_patch') return type === 'turn_started';
  return payload.origin !== 'harness' || payload.revision !== 1 || meta.source === 'workspace';
}

/** Brings an entry up to date by reading only what was appended, and parsing only the lines that matter. */
function extend(path: string, known: Entry | undefined, size: number): Entry | undefined {
  let entry = known && known.size <= size ? known : undefined;
  const from = entry?.size ?? 0;
  const bytes = Buffer.allocUnsafe(size - from);
  const fd = openSync(path, 'r');
  try {
    readSync(fd, bytes, 0, bytes.length, from);
  } finally {
    closeSync(fd);
  }
  let rewound = false;
  const end = eachLine(bytes, (start, stop) => {
    const type = /"type": ?"(\w+)"/.exec(bytes.toString('latin1', start, Math.min(stop, start + LINE_HEAD_BYTES)))?.[1];
    rewound ||= type === 'rolled_back' || type === 'rollback_undone';
    if (entry && !mayChange(entry, type)) return;
    const record = parseLine(bytes.toString('utf8', start, stop).trim());
    if (typeof record === 'string') return;
    if (entry) {
      entry.used ||= showsUse(entry.header, record);
      applyToHeader(entry.header, record);
    } else if (record.type === 'session_meta') {
      entry = { size: 0, used: false, header: headerOf(record) };
    }
  });
  // The first request may have been taken back, which only a replay can tell.
  if (entry && rewound) entry.header.preview = replay(parseLines(readFileSync(path)).records).preview;
  return entry && { ...entry, size: from + end };
}

interface Look {
  entry: Entry;
  mtimeMs?: number;
  listed?: ListedThread;
}

/** The same look, if the file has not changed. One that has just been moved, or cannot be read, does not hide the others. */
function lookAt(path: string, last: Look | undefined): Look | undefined {
  try {
    const stats = statSync(path);
    const { size, mtimeMs } = stats;
    if (last?.entry.size === size && last.mtimeMs === mtimeMs) return last;
    const entry = last?.entry.size === size ? last.entry : extend(path, last?.entry, size);
    if (!entry) return undefined;
    const listed = { ...entry.header, path, updatedAt: stats.mtime.toISOString(), size: entry.size };
    return { entry, mtimeMs, listed: entry.used ? listed : undefined };
  } catch {
    return undefined;
  }
}

/** Lists a home's threads. The cache only saves reading: the files decide. */
export class ThreadList {
  readonly #looks = new Map<boolean, Map<string, Look>>();
  #appends: Appends | undefined;

  constructor(
    private readonly home: Home,
    private readonly store: ThreadStore,
  ) {}

  list(archived: boolean): ListedThread[] {
    const cacheFile = this.home.path('cache', archived ? 'archived-threads.json' : 'threads.json');
    const known = this.#looks.get(archived) ?? readCache(cacheFile);
    if (!archived && this.#looks.size > 0 && known.size >= WATCH_FROM)
      this.#appends ??= new Appends(this.home.path('sessions'));
    const appends = archived ? undefined : this.#appends;
    const written = appends?.take();
    const isPartial = written?.every((path) => known.has(path)) === true;
    const looks = isPartial ? known : new Map<string, Look>();
    let changed = false;
    for (const path of isPartial ? written : this.store.paths(archived, appends?.cover)) {
      const last = known.get(path);
      const look = lookAt(path, last);
      changed ||= look?.entry.size !== last?.entry.size;
      if (look) looks.set(path, look);
      else looks.delete(path);
    }
    this.#looks.set(archived, looks);
    if (changed || looks.size !== known.size) writeCache(cacheFile, looks);
    return [...looks.values()].map(({ listed }) => listed).filter((listed) => listed !== undefined);
  }

  close(): void {
    this.#appends?.close();
  }
}

function readCache(file: string): Map<string, Look> {
  try {
    const entries = cacheSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
    return new Map(
      entries.map(([path, entry]) => [path, { entry: { ...entry, header: { name: undefined, ...entry.header } } }]),
    );
  } catch {
    return new Map();
  }
}

function writeCache(file: string, looks: Map<string, Look>): void {
  try {
    storeFile(file, JSON.stringify([...looks].map(([path, { entry }]) => [path, entry])), { durable: false });
  } catch (error) {
    // A full disk must not hide the threads.
    if (!(error instanceof EpiphanyError)) throw error;
  }
}
