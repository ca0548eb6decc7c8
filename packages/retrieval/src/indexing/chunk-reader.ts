import { isNotebook, sameStamp } from '@epiphany/workspace';
import type { IndexedFile } from './corpus.js';
import { readPart, readSource, type Source } from './source-file.js';

export interface Passage {
  text: string;
  line: number;
  /** No line of it is beyond this one of the file: a notebook can be saved with many lines in one. */
  lastLine: number;
}

/** Reads chunks from the files as they are now, since the index holds no text. Keep one no longer than a query. */
export class ChunkReader {
  /** The files that are no longer the version that was indexed. */
  readonly changed = new Set<string>();
  readonly #passages = new Map<string, Passage | undefined>();
  readonly #notebooks = new Map<IndexedFile, Source | undefined>();

  constructor(readonly root: string) {}

  /** The chunks from `first` to `last`, by their numbers in the file's segment. Nothing if the file has changed. */
  read(file: IndexedFile, first: number, last = first): Passage | undefined {
    const key = `${file.id} ${first} ${last}`;
    if (!this.#passages.has(key)) this.#passages.set(key, this.#read(file, first, last));
    return this.#passages.get(key);
  }

  #read(file: IndexedFile, first: number, last: number): Passage | undefined {
    const { record, segment } = file;
    const start = segment.chunkStarts[first]!;
    const end = last + 1 < record.firstChunk + record.chunkCount ? segment.chunkStarts[last + 1]! : record.stamp.size;
    const line = segment.chunkLines[first]!;
    const notebook = isNotebook(record.path) ? this.#notebook(file) : undefined;
    const cell = notebook?.cells?.find((each) => each.end > start);
    const text = cell
      ? notebook?.content?.toString('utf8', start, Math.min(end, cell.end))
      : readPart(`${this.root}/${record.path}`, record.stamp, start, end);
    if (text !== undefined) return { text, line, lastLine: cell?.lineEnd ?? Infinity };
    this.changed.add(record.path);
    return undefined;
  }

  #notebook(file: IndexedFile): Source | undefined {
    if (!this.#notebooks.has(file)) {
      const source = readSource(`${this.root}/${file.record.path}`);
      this.#notebooks.set(file, sameStamp(source?.stamp, file.record.stamp) ? source : undefined);
    }
    return this.#notebooks.get(file);
  }
}
