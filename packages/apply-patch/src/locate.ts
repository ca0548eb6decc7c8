import { PatchError, quote } from './errors.js';
import type { LineFinder } from './line-finder.js';
import type { Hunk, HunkLine } from './parse.js';

export interface Placement {
  /** The index of the first line of the file that the hunk covers. */
  start: number;
  lines: HunkLine[];
}

const oldSide = (lines: HunkLine[]): string[] => lines.filter(({ sign }) => sign !== '+').map(({ text }) => text);

/** Places a hunk at or after `cursor`, where the one before it ended. */
export function locateHunk(finder: LineFinder, hunk: Hunk, cursor: number): Placement {
  const heading = locateHeadings(finder, hunk.headings, cursor);
  const from = heading === undefined ? cursor : Math.max(cursor, heading + 1);

  if (oldSide(hunk.lines).length === 0) {
    if (heading === undefined || hunk.atEnd) return { start: finder.lines.length, lines: hunk.lines };
    if (heading + 1 < cursor) throw outOfOrder(heading);
    return { start: from, lines: hunk.lines };
  }

  for (const lines of [hunk.lines, withoutTrailingBlanks(hunk.lines)]) {
    const run = oldSide(lines);
    if (run.length === 0) continue;
    const at = (start: number): number | undefined => (start >= cursor ? finder.find(run, start, start) : undefined);
    // The line named after "@@" is often repeated as the first line of the hunk.
    const onHeading = heading !== undefined && at(from) === undefined ? at(heading) : undefined;
    const start = hunk.atEnd ? at(finder.lines.length - run.length) : (onHeading ?? finder.find(run, from));
    if (start !== undefined) return { start, lines };
  }
  throw mismatch(finder, hunk, cursor, from);
}

/** An empty line that only sets two hunks apart reads as context. */
function withoutTrailingBlanks(lines: HunkLine[]): HunkLine[] {
  return lines.slice(0, lines.findLastIndex(({ sign, text }) => sign !== ' ' || text !== '') + 1);
}

function locateHeadings(finder: LineFinder, headings: string[], cursor: number): number | undefined {
  let found: number | undefined;
  for (const heading of headings) {
    const floor = found === undefined ? 0 : found + 1;
    // Several hunks may name the same function, which then lies behind the cursor.
    found =
      finder.find([heading], Math.max(floor, cursor)) ??
      finder.find([heading], floor) ??
      finder.findOnlyContaining(heading, floor);
    if (found === undefined) {
      throw new PatchError(
        `the line after "@@", ${quote(heading)}, was not found. Copy one whole line of the file, or use a bare "@@".`,
      );
    }
  }
  return found;
}

function outOfOrder(index: number): PatchError {
  return new PatchError(
    `it belongs at line ${index + 1}, before the end of the hunk above it. Put hunks in the file's order, and join those that overlap.`,
  );
}

function mismatch(finder: LineFinder, hunk: Hunk, cursor: number, from: number): PatchError {
  if (finder.lines.length === 0) return new PatchError('the file is empty. Give only "+" lines.');
  const lines = withoutTrailingBlanks(hunk.lines);
  const run = oldSide(oldSide(lines).length > 0 ? lines : hunk.lines);
  const elsewhere = finder.find(run, from) ?? finder.find(run, 0);
  if (elsewhere !== undefined) {
    if (elsewhere < cursor) return outOfOrder(elsewhere);
    const advice = elsewhere < from ? 'above its "@@" line. Name an earlier line' : 'not last. Drop "*** End of File"';
    return new PatchError(`its lines are at line ${elsewhere + 1}, ${advice}.`);
  }

  const advice = 'Read the file again, and copy the unchanged and removed lines exactly.';
  const result = lines.filter(({ sign }) => sign !== '-').map(({ text }) => text);
  const done = lines.some(({ sign }) => sign === '+') ? finder.find(result, from) : undefined;
  if (done !== undefined) {
    return new PatchError(`line ${done + 1} onwards already reads as the hunk would leave it. ${advice}`);
  }
  const near = finder.nearest(run);
  if (!near) return new PatchError(`its lines, from ${quote(run[0] ?? '')} on, are not in the file. ${advice}`);
  const actual = finder.lines[near.start + near.offset];
  const found = actual === undefined ? 'the file ends' : `line ${near.start + near.offset + 1} is ${quote(actual)}`;
  return new PatchError(
    `the nearest match starts at line ${near.start + 1}, but ${found} where the hunk has ${quote(run[near.offset] ?? '')}. ${advice}`,
  );
}
