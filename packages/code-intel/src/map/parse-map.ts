import { EpiphanyError, fieldOf, messageOf, repeatedKeyIn } from '@epiphany/protocol';
import type { ValueNode } from '@humanwhocodes/momoa';
import type * as z from 'zod';
import { mapOf } from './canonical.js';
import { FORMAT_VERSION, type MapExtras, mapSchemas, type WorkspaceMap } from './schema.js';
import { complete, faultsOfNotes, findFaults, normalRef, quote, type Fault } from './validate.js';

export const MAP_PATH = '.epiphany/map.json';
const MAX_REPORTED = 10;
/** Records pasted from a state or from `map show --json` bring these along. They belong to a thread, and are ignored. */
const THREAD_KEYS = new Set(['origin', 'freshness']);

const refusal = (line: number, message: string): EpiphanyError =>
  new EpiphanyError('invalidMap', `${MAP_PATH}:${line}: ${message}`);

async function parseSyntax(text: string): Promise<ValueNode> {
  const marker = text.split('\n').findIndex((line) => /^([<=>|])\1{6}(\s|$)/.test(line));
  if (marker >= 0) throw refusal(marker + 1, `line ${marker + 1} is a merge conflict marker. Resolve the conflict.`);
  if (text.trim() === '') throw refusal(1, 'the file is empty. Delete it, and run `epiphany init` for a new one.');
  // JSON.parse gives no line for many errors, and hides a repeated key.
  const { parse } = await import('@humanwhocodes/momoa');
  try {
    return parse(text).body;
  } catch (error) {
    if (!(error instanceof Error && 'line' in error)) throw refusal(1, 'the JSON is nested too deeply to be a map.');
    const above = text.slice(0, Number(Reflect.get(error, 'offset'))).trimEnd();
    if (above.endsWith(',') && /RBrace|RBracket/.test(error.message)) {
      const line = above.split('\n').length;
      throw refusal(line, `not valid JSON at line ${line}. Remove the comma after the last entry.`);
    }
    const line = Number(error.line);
    const cause = error.message
      .replace(/ \(\d+:\d+\)$/, '')
      .replace(/[\p{Cc}\p{Cf}]/gu, '?')
      .slice(0, 120);
    throw refusal(line, `not valid JSON at line ${line}. ${cause}`);
  }
}

const keyOf = ({ name }: { name: { type: 'String'; value: string } | { type: 'Identifier'; name: string } }): string =>
  name.type === 'String' ? name.value : name.name;

/** The line of the deepest value on the path that exists. */
function lineAt(node: ValueNode, [key, ...rest]: PropertyKey[]): number {
  const member = node.type === 'Object' ? node.members.find((each) => keyOf(each) === key) : undefined;
  const child = node.type === 'Array' && typeof key === 'number' ? node.elements[key] : member;
  return child ? lineAt(child.value, rest) : node.loc.start.line;
}

function faultsOf(issue: z.core.$ZodIssue): Fault[] {
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({
      path: [...issue.path, key],
      message: 'is not a key of a map. Check its spelling.',
    }));
  }
  const message = issue.path[0] === 'format_version' ? `must be ${FORMAT_VERSION}.` : `${issue.message}.`;
  return [{ path: issue.path, message }];
}

async function report(text: string, faults: Fault[]): Promise<EpiphanyError> {
  const root = await parseSyntax(text);
  const part = (key: PropertyKey): string =>
    typeof key === 'number' ? `[${key}]` : `.${/^\w{1,60}$/.test(String(key)) ? String(key) : quote(String(key))}`;
  const lines = faults
    .slice(0, MAX_REPORTED)
    .map(
      ({ path, message }) =>
        `${MAP_PATH}:${lineAt(root, path)}: ${path.map(part).join('').slice(1) || 'the map'}: ${message}`,
    );
  if (faults.length > MAX_REPORTED) lines.push(`... and ${faults.length - MAX_REPORTED} more.`);
  return new EpiphanyError('invalidMap', lines.join('\n'));
}

/** The parser that knows lines is slow, so it reads only a text that has a fault. */
async function parseJson(text: string): Promise<unknown> {
  try {
    return JSON.parse(text, (key, value: unknown) => (THREAD_KEYS.has(key) ? undefined : value));
  } catch (error) {
    await parseSyntax(text);
    throw refusal(
      1,
      error instanceof RangeError
        ? 'the JSON is nested too deeply to be a map.'
        : `not valid JSON. ${messageOf(error)}`,
    );
  }
}

/** The whole map, or a refusal that names the line of each fault. */
export async function parseMap(
  text: string,
  isInside: (path: string) => boolean,
): Promise<{ map: WorkspaceMap; extras: MapExtras }> {
  const json = await parseJson(text);
  const repeated = repeatedKeyIn(text);
  if (repeated) throw refusal(repeated.line, `the key ${quote(repeated.key)} is repeated. Keep one.`);
  const version = fieldOf(json, 'format_version');
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    const message = `is ${version}, and this Epiphany reads only ${FORMAT_VERSION}. Upgrade Epiphany.`;
    throw await report(text, [{ path: ['format_version'], message }]);
  }
  const parsed = mapSchemas().file.safeParse(json);
  if (!parsed.success) throw await report(text, parsed.error.issues.flatMap(faultsOf));
  const map = complete(parsed.data);
  const { $schema, commands } = parsed.data;
  const notes = parsed.data.notes?.map((note) => ({ ...note, ref: note.ref && normalRef(note.ref) }));
  const faults = [...findFaults(map, isInside), ...faultsOfNotes(notes, isInside)];
  if (faults.length > 0) throw await report(text, faults);
  return { map: mapOf(map), extras: { $schema, commands, notes } };
}
