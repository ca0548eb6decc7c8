// What a ref's anchor and the files as they are now say of it.
import type { CodeRef } from '@epiphany/protocol';
import { FULL_FIT } from './copies.js';
import type { Elsewhere } from './corpus.js';
import { decodeFingerprint, type Print } from './fingerprint.js';
import type { Range } from './lines.js';
import { chooseMove, locateFile, locateLines, type Move, type Sighting } from './locate.js';
import { namesLines, placeOf, symbolRanges } from './place.js';
import type { Reading } from './reading.js';

/** The fields that a shown ref has in place of the stored one's. */
export type Verdict = Pick<CodeRef, 'start_line' | 'end_line' | 'freshness'> & { path?: string };

/** The verdict of a ref's own file. With `sought`, it holds only unless that code is found in another. */
export interface Finding {
  verdict: Verdict;
  sought?: Print;
}

export const lineFields = ({ start, end }: Range) => ({ start_line: start + 1, end_line: end + 1 });

const startOf = (ref: CodeRef, print: Print): number => (ref.start_line ?? 1) - 1 + print.lead;

function verdictOf(ref: CodeRef, print: Print, { range, kind }: Sighting, lineCount: number): Verdict {
  const freshness = kind === 'same' ? 'fresh' : 'stale';
  if (print.kind === 'file') return { freshness };
  if (kind !== 'same') return { freshness, ...lineFields(range) };
  const shift = range.start - startOf(ref, print);
  if (shift === 0 && namesLines(ref)) return { freshness };
  const start_line = Math.max(1, range.start + 1 - print.lead);
  if (ref.end_line === undefined && print.count === 1) return { freshness, start_line };
  return { freshness, start_line, end_line: Math.min(Math.max((ref.end_line ?? 0) + shift, range.end + 1), lineCount) };
}

/** A ref with no usable anchor can only be there or not. One that is yet to get an anchor is taken on trust. */
async function judgeUnanchored(reading: Reading, ref: CodeRef): Promise<Verdict> {
  const lines = reading.lines(ref.path);
  const place = lines && (await placeOf(lines, ref));
  if (!place && reading.kind(ref.path) !== 'folder') return { freshness: 'missing' };
  const freshness = ref.fingerprint === undefined ? 'fresh' : 'stale';
  return place?.kind === 'symbol' ? { freshness, ...lineFields(place.range) } : { freshness };
}

export async function judgeInFile(reading: Reading, ref: CodeRef): Promise<Finding> {
  const print = decodeFingerprint(ref.fingerprint ?? '');
  if (!print || print.kind === 'nothing') return { verdict: await judgeUnanchored(reading, ref) };
  if (print.kind === 'folder')
    return { verdict: { freshness: reading.kind(ref.path) === 'folder' ? 'fresh' : 'missing' } };
  const lines = reading.lines(ref.path);
  if (!lines) {
    const isUnreadable = reading.kind(ref.path) === 'file';
    return isUnreadable ? { verdict: { freshness: 'stale' } } : { verdict: { freshness: 'missing' }, sought: print };
  }
  if (print.kind === 'file') return { verdict: verdictOf(ref, print, locateFile(lines, print), lines.count) };

  const near = startOf(ref, print);
  const sighting = locateLines(lines, print, near);
  if (print.isSymbol && ref.symbol && sighting?.kind !== 'same') {
    const distance = (range: Range): number => Math.abs(range.start - (sighting?.range.start ?? near));
    const [range] = (await symbolRanges(lines, ref.path, ref.symbol))?.sort((a, b) => distance(a) - distance(b)) ?? [];
    if (range) return { verdict: { freshness: 'stale', ...lineFields(range) } };
  }
  if (!sighting) return { verdict: { freshness: 'missing' }, sought: print };
  const verdict = verdictOf(ref, print, sighting, lines.count);
  return sighting.kind === 'alike' ? { verdict, sought: print } : { verdict };
}

/** The verdict on code that has left its file, given the files that may hold it. */
export function judgeElsewhere(
  reading: Reading,
  ref: CodeRef,
  print: Print,
  own: Verdict,
  { paths, holders }: Elsewhere,
): Verdict {
  const isFileGone = reading.kind(ref.path) !== 'file';
  // Unless one more file has the code than when it was anchored, what is found is a twin that was there all along.
  const hasArrived = print.holders === 0 || holders > print.holders;
  const sightings = paths.flatMap((path): Move[] => {
    const lines = reading.lines(path);
    const sighting =
      lines && (print.kind === 'file' ? locateFile(lines, print) : locateLines(lines, print, startOf(ref, print)));
    if (!sighting) return [];
    if (hasArrived || (sighting.kind !== 'same' && sighting.kind !== 'copy')) return [{ ...sighting, path }];
    // Its file may yet have been renamed, while a twin was deleted.
    return isFileGone && sighting.fit === FULL_FIT ? [{ ...sighting, kind: 'copy', path }] : [];
  });
  const move = chooseMove(print, ref.path, isFileGone, sightings);
  if (!move || (move.kind !== 'same' && own.freshness === 'stale')) return own;
  return { ...verdictOf(ref, print, move, reading.lines(move.path)?.count ?? 0), path: move.path };
}
