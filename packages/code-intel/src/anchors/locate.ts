// Where anchored code is now. In doubt the answer is "not the same": a false alarm costs a look, a missed edit does harm.
import { posix } from 'node:path';
import { FULL_FIT, findCopies, isCopy, maxCopies, surroundings } from './copies.js';
import { findEdited, likeness } from './edited.js';
import type { Print } from './fingerprint.js';
import { NO_NEIGHBOURS } from './layout.js';
import type { Lines, Range } from './lines.js';

export interface Sighting {
  range: Range;
  /** `same`: the anchored code. `copy`: its text, but perhaps another's. `edited`: the code, changed. `alike`: perhaps that. */
  kind: 'same' | 'copy' | 'edited' | 'alike';
  /** How much of its old surroundings it has, up to `FULL_FIT`. */
  fit: number;
  /** Whether its text alone would suggest the anchored code. */
  isTelling: boolean;
}

/** Looks for anchored lines in one file. `near` is the line at which they started. */
export function locateLines(lines: Lines, print: Print, near: number): Sighting | undefined {
  const sight = (range: Range, kind: Sighting['kind']): Sighting => {
    return { range, kind, fit: surroundings(lines, print, range).fit, isTelling: true };
  };
  const unmoved = sight({ start: near, end: near + print.count - 1 }, 'same');
  if (unmoved.fit === FULL_FIT && isCopy(lines, print, near)) return unmoved;

  const copies = findCopies(lines, print, near + print.headOffset);
  const edited = findEdited(lines, print, near, copies);
  const asEdited: Sighting | undefined = edited && {
    ...sight(edited.range, edited.isSure ? 'edited' : 'alike'),
    isTelling: edited.isNamesake && edited.alike > 0.5,
  };
  const [best, second] = copies
    .map((range) => sight(range, 'same'))
    .sort((a, b) => b.fit - a.fit || Math.abs(a.range.start - near) - Math.abs(b.range.start - near));
  if (!best) return asEdited;

  const { scope, before, after } = surroundings(lines, print, best.range);
  // A new look-alike beside the code is no rival to it. An edited one in its place is a rival to a copy.
  const hasIdentity = edited?.isNamesake && print.isNamed;
  const tookItsPlace = edited?.fit === FULL_FIT && edited.alike > 0.5 && (edited.isNamesake || !scope);
  const isRival = edited?.isSure && (hasIdentity || tookItsPlace || print.twins > 0);
  if (isRival && edited.fit > best.fit) return asEdited;
  const isPlaced = before || after || best.range.start === near;
  const standsOut = best.fit > (second?.fit ?? -1) && (print.twins === 0 || best.fit > print.twinFit);
  if (standsOut && (isPlaced || !print.isTrivial)) return best;
  // All the twins are still there, so whichever of them it is, it has not changed.
  const areAllThere = copies.length === print.twins + 1 && copies.length < maxCopies(print);
  const inOrder = print.twins > 0 && areAllThere && copies[print.rank];
  if (inOrder) return sight(inOrder, 'same');
  return edited?.isSure ? asEdited : { ...best, kind: 'copy' };
}

/** Compares a whole file with an anchored one. */
export function locateFile(lines: Lines, print: Print): Sighting {
  const range = lines.trim(lines.all);
  const isSame = lines.shape(range) === print.shape;
  const isTelling = isSame || likeness(lines.hashes, print) > 0.5;
  return { range, kind: isSame ? 'same' : 'alike', fit: isSame ? FULL_FIT : 0, isTelling };
}

export type Move = Sighting & { path: string };

/** Which sighting in other files, if any, is the code that left `from`. A `copy` says only that its text lives on. */
export function chooseMove(print: Print, from: string, isFileGone: boolean, sightings: Move[]): Move | undefined {
  const keepsName = (move: Move): boolean => isFileGone && posix.basename(move.path) === posix.basename(from);
  const weight = (move: Move): number => move.fit + 2.5 * Number(keepsName(move));
  const ranked = sightings
    .filter((move) => move.isTelling || (move.kind === 'edited' && keepsName(move)))
    .sort((a, b) => weight(b) - weight(a));
  const [best, second] = ranked.filter(({ kind }) => kind === 'same' || kind === 'copy');
  const edited = ranked.find(({ kind }) => kind === 'edited' || kind === 'alike');
  if (!best || (edited && isFileGone && weight(edited) > weight(best))) return edited;

  // Slight or repeated code is followed only along with its surroundings, as when its file is renamed.
  const hasNeighbours = print.before !== NO_NEIGHBOURS || print.after !== NO_NEIGHBOURS;
  const cameAlong = isFileGone && weight(best) >= FULL_FIT && (hasNeighbours || keepsName(best));
  const isClear = second ? cameAlong && weight(best) > weight(second) : cameAlong || !print.isTrivial;
  return isClear ? best : { ...best, kind: 'copy' };
}
