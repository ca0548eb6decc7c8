import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { EpiphanyError } from '@epiphany/protocol';
import { eachLine } from '@epiphany/rollout';
import { type CodexLine, parseCodexLine, parseNaming, type SessionMeta } from './codex-lines.js';

const FOLDERS = ['sessions', 'archived_sessions'];
const UUID = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';
const FILE_NAME = new RegExp(`^rollout-.*?(${UUID})(?:_(${UUID}))?\\.jsonl(\\.zst)?$`, 'i');

export interface CodexFile {
  path: string;
  threadId: string;
  /** The thread's id for its first file. Each revert starts another file, with an id of its own. */
  fileId: string;
  archived: boolean;
  compressed: boolean;
}

export interface CodexThread {
  meta: SessionMeta;
  /** The thread's whole course, with what it takes over from other files. */
  lines: CodexLine[];
}

const unreadable = (reason: string): EpiphanyError => new EpiphanyError('unsupportedFormat', reason);

/**
 * Reads a Codex home, and only its text files: opening its SQLite databases, even to read, can make or change
 * the files beside them.
 */
export class CodexHome {
  /** The numbers of the lines that could not be read, by file. */
  readonly damage = new Map<string, number[]>();
  /** JSON Lines files among the rollouts whose names are not a rollout's. */
  readonly strays: string[] = [];
  readonly #files = new Map<string, CodexFile>();

  constructor(readonly root: string) {
    const folders = FOLDERS.filter((folder) => existsSync(join(root, folder)));
    if (folders.length === 0) {
      throw new EpiphanyError('notFound', `There are no Codex threads in ${root}: it has no folder named sessions.`);
    }
    for (const folder of folders) {
      for (const name of readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).sort()) {
        this.#add(join(root, folder, name), folder === 'archived_sessions');
      }
    }
  }

  /** The file that each thread goes on in: its newest. Ids start with their time, which, unlike a name's, is in UTC. */
  liveFiles(): CodexFile[] {
    const age = ({ fileId, threadId }: CodexFile): string => (fileId === threadId ? '' : fileId);
    const oldestFirst = [...this.#files.values()].sort((a, b) => age(a).localeCompare(age(b)));
    return [...new Map(oldestFirst.map((file) => [file.threadId, file])).values()];
  }

  /** By thread id. */
  names(): Map<string, string> {
    const path = join(this.root, 'session_index.jsonl');
    const namings = existsSync(path) ? this.#parse(path, parseNaming) : [];
    return new Map(namings.map(({ id, thread_name }) => [id, thread_name]));
  }

  /** Refuses a thread of which a whole file is out of reach: a part must not pass for all of it. */
  read(live: CodexFile): CodexThread {
    let { meta, lines } = this.#readFile(live);
    const visited = new Set([live]);
    let end = Number.POSITIVE_INFINITY;
    for (let base = meta.history_base; base; ) {
      const file = this.#files.get(base.thread_id);
      if (!file) throw unreadable(`Its earlier turns are in the rollout ${base.thread_id}, which is missing.`);
      if (visited.has(file)) throw unreadable(`Its earlier turns lead back to ${file.path}.`);
      visited.add(file);
      const earlier = this.#readFile(file);
      end = Math.min(end, base.end_ordinal_exclusive);
      lines = earlier.lines.filter(({ ordinal = 0 }) => ordinal < end).concat(lines);
      if (earlier.meta.id === meta.id) meta = earlier.meta;
      base = earlier.meta.history_base;
    }
    return { meta, lines };
  }

  #add(path: string, archived: boolean): void {
    const [, threadId, fileId = threadId, compressed] = FILE_NAME.exec(basename(path).toLowerCase()) ?? [];
    if (!threadId || !fileId) {
      if (/\.jsonl(\.zst)?$/i.test(path)) this.strays.push(path);
    } else if (this.#files.get(fileId)?.compressed !== false) {
      this.#files.set(fileId, { path, threadId, fileId, archived, compressed: compressed !== undefined });
    }
  }

  #readFile({ path, compressed }: CodexFile): CodexThread {
    if (compressed) {
      throw unreadable(`${basename(path)} is compressed. Unpack it with zstd -d, and import again.`);
    }
    const lines = this.#parse(path, parseCodexLine);
    // An older fork holds a copy of its parent's first line too, so a later one proves nothing.
    const [first] = lines;
    if (first?.type === 'session_meta' && basename(path).toLowerCase().includes(first.payload.id)) {
      return { meta: first.payload, lines };
    }
    this.damage.delete(path);
    throw unreadable(`${basename(path)} does not start with the thread's session_meta line.`);
  }

  #parse<T>(path: string, parse: (json: string) => T | undefined | 'damaged'): T[] {
    const bytes = readFileSync(path);
    const values: T[] = [];
    const damaged: number[] = [];
    let number = 0;
    const take = (start: number, end: number): void => {
      number++;
      const json = bytes.toString('utf8', start, end).trim();
      const value = json === '' ? undefined : parse(json);
      if (value === 'damaged') damaged.push(number);
      else if (value !== undefined) values.push(value);
    };
    take(eachLine(bytes, take), bytes.length);
    if (damaged.length > 0) this.damage.set(path, damaged);
    return values;
  }
}
