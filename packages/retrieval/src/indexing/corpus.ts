import { lowerBound } from '@epiphany/protocol';
import { termKey, type Field } from './fields.js';
import { foldPath, isUnder, ROLES } from './paths.js';
import { COUNT_BITS, MAX_COUNT, type FileRecord, type Segment } from './segment.js';

export interface IndexedFile {
  /** Small, from 1, and so fit to index an array of scores. */
  id: number;
  record: FileRecord;
  segment: Segment;
  foldedPath: string;
}

/** The files that hold a term, and how often each does. */
export interface Matches {
  ids: number[];
  counts: number[];
}

/** The postings of the files that are now in the index. A segment's other files are passed over. */
export class Corpus {
  /** By id. */
  readonly files: (IndexedFile | undefined)[] = [undefined];
  /** By id, in terms. */
  readonly lengths: number[] = [0];
  /** By id, as places in `ROLES`. */
  readonly roles: number[] = [0];
  fileCount = 0;
  totalLength = 0;
  chunkCount = 0;
  /** For each segment, the id of each chunk's file, or 0 if that version of the file is gone. */
  readonly segments: { segment: Segment; idByChunk: Int32Array; files: number }[] = [];
  readonly #freeIds: number[] = [];
  readonly #byPath = new Map<string, IndexedFile>();

  fileAt(path: string): IndexedFile | undefined {
    return this.#byPath.get(path);
  }

  records(): FileRecord[] {
    return Array.from(this.#byPath.values(), ({ record }) => record);
  }

  /** `prefixes` are folded paths of files or folders. */
  idsUnder(prefixes: string[]): Set<number> {
    const ids = new Set<number>();
    for (const file of this.files) if (file && isUnder(file.foldedPath, prefixes)) ids.add(file.id);
    return ids;
  }

  add(segment: Segment, record: FileRecord): void {
    const id = this.#freeIds.pop() ?? this.files.length;
    let entry = this.segments.findLast((known) => known.segment === segment);
    if (!entry)
      this.segments.push((entry = { segment, idByChunk: new Int32Array(segment.chunkLines.length), files: 0 }));
    entry.idByChunk.fill(id, record.firstChunk, record.firstChunk + record.chunkCount);
    entry.files++;
    this.files[id] = { id, record, segment, foldedPath: foldPath(record.path) };
    this.#byPath.set(record.path, this.files[id]);
    this.lengths[id] = record.length;
    this.roles[id] = ROLES.indexOf(record.role);
    this.#tally(record, 1);
  }

  remove(path: string): void {
    const file = this.#byPath.get(path);
    const entry = this.segments.find(({ segment }) => segment === file?.segment);
    if (!file || !entry) return;
    const { id, record } = file;
    entry.idByChunk.fill(0, record.firstChunk, record.firstChunk + record.chunkCount);
    if (--entry.files === 0) this.segments.splice(this.segments.indexOf(entry), 1);
    this.files[id] = undefined;
    this.#byPath.delete(path);
    this.#freeIds.push(id);
    this.#tally(record, -1);
  }

  matches(field: Field, term: string): Matches {
    const key = termKey(field, term);
    const matches: Matches = { ids: [], counts: [] };
    for (const { segment, idByChunk } of this.segments) {
      const { keys, postingStarts, postings } = segment;
      const at = lowerBound(keys, key);
      if (at < keys.length && keys[at] === key)
        sumByFile(postings, postingStarts[at]!, postingStarts[at + 1]!, idByChunk, matches);
    }
    return matches;
  }

  filesWith(field: Field, term: string): IndexedFile[] {
    return this.matches(field, term).ids.flatMap((id) => this.files[id] ?? []);
  }

  #tally(record: FileRecord, sign: 1 | -1): void {
    this.fileCount += sign;
    this.totalLength += sign * record.length;
    this.chunkCount += sign * record.chunkCount;
  }
}

/** A file's chunks are neighbours, so its postings are too. */
function sumByFile(
  postings: Int32Array,
  at: number,
  end: number,
  idByChunk: Int32Array,
  { ids, counts }: Matches,
): void {
  while (at < end) {
    const id = idByChunk[postings[at]! >> COUNT_BITS]!;
    let count = 0;
    do count += postings[at]! & MAX_COUNT;
    while (++at < end && idByChunk[postings[at]! >> COUNT_BITS] === id);
    if (id === 0) continue;
    ids.push(id);
    counts.push(count);
  }
}
