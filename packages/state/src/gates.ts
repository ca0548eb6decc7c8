import { type CodeRef, type EpiphanyThreadState as State, someOf } from '@epiphany/protocol';
import { anchoredAt, staleClaims } from './claims.js';
import { amendAt, type JsonObject, valueAt } from './json.js';
import { mapPaths, type Naming, within, workspacePath } from './paths.js';

type Claims = ReturnType<typeof staleClaims>;

/** The lines that a write changes in a file, or undefined if it is not known to leave any alone. */
type EditedLines = (path: string) => readonly (readonly [first: number, last: number])[] | undefined;

const some = (names: readonly string[]): string => someOf(names, 8);

/** The paths that the intent does not cover. No intent can name a path outside the workspace, so those are left to the sandbox. */
export function outsideIntent(state: State, paths: readonly string[]): string[] {
  const intended = within(state.intent?.paths);
  return [...new Set(paths)].filter((path) => workspacePath(path) !== undefined && !intended(path));
}

function liesApart({ path, start_line: start, end_line: end, freshness }: CodeRef, edited?: EditedLines): boolean {
  // The lines of a missing ref say where its code was, not where it may be now.
  if (start === undefined || freshness === 'missing') return false;
  return edited?.(path)?.every(([first, last]) => last < start || first > (end ?? start)) ?? false;
}

function staleClaimsOver(
  shown: State,
  paths: readonly string[],
  staleAtTurnStart: readonly string[],
  edited?: EditedLines,
): Claims {
  const wasStale = new Set(staleAtTurnStart);
  const inFiles = anchoredAt(paths);
  const touched = ({ code_refs }: { code_refs?: CodeRef[] }): boolean =>
    inFiles({ code_refs: code_refs?.filter((ref) => !liesApart(ref, edited)) });
  return wasStale.size === 0
    ? []
    : staleClaims(shown).filter(({ record }) => wasStale.has(record.id) && touched(record));
}

/** The one patch after which the gate has no objection. */
function unblockingPatch({ intent }: State, outside: string[], claims: Claims): JsonObject {
  let patch: JsonObject = {};
  if (outside.length > 0) {
    patch.intent = { reason: 'why you are making this edit', ...intent, paths: [...(intent?.paths ?? []), ...outside] };
  }
  for (const { keys, record } of claims) {
    // Code that is gone cannot be anchored again, so its ref has to go.
    const refs = record.code_refs?.filter(({ freshness }) => freshness !== 'missing') ?? [];
    if (refs.length === record.code_refs?.length) continue;
    const places = refs.map(({ fingerprint: _fingerprint, freshness: _freshness, ...place }) => place);
    patch = amendAt(patch, keys, [valueAt(patch, keys) ?? [], { id: record.id, code_refs: places }].flat());
  }
  return claims.length > 0 ? { ...patch, reanchor: claims.map(({ record }) => record.id) } : patch;
}

function objections(state: State, outside: string[], claims: Claims, name: Naming = String): string | undefined {
  const reasons: string[] = [];
  if (outside.length > 0) {
    const named = some(outside.map((path) => name(path)));
    reasons.push(state.intent ? `the intent does not cover ${named}` : `no intent is declared for ${named}`);
  }
  if (claims.length > 0) {
    const ids = some(claims.map(({ record }) => record.id));
    reasons.push(
      `the code is under claims that were stale when the turn began (${ids}), so re-read it and correct them if they no longer hold`,
    );
  }
  if (reasons.length === 0) return undefined;
  return `${reasons.join('; and ')}. To go on, call epiphany_update with ${JSON.stringify({ patch: mapPaths(unblockingPatch(state, outside, claims), name) })}`;
}

/**
 * Under `enforce`, why these files may not be written yet, with the one call that unblocks them.
 * @param staleAtTurnStart The claims that have been stale ever since the turn began. One that was mended and then went
 * stale by the turn's own edits does not belong in it.
 * @param edited Without it, a write touches the whole of each file.
 */
export function gateWrite(
  shown: State,
  paths: readonly string[],
  staleAtTurnStart: readonly string[],
  edited?: EditedLines,
  name?: Naming,
): string | undefined {
  if (shown.mode?.name !== 'enforce') return undefined;
  const why = objections(
    shown,
    outsideIntent(shown, paths),
    staleClaimsOver(shown, paths, staleAtTurnStart, edited),
    name,
  );
  return why && `Enforce mode refused this edit, and no file changed: ${why}`;
}

function report(why: string | undefined): string[] {
  return why ? [`Files changed that enforce mode would have refused to patch: ${why}`] : [];
}

/** Under `enforce`, the warning for files that a command has already written outside the intent. */
export function reportWrites(state: State, paths: readonly string[], name?: Naming): string[] {
  // A command may write thousands of files, and a warning must stay short.
  const outside = state.mode?.name === 'enforce' ? outsideIntent(state, paths) : [];
  const places = outside.length > 8 ? [...new Set(outside.map((path) => path.replace(/\/.*/s, '')))] : outside;
  return report(objections(state, places.slice(0, 50), [], name));
}

/** Under `enforce`, the warning for files that a command has already written under stale claims. */
export function reportStaleWrites(
  shown: State,
  paths: readonly string[],
  staleAtTurnStart: readonly string[],
  name?: Naming,
): string[] {
  if (shown.mode?.name !== 'enforce') return [];
  return report(objections(shown, [], staleClaimsOver(shown, paths, staleAtTurnStart), name));
}
