import { closeSync, constants, fstatSync, lstatSync, openSync, readSync, type Stats } from 'node:fs';

export const MAX_FILE_BYTES = 4 * 1024 * 1024;

/** Tells one version of a file from another. No program can set `ctime`, so keeping size and `mtime` hides no edit. */
export interface Stamp {
  size: number;
  mtimeMs: number;
  ctimeMs: number;
}

export const sameStamp = (a: Stamp, b: Stamp): boolean =>
  a.ctimeMs === b.ctimeMs && a.size === b.size && a.mtimeMs === b.mtimeMs;

export function stampOf(file: string): Stamp | undefined {
  try {
    const { size, mtimeMs, ctimeMs } = lstatSync(file);
    return { size, mtimeMs, ctimeMs };
  } catch {
    return undefined;
  }
}

/** A file changed within one tick of its file system's clock could change again and keep its stamp. */
function isUnsettled({ ctimeMs }: Stamp): boolean {
  const tickMs = ctimeMs % 1000 === 0 ? 2000 : 20;
  return Math.abs(Date.now() - ctimeMs) < tickMs;
}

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
}

/** Nothing if the file is gone. */
export function readSource(file: string): Source | undefined {
  const source = withFile(file, (descriptor, { size, mtimeMs, ctimeMs }) => {
    const stamp = { size, mtimeMs, ctimeMs };
    const unsettled = isUnsettled(stamp);
    const bytes = size <= MAX_FILE_BYTES ? readRange(descriptor, 0, size) : undefined;
    // A zero byte near the start means a binary, or UTF-16.
    return { stamp, unsettled, content: bytes?.subarray(0, 8000).includes(0) ? undefined : bytes };
  });
  if (source) return source;
  const stamp = stampOf(file);
  return stamp && { stamp, unsettled: isUnsettled(stamp), content: undefined };
}

const utf8 = new TextDecoder();

/** A part of a file as it is now, or nothing if the file is no longer the version that the offsets came from. */
export function readPart(file: string, version: Stamp, start: number, end: number): string | undefined {
  return withFile(file, (descriptor, stats) =>
    sameStamp(stats, version) ? utf8.decode(readRange(descriptor, start, end)) : undefined,
  );
}
