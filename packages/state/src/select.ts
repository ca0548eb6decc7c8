import { clip, EpiphanyError, type EpiphanyThreadState as State, isObject } from '@epiphany/protocol';
import { anchoredAt, staleClaimIds } from './claims.js';
import { type JsonObject, own } from './json.js';
import { within, workspacePath } from './paths.js';
import { filterRecords, recordLists, type StateRecord } from './records.js';
import { endsOf } from './references.js';

const MAX_BYTES = 24_000;

/** Ever tighter cuts, as the most items in a list and the most characters in a text. */
const CUTS = [
  [2000, MAX_BYTES],
  [200, 4000],
  [100, 2000],
  [50, 1000],
  [25, 500],
  [12, 300],
  [6, 200],
  [3, 100],
  [1, 40],
] as const;

/** Of use only to the harness, and costly in tokens. */
const OPAQUE = new Set(['fingerprint', 'workspace_digest', 'output_digest', 'retrieval']);

export interface Selection {
  /** A record, with its neighbours; or else a top-level field, such as `invariants`. */
  id?: string;
  /** A file or folder, for the records anchored there. */
  path?: string;
  /** Only the claims whose code was edited or is gone. */
  stale?: boolean;
}

function neighbourhood(records: StateRecord[], id: string): Set<string> {
  const near = new Set<string>();
  for (const record of records) {
    const joined = [record.id, ...endsOf(record), ...(Array.isArray(record.evidence_ids) ? record.evidence_ids : [])];
    if (joined.includes(id)) for (const other of joined) near.add(other);
  }
  return near;
}

function pick(shown: State, { id, path, stale }: Selection): JsonObject {
  if (!id && !path && !stale) return shown;
  const tests: ((record: StateRecord) => boolean)[] = [];
  if (id) {
    const near = neighbourhood(
      recordLists(shown).flatMap(({ records }) => records),
      id,
    );
    if (near.size === 0 && own(shown, id) !== undefined) return { revision: shown.revision, [id]: shown[id] };
    if (near.size === 0) {
      throw new EpiphanyError(
        'notFound',
        `No record has the id "${clip(id, 80)}". Read with no arguments to see the state.`,
      );
    }
    tests.push((record) => near.has(record.id));
  }
  if (path) {
    if (workspacePath(path) === undefined) {
      throw new EpiphanyError(
        'invalidParams',
        `"${clip(path, 80)}" is outside the workspace. Give a path relative to its root.`,
      );
    }
    const [inside, around] = [within([path]), anchoredAt([path])];
    tests.push((record) => around(record) || (record.code_refs ?? []).some((ref) => inside(ref.path)));
  }
  if (stale) {
    const ids = new Set(staleClaimIds(shown));
    tests.push((record) => ids.has(record.id));
  }
  const { revision, subgoals, invariants, graphs, observations, recent_evidence } = shown;
  const records = { revision, subgoals, invariants, graphs, observations, recent_evidence };
  return filterRecords(records, (record) => tests.every((test) => test(record)));
}

/** A copy without the opaque fields. The path of whatever had to be cut is added to `cut`. */
function shorten(value: unknown, path: string, limits: readonly [number, number], cut: Set<string>): unknown {
  const [items, length] = limits;
  if (typeof value === 'string') {
    if (value.length > length) cut.add(path);
    return clip(value, length);
  }
  if (Array.isArray(value)) {
    if (value.length > items) cut.add(path);
    // The ledger is oldest first, and its newest entries matter most.
    const kept = path.startsWith('ledger.') ? value.slice(-items) : value.slice(0, items);
    return kept.map((item) => shorten(item, path, limits, cut));
  }
  if (!isObject(value)) return value;
  const fields = Object.entries(value).filter(([key, field]) => field !== undefined && !OPAQUE.has(key));
  return Object.fromEntries(
    fields.map(([key, field]) => [key, shorten(field, path ? `${path}.${key}` : key, limits, cut)]),
  );
}

/**
 * A part of the state for a model to read, in the state's own shape. Given several criteria, a record must meet all.
 * A result that had to be cut says so in `truncated`, which also stops it from being sent back as a patch.
 */
export function selectState(shown: State, selection: Selection = {}): unknown {
  const part = pick(shown, selection);
  const advice = 'Read less at once: give an id, a path, or the name of a top-level field as the id.';
  for (const limits of CUTS) {
    const cut = new Set<string>();
    const short = shorten(part, '', limits, cut);
    const result =
      cut.size > 0 && isObject(short) ? { ...short, truncated: `Cut: ${[...cut].join(', ')}. ${advice}` } : short;
    if (Buffer.byteLength(JSON.stringify(result)) <= MAX_BYTES) return result;
  }
  return { revision: shown.revision, truncated: advice };
}
