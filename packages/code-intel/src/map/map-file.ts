import { readFile, stat } from 'node:fs/promises';
import { EpiphanyError, errnoOf } from '@epiphany/protocol';
import { attempt, isAbsent, resolveInside, tryLstat, writeWhole } from '@epiphany/workspace';
import { formatMap } from './canonical.js';
import { MAP_PATH, parseMap } from './parse-map.js';
import type { MapExtras, WorkspaceMap } from './schema.js';

/** The limit of a state, which a map becomes. */
const MAX_MEGABYTES = 8;
const MAX_BYTES = MAX_MEGABYTES * 1024 * 1024;

const refusal = (problem: string): EpiphanyError => new EpiphanyError('invalidMap', `${MAP_PATH} ${problem}`);

function locate(root: string): string {
  const file = resolveInside(root, MAP_PATH);
  if (file === undefined) throw refusal('is a link that leads out of the workspace. Replace it with a file.');
  return file;
}

async function readText(file: string): Promise<string | undefined> {
  try {
    const stats = await stat(file);
    if (!stats.isFile()) throw refusal('is not a regular file. Move it away.');
    if (stats.size > MAX_BYTES) throw refusal(`is over ${MAX_MEGABYTES} MB. Remove records from it.`);
    return new TextDecoder('utf-8', { fatal: true }).decode(await readFile(file));
  } catch (error) {
    if (error instanceof EpiphanyError) throw error;
    if (isAbsent(error)) return undefined;
    const code = errnoOf(error);
    throw refusal(
      code?.startsWith('ERR_ENCODING') ? 'is not UTF-8 text. Save it as UTF-8.' : `cannot be read (${code}).`,
    );
  }
}

type Parsed = Awaited<ReturnType<typeof parseMap>>;

/** The same text gives the same objects, so what is worked out about its refs is kept too. `paths` are those it names. */
let last: { root: string; text: string; paths: string[]; parsed: Parsed } | undefined;

async function parse(root: string, text: string): Promise<Parsed> {
  const inside = new Map<string, boolean>();
  const isInside = (path: string): boolean => {
    if (!inside.has(path)) inside.set(path, resolveInside(root, path) !== undefined);
    return inside.get(path) === true;
  };
  if (last?.root === root && last.text === text && last.paths.every(isInside)) return last.parsed;
  inside.clear();
  const parsed = await parseMap(text, isInside);
  last = { root, text, paths: [...inside.keys()], parsed };
  return parsed;
}

/** The workspace's map, whole and checked, or undefined if it has none. Reading it runs nothing. */
export async function readMap(root: string): Promise<WorkspaceMap | undefined> {
  const text = await readText(locate(root));
  return text === undefined ? undefined : (await parse(root, text)).map;
}

/** The map's commands and notes. */
export async function readMapExtras(root: string): Promise<MapExtras> {
  const text = await readText(locate(root));
  return text === undefined ? {} : (await parse(root, text)).extras;
}

/** The map's notes. One that has none is not checked, which is most of the work. */
export async function readMapNotes(root: string): Promise<NonNullable<MapExtras['notes']>> {
  const text = await readText(locate(root));
  const hasNotes = text !== undefined && attempt(() => JSON.parse(text).notes.length > 0);
  return (hasNotes && (await parse(root, text)).extras.notes) || [];
}

async function store(root: string, text: string, { exclusive }: { exclusive: boolean }): Promise<void> {
  if (Buffer.byteLength(text) > MAX_BYTES) throw refusal(`would be over ${MAX_MEGABYTES} MB, so it was not written.`);
  // Never write what could not be read back.
  await parse(root, text);
  const file = locate(root);
  try {
    writeWhole(file, text, { shared: true, durable: true, exclusive });
  } catch (error) {
    if (exclusive && errnoOf(error) === 'EEXIST' && tryLstat(file))
      throw refusal('already exists, and was left as it is. Delete it first to draft a new one.');
    throw new EpiphanyError('storageFailed', `${MAP_PATH} could not be written (${errnoOf(error)}).`, { cause: error });
  }
}

/** Writes a first map. It never replaces one, even one that is damaged. */
export const createMap = (root: string, map: WorkspaceMap, extras?: MapExtras): Promise<void> =>
  store(root, formatMap(map, extras), { exclusive: true });

/** Replaces the map in one step, keeping its line endings, and the extras that are not given. */
export async function writeMap(root: string, map: WorkspaceMap, extras?: MapExtras): Promise<void> {
  const current = await readText(locate(root));
  const text = formatMap(map, { ...(current !== undefined && (await parse(root, current)).extras), ...extras });
  await store(root, current?.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text, { exclusive: false });
}
