import type { CodeRef, Invariant, EpiphanyThreadState as State } from '@epiphany/protocol';
import { selfAndParents, workspacePath } from './paths.js';
import { recordLists, type StateRecord } from './records.js';

export function isStale({ code_refs: refs }: { code_refs?: CodeRef[] }): boolean {
  return refs?.some(({ freshness }) => freshness === 'stale' || freshness === 'missing') ?? false;
}

/** A test of whether a record is anchored in one of these files, or in a folder that holds one. */
export function anchoredAt(paths: readonly string[]): (record: { code_refs?: CodeRef[] }) => boolean {
  const places = new Set<string | undefined>(paths.flatMap(selfAndParents));
  return (record) => record.code_refs?.some((ref) => places.has(workspacePath(ref.path))) ?? false;
}

/** The claims whose code was edited or is gone, each with the keys of its list. Evidence tells of the past: it is no claim. */
export function staleClaims(shown: State): { keys: string[]; record: StateRecord }[] {
  return recordLists(shown).flatMap(({ keys, kind, records }) => {
    if (kind === 'piece of evidence') return [];
    const held = kind === 'observation' ? records.filter(({ status }) => status !== 'discarded') : records;
    return held.filter(isStale).map((record) => ({ keys, record }));
  });
}

export function staleClaimIds(shown: State): string[] {
  return staleClaims(shown).map(({ record }) => record.id);
}

export function invariantsAt(shown: State, paths: readonly string[]): Invariant[] {
  return shown.invariants?.filter(anchoredAt(paths)) ?? [];
}

/** The nodes anchored at these lines of a file: first those that name it, then those of ever wider folders. */
export function nodeIdsAt(shown: State, path: string, lineStart = 1, lineEnd = Number.POSITIVE_INFINITY): string[] {
  const places = selfAndParents(path);
  const distanceOf = ({ path: place, start_line: start, end_line: end = start, freshness }: CodeRef): number[] => {
    const distance = places.indexOf(place.replace(/\/$/, ''));
    const overlaps = start === undefined || end === undefined || (start <= lineEnd && end >= lineStart);
    return distance >= 0 && overlaps && freshness !== 'missing' ? [distance] : [];
  };
  return [...(shown.graphs?.architecture?.nodes ?? []), ...(shown.graphs?.dataflow?.nodes ?? [])]
    .map(({ id, code_refs: refs = [] }) => ({ id, distance: refs.flatMap(distanceOf).sort((a, b) => a - b)[0] ?? -1 }))
    .filter(({ distance }) => distance >= 0)
    .sort((a, b) => a.distance - b.distance)
    .map(({ id }) => id);
}
