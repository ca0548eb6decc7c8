import { type CodeRef, type EpiphanyThreadState as State, type Invariant, isStale } from '@epiphany/protocol';
import { selfAndParents, workspacePath } from './paths.js';
import { recordLists, type StateRecord } from './records.js';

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

/** With `counts`, only the claims that are stale by a ref which it accepts. */
export function staleClaimIds(shown: State, counts: (ref: CodeRef) => boolean = () => true): string[] {
  return staleClaims(shown)
    .filter(({ record }) => isStale({ code_refs: record.code_refs?.filter(counts) }))
    .map(({ record }) => record.id);
}

export function invariantsAt(shown: State, paths: readonly string[]): Invariant[] {
  return shown.invariants?.filter(anchoredAt(paths)) ?? [];
}

/**
 * The nodes anchored at these lines of a file, and then those of ever wider folders. A drafted map anchors a file's
 * node at one declaring line, so where no node covers the lines, a one-line anchor stands for its file.
 */
export function nodeIdsAt(shown: State, path: string, lineStart = 1, lineEnd = Number.POSITIVE_INFINITY): string[] {
  const [file, ...folders] = selfAndParents(path);
  const nodes = [...(shown.graphs?.architecture?.nodes ?? []), ...(shown.graphs?.dataflow?.nodes ?? [])];
  const anchoredIn = (place: string | undefined, covers: (ref: CodeRef) => boolean): string[] =>
    nodes
      .filter((node) =>
        node.code_refs?.some(
          (ref) => ref.path.replace(/\/$/, '') === place && ref.freshness !== 'missing' && covers(ref),
        ),
      )
      .map(({ id }) => id);
  const overlaps = ({ start_line: start, end_line: end }: CodeRef): boolean =>
    start === undefined || (start <= lineEnd && (end ?? start) >= lineStart);
  const exact = anchoredIn(file, overlaps);
  const inFile =
    exact.length > 0 ? exact : anchoredIn(file, (ref) => (ref.end_line ?? ref.start_line) === ref.start_line);
  return [...new Set([...inFile, ...folders.flatMap((folder) => anchoredIn(folder, () => true))])];
}
