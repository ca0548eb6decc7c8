import { mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { EpiphanyError, type RolloutRecord } from '@epiphany/protocol';
import { syncFolder, tryStat } from '@epiphany/workspace';
import { checkFormat, formatLines, parseLines } from '../lines.js';
import { storeFile, storing } from './files.js';
import { type Home, PRIVATE_FOLDER } from './home.js';

const THREAD_ID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
const ROLLOUT_NAME = /^rollout-(\d{4})-(\d\d)-(\d\d)T.*\.jsonl$/;
/** Links to folders are followed, and may form a loop. */
const MAX_DEPTH = 8;

export interface StoredThread {
  path: string;
  archived: boolean;
}

/** Node's own recursive listing takes ten times as long: it asks the system about each file. */
function rolloutsIn(
  folder: string,
  onFolder?: (folder: string) => void,
  depth = MAX_DEPTH,
  found: string[] = [],
): string[] {
  if (depth === 0 || !tryStat(folder)?.isDirectory()) return found;
  onFolder?.(folder);
  for (const name of readdirSync(folder)) {
    if (ROLLOUT_NAME.test(name)) found.push(folder + sep + name);
    else rolloutsIn(join(folder, name), onFolder, depth - 1, found);
  }
  return found;
}

/** Finds, creates and moves the rollout files of a home. */
export class ThreadStore {
  constructor(private readonly home: Home) {}

  /** `onFolder` hears of each folder before it is read. */
  paths(archived: boolean, onFolder?: (folder: string) => void): string[] {
    return rolloutsIn(this.home.path(archived ? 'archived_sessions' : 'sessions'), onFolder);
  }

  find(id: string): StoredThread | undefined {
    if (!THREAD_ID.test(id)) return undefined;
    const among = (paths: string[]): string | undefined => paths.find((path) => path.endsWith(`-${id}.jsonl`));
    // A version 7 id starts with its time, which names the folder to try first.
    const day = new Date(Number.parseInt(id.slice(0, 13).replace('-', ''), 16)).toISOString().slice(0, 10);
    const path = among(rolloutsIn(this.home.path('sessions', ...day.split('-')))) ?? among(this.paths(false));
    if (path) return { path, archived: false };
    const archived = among(this.paths(true));
    return archived ? { path: archived, archived: true } : undefined;
  }

  get(id: string): StoredThread {
    const found = this.find(id);
    if (found) return found;
    const reason = THREAD_ID.test(id) ? `there is no such rollout in ${this.home.root}` : 'a thread id is a UUID';
    throw new EpiphanyError('threadNotFound', `Thread ${JSON.stringify(id.slice(0, 80))} was not found: ${reason}.`);
  }

  /** Writes a new rollout, whose first record is its `session_meta`. */
  create(id: string, records: readonly RolloutRecord[], options: { durable: boolean; archived?: boolean }): string {
    const time = (records[0]?.timestamp ?? '').slice(0, 19).replaceAll(':', '-');
    const path = this.#placeOf(`rollout-${time}-${id}.jsonl`, options.archived === true);
    storeFile(path, formatLines(records), options);
    return path;
  }

  /** Reads without a lock, and so without the line that another process may be in the middle of. */
  read(path: string): RolloutRecord[] {
    const { records } = parseLines(readFileSync(path));
    checkFormat(path, records[0]);
    return records;
  }

  move({ path }: StoredThread, archived: boolean): void {
    const target = this.#placeOf(basename(path), archived);
    storing(target, () => {
      mkdirSync(dirname(target), PRIVATE_FOLDER);
      renameSync(path, target);
      syncFolder(dirname(target));
    });
  }

  #placeOf(name: string, archived: boolean): string {
    if (archived) return this.home.path('archived_sessions', name);
    return this.home.path('sessions', ...(ROLLOUT_NAME.exec(name)?.slice(1) ?? []), name);
  }
}
