import { type CodeRef, isObject, type Origin } from '@epiphany/protocol';
import * as z from 'zod';
import { amend, type JsonObject, own, sameJson } from '../json.js';
import { freeId, type RecordKind } from '../records.js';
import { endsOf, targetsOf } from '../references.js';
import { fieldPath, type Problems, quote } from './problems.js';
import { checkPath, checkRef, keepAnchors } from './refs.js';

// The merge walks the state's own schema beside the patch, so the fields are declared once, and one pass finds every
// bad field instead of stopping at the first kind of fault.

/** Only the harness writes these. A patch may carry them, so that what was read can be sent back; made up, they are no content. */
const HARNESS_FIELDS = new Set([
  'revision',
  'last_updated_turn_id',
  'retrieval',
  'ledger',
  'origin',
  'fingerprint',
  'freshness',
  'command',
  'exit_code',
  'current',
  'blocked',
  'vouched',
  'workspace_digest',
  'output_digest',
  'changed_files',
  'edited_from',
  'proposed',
]);

/** These follow the code once the map has anchors. Storing a value that was read earlier would freeze it. */
const DERIVED_FIELDS = new Set(['dirty_paths', 'graph_freshness']);

const NEWEST_FIRST = new Set(['observations', 'recent_evidence']);
const MAX_ID_LENGTH = 256;

/** What a merge needs, and what it learns for the checks that need the whole result. */
export interface Merge {
  origin: Origin;
  problems: Problems;
  hasAnchors: () => boolean;
  /** The ids of the stored records, and of those written so far. */
  takenIds: { has(id: string): boolean };
  /** The path in the patch of each record that it made or changed, by id. */
  written: Map<string, string>;
  /** The ids that the patch newly points at. */
  pointers: { path: string; id: string; targets: RecordKind[] }[];
  hasContent: boolean;
}

/** One place in the state: what the patch gives for it, what is stored there, and what a reader is shown. */
interface Slot {
  path: string;
  key: string;
  given: unknown;
  stored?: unknown;
  shown?: unknown;
}

function listOf<T = JsonObject>(value: unknown): T[] {
  // Only for stored, shown and merged values, which have the schema's shape.
  return Array.isArray(value) ? (value as T[]) : [];
}

function expected(schema: z.core.$ZodType): string {
  if (schema instanceof z.ZodEnum) return `one of ${schema.options.join(', ')}`;
  if (schema instanceof z.ZodNumber) return `a whole number, ${schema.minValue} or more`;
  if (schema instanceof z.ZodArray) return 'a list';
  return schema instanceof z.ZodObject ? 'an object' : 'a string';
}

export function mergeObject(schema: z.ZodObject, slot: Slot, merge: Merge): JsonObject {
  const { path, given } = slot;
  const stored = isObject(slot.stored) ? slot.stored : {};
  if (!isObject(given)) {
    merge.problems.add(path, 'must be an object');
    return stored;
  }
  const fields: JsonObject = {};
  for (const [key, value] of Object.entries(given)) {
    if (value === undefined) continue;
    const child = {
      path: fieldPath(path, key),
      key,
      given: value,
      stored: own(stored, key),
      shown: own(slot.shown, key),
    };
    const field = Object.hasOwn(schema.shape, key) ? schema.shape[key] : undefined;
    if (!field) {
      // A later release may have stored a key that this one does not know.
      if (sameJson(value, child.stored)) continue;
      const known = Object.keys(schema.shape).filter((name) => !HARNESS_FIELDS.has(name));
      merge.problems.add(
        child.path,
        `unknown key; the keys here are ${known.join(', ')}${path ? '' : ', remove, reanchor'}`,
      );
    } else if (HARNESS_FIELDS.has(key)) merge.hasContent ||= sameJson(value, child.stored);
    else fields[key] = mergeField(field instanceof z.ZodOptional ? field.unwrap() : field, child, merge);
  }
  return amend(stored, fields);
}

/** `mergeObject`, and then a complaint for each required field that the result lacks. */
function mergeComplete(schema: z.ZodObject, slot: Slot, merge: Merge): JsonObject {
  const merged = mergeObject(schema, slot, merge);
  if (merged === slot.stored || !isObject(slot.given)) return merged;
  for (const [key, field] of Object.entries(schema.shape)) {
    if (field instanceof z.ZodOptional || merged[key] !== undefined) continue;
    merge.problems.add(fieldPath(slot.path, key), `is required: give ${expected(field)}`);
  }
  return merged;
}

/** What an object is merged into: as a rule, the stored one. */
function startOf(slot: Slot): Slot {
  if (slot.key === 'intent') return { ...slot, stored: undefined, shown: undefined };
  if (slot.key === 'mode' && own(slot.given, 'kind')) return { ...slot, stored: slot.stored ?? { name: 'observe' } };
  return slot;
}

function mergeField(schema: z.core.$ZodType, slot: Slot, merge: Merge): unknown {
  if (slot.given === null) {
    merge.hasContent = true;
    return undefined;
  }
  if (schema instanceof z.ZodObject) return mergeComplete(schema, startOf(slot), merge);
  if (schema instanceof z.ZodArray && schema.element instanceof z.ZodObject && Array.isArray(slot.given)) {
    const replaceOrUpsert = slot.key === 'code_refs' ? replaceRefs : upsertRecords;
    return replaceOrUpsert(schema.element, slot.given, slot, merge);
  }
  merge.hasContent = true;
  return replaceValue(schema, slot, merge);
}

function replaceValue(schema: z.core.$ZodType, { path, key, given, stored, shown }: Slot, merge: Merge): unknown {
  if (sameJson(given, stored)) return stored;
  if (DERIVED_FIELDS.has(key) && (sameJson(given, shown) || merge.hasAnchors())) return stored;
  const isList = schema instanceof z.ZodArray && Array.isArray(given);
  const itemSchema = isList ? schema.element : schema;
  const known = new Set([stored].flat());
  const targets = targetsOf(key, path);
  let valid = true;
  for (const [index, item] of (isList ? given : [given]).entries()) {
    const at = isList ? `${path}[${index}]` : path;
    if (!z.safeParse(itemSchema, item).success) {
      merge.problems.add(at, `must be ${expected(itemSchema)}`);
      valid = false;
    } else if (typeof item === 'string' && !known.has(item) && (isList || item !== '')) {
      if (targets) merge.pointers.push({ path: at, id: item, targets });
      if (key.endsWith('paths') || key === 'protect') checkPath(item, at, merge.problems);
      if (key === 'protect' && item.includes('*')) merge.problems.add(at, 'must be a file or folder, with no pattern');
    }
  }
  if (!valid) return stored;
  return isList ? [...(targets ? new Set(given) : given)] : given;
}

function replaceRefs(schema: z.ZodObject, given: unknown[], slot: Slot, merge: Merge): CodeRef[] {
  const refs = given.map((ref, index) => {
    const path = `${slot.path}[${index}]`;
    const merged = mergeComplete(schema, { path, key: slot.key, given: ref }, merge);
    checkRef(merged, path, merge.problems);
    return merged;
  });
  const complete = refs.filter((ref): ref is CodeRef => typeof ref.path === 'string');
  return keepAnchors(complete, listOf<CodeRef>(slot.stored), listOf<CodeRef>(slot.shown));
}

/** The words that stand for an edge or a link that has no id. */
function identityOf(record: JsonObject): string[] {
  const [from = '', to = ''] = endsOf(record);
  return [from, typeof record.kind === 'string' ? record.kind : 'in', to];
}

function upsertRecords(schema: z.ZodObject, given: unknown[], slot: Slot, merge: Merge): JsonObject[] {
  const byId = (list: unknown) => new Map(listOf(list).map((record) => [String(record.id), record]));
  const [records, shown, added] = [byId(slot.stored), byId(slot.shown), new Map<string, JsonObject>()];
  const joinsNodes = slot.key === 'edges' || slot.key === 'links';
  const idsByIdentity = new Map(joinsNodes ? [...records].map(([id, edge]) => [identityOf(edge).join('\0'), id]) : []);
  const named = new Set<string>();

  const idOf = (record: JsonObject, path: string): string => {
    const { id } = record;
    if (typeof id === 'string' && id !== '') {
      if (named.has(id)) merge.problems.add(path, `${quote(id)} comes twice in this list; give it once`);
      if (!records.has(id) && (id.length > MAX_ID_LENGTH || /\p{Cc}/u.test(id))) {
        merge.problems.add(path, `must be one line of at most ${MAX_ID_LENGTH} characters`);
      }
      named.add(id);
      return id;
    }
    if (!joinsNodes || (id != null && id !== '')) merge.problems.add(path, 'is required: give a short string');
    if (!joinsNodes) return path;
    const identity = identityOf(record);
    const readable = identity
      .map((word) =>
        word
          .slice(0, 80)
          .toWellFormed()
          .replace(/[\s\p{Cc}]+/gu, '-'),
      )
      .join('-');
    return idsByIdentity.get(identity.join('\0')) ?? freeId(readable, merge.takenIds);
  };

  for (const [index, record] of given.entries()) {
    const path = `${slot.path}[${index}]`;
    if (!isObject(record)) {
      merge.problems.add(path, 'must be an object');
      continue;
    }
    const id = idOf(record, `${path}.id`);
    const home = records.has(id) ? records : added;
    const stored = home.get(id);
    if (!stored && merge.takenIds.has(id)) {
      merge.problems.add(`${path}.id`, `${quote(id)} is the id of a record in another list; choose another`);
    }
    const fields = mergeComplete(
      schema,
      { path, key: slot.key, given: { ...record, id }, stored, shown: shown.get(id) },
      merge,
    );
    if (fields === stored) continue;
    home.set(id, stored ? fields : { ...fields, origin: merge.origin });
    if (joinsNodes) idsByIdentity.set(identityOf(fields).join('\0'), id);
    merge.written.set(id, path);
  }
  return NEWEST_FIRST.has(slot.key)
    ? [...added.values(), ...records.values()]
    : [...records.values(), ...added.values()];
}
