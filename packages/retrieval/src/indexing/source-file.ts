import { closeSync, constants, fstatSync, openSync, readFileSync, readSync, type Stats } from 'node:fs';
import {
  isNotebook,
  isSettled,
  MAX_NOTEBOOK_BYTES,
  type NotebookCell,
  notebookCells,
  sameStamp,
  type Stamp,
  stampOf,
  tryLstat,
} from '@epiphany/workspace';

const MAX_FILE_BYTES = 4 * 1024 * 1024;

export const maxBytesOf = (path: string): number => (isNotebook(path) ? MAX_NOTEBOOK_BYTES : MAX_FILE_BYTES);

/** Follows no link and waits on no pipe. Gives nothing for what is not a readable, regular file. */
function withFile<T>(file: string, use: (descriptor: number, stats: Stats) => T): T | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    return stats.isFile() ? use(descriptor, stats) : undefined;
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

let scratch = Buffer.alloc(0);

/** The bytes last until the next read: new memory for each file would cost more than reading it. */
function readRange(descriptor: number, start: number, end: number): Buffer {
  if (scratch.length < end - start) scratch = Buffer.allocUnsafeSlow(Math.min(2 * (end - start), MAX_FILE_BYTES));
  return scratch.subarray(0, readSync(descriptor, scratch, 0, end - start, start));
}

export interface Source {
  /** Taken before the file was read, so that an edit in between shows as a change later. */
  stamp: Stamp;
  unsettled: boolean;
  /** Absent if the file cannot be searched as text. The next read overwrites it. */
  content: Buffer | undefined;
  /** Of a notebook, whose content is its cells one after another. */
  cells?: (NotebookCell & { start: number; end: number })[];
}

const utf8 = new TextDecoder();

function readNotebook(descriptor: number): Pick<Source, 'content' | 'cells'> | undefined {
  let end = 0;
  const cells = notebookCells(utf8.decode(readFileSync(descriptor)))?.map((cell) => {
    const start = end;
    end += Buffer.byteLength(cell.text) + 1;
    return { ...cell, start, end };
  });
  if (!cells?.length || end > MAX_FILE_BYTES) return undefined;
  return { cells, content: Buffer.from(cells.map(({ text }) => `${text}\n`).join('')) };
}

/** Nothing if the file is gone. */
export function readSource(file: string): Source | undefined {
  const readAt = Date.now();
  const describe = (stats: Stats): Source => ({
    stamp: stampOf(stats),
    unsettled: !isSettled(stats, readAt),
    content: undefined,
  });
  const source = withFile(file, (descriptor, stats) => {
    const notebook = isNotebook(file) && stats.size <= MAX_NOTEBOOK_BYTES && readNotebook(descriptor);
    if (notebook) return { ...describe(stats), ...notebook };
    const bytes = stats.size <= MAX_FILE_BYTES ? readRange(descriptor, 0, stats.size) : undefined;
    // A zero byte near the start means a binary, or UTF-16.
    return { ...describe(stats), content: bytes?.subarray(0, 8000).includes(0) ? undefined : bytes };
  });
  const stats = source ? undefined : tryLstat(file);
  return stats ? describe(stats) : source;
}

/** A part of a file as it is now, or nothing if the file is no longer the version that the offsets came from. */
export function readPart(file: string, version: Stamp, start: number, end: number): string | undefined {
  return withFile(file, (descriptor, stats) =>
    sameStamp(stats, version) ? utf8.decode(readRange(descriptor, start, end)) : undefined,
  );
}
