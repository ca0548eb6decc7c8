import { rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { isInside } from '@epiphany/protocol';
import { realPath, tryLstat, tryStat } from '@epiphany/workspace';
import { type Scratch, scratchInUse } from './scratch.js';

const topOf = (path: string): string[] => /^\/tmp\/[^/]+/.exec(path) ?? [];

/**
 * The entries of the real /tmp to show, read-only, in the private one: those that hold the `needed` paths, the home
 * or a program, and those that a command has named. Showing them all would cost a mount for each, on every command.
 */
export function entriesToShow(scratch: Scratch, needed: string[], commandText: string): string[] {
  const { HOME = '', PATH = '' } = process.env;
  const twinOf = (entry: string): string => join(scratch.temporary, entry.slice('/tmp/'.length));
  const isReal = (entry: string): boolean => {
    const stats = tryLstat(entry);
    return stats !== undefined && (stats.isDirectory() || stats.isFile()) && realPath(entry) === entry;
  };

  for (const entry of [...needed, HOME, ...PATH.split(delimiter)].flatMap(topOf)) {
    if (isReal(entry)) scratch.shown.add(entry);
  }
  for (const [entry] of commandText.matchAll(/\/tmp\/[^\s/'"`;:,&|<>()]+/g)) {
    // What commands wrote under that name comes first.
    if (isReal(entry) && !tryLstat(twinOf(entry))) scratch.shown.add(entry);
  }
  for (const entry of scratch.shown) {
    const twin = tryLstat(twinOf(entry));
    if (!isReal(entry)) scratch.shown.delete(entry);
    // A mount point must be of its source's kind, and never a link that a command left to lead the mount elsewhere.
    else if (twin && (twin.isSymbolicLink() || twin.isDirectory() !== tryLstat(entry)?.isDirectory())) {
      rmSync(twinOf(entry), { recursive: true, force: true });
    }
  }
  return [...scratch.shown];
}

/** Where to read an absolute path: in the private /tmp if a confined command wrote it there last, and else where it says. */
export function asCommandsWrote(path: string): string {
  const [own, [entry]] = [scratchInUse(), topOf(path)];
  if (!own || !entry || own.shown.has(entry)) return path;
  const twin = realPath(join(own.temporary, path.slice('/tmp/'.length)));
  // A link means another place out here than it did to the command.
  const written = isInside(own.temporary, twin) ? tryStat(twin) : undefined;
  return written?.isFile() && written.mtimeMs >= (tryStat(path)?.mtimeMs ?? 0) ? twin : path;
}
