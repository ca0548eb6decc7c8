import type { CodeRef } from '@epiphany/protocol';
import { amend } from '../json.js';
import { workspacePath } from '../paths.js';
import { type Problems, quote } from './problems.js';

export function checkPath(path: string, at: string, problems: Problems): void {
  if (workspacePath(path) !== undefined) return;
  problems.add(at, `${quote(path)} is outside the workspace; give a path relative to its root`);
}

export function checkRef(
  { path, start_line: start, end_line: end }: Partial<CodeRef>,
  at: string,
  problems: Problems,
): void {
  if (path !== undefined) checkPath(path, `${at}.path`, problems);
  if (end === undefined) return;
  if (start === undefined) problems.add(`${at}.start_line`, 'is required with end_line');
  else if (end < start) problems.add(`${at}.end_line`, `must not be less than start_line (${start})`);
}

function placeOf(ref: CodeRef): string {
  return JSON.stringify([workspacePath(ref.path), ref.start_line, ref.end_line ?? ref.start_line, ref.symbol]);
}

/**
 * A record's new refs. One that names the place of a stored ref, as stored or as shown, is that ref and keeps its
 * anchor: rewording a stale claim must not make it fresh.
 */
export function keepAnchors(given: CodeRef[], stored: CodeRef[] = [], shown: CodeRef[] = []): CodeRef[] {
  const placesOf = stored.map((ref, index) => [placeOf(ref), placeOf(shown[index] ?? ref)] as const);
  const byPlace = new Map([
    ...placesOf.map(([asStored], index) => [asStored, stored[index]] as const),
    ...placesOf.map(([, asShown], index) => [asShown, stored[index]] as const),
  ]);
  return given.map((ref, index) => {
    const place = placeOf(ref);
    // Two refs may have come to share a place, so the one at the same index is tried first.
    const known = placesOf[index]?.includes(place) ? stored[index] : byPlace.get(place);
    return known ? amend(known, { note: ref.note }) : { ...ref, path: workspacePath(ref.path) ?? ref.path };
  });
}
