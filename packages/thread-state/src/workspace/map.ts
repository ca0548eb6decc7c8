import {
  createMap,
  draftMap,
  type MapConflict,
  mapOf,
  type MapExtras,
  mergeMaps,
  projectCommands,
  readMap,
  readMapExtras,
  type WorkspaceMap,
  writeMap,
} from '@epiphany/code-intel';
import { anchoredRecords, EpiphanyError, type EpiphanyThreadState, type RolloutRecord } from '@epiphany/protocol';
import { replay, surviving, type ThreadLog, withLock } from '@epiphany/rollout';
import { applyDelta, stateFromMap } from '@epiphany/state';
import { requireState } from '../state/require-state.js';
import { notesAsState, refAt } from './note-refs.js';
import type { Workspace } from './workspace.js';

// The workspace's `.epiphany/map.json`, as a state.

const LOCK_TIMEOUT_MS = 10_000;

export const asState = (map: WorkspaceMap): EpiphanyThreadState => ({ revision: 0, ...map });

/** The state that a new thread starts from. A ref that was written by hand gets its fingerprint here. */
export async function startingState(workspace: Workspace): Promise<EpiphanyThreadState | undefined> {
  const map = await readMap(workspace.root);
  return map && workspace.anchors.anchor(undefined, stateFromMap(map), []);
}

/** The map with each ref's freshness, or null if there is none. A ref with no `fingerprint` is only known to be there. */
export async function showMap({ root, anchors }: Workspace): Promise<EpiphanyThreadState | null> {
  const map = await readMap(root);
  if (!map) return null;
  const state = stateFromMap(map);
  // What would keep a thread from starting is the map's fault too.
  await anchors.anchor(undefined, state, []);
  return anchors.resolve(state);
}

const hasNoNodes = ({ graphs }: WorkspaceMap): boolean =>
  !graphs?.architecture?.nodes?.length && !graphs?.dataflow?.nodes?.length;

/** Drafts a first map and writes it. It fills in one that has no nodes, and leaves any other as it is. */
export async function initMap(workspace: Workspace): Promise<EpiphanyThreadState> {
  const { root, anchors } = workspace;
  const drafted = await draftMap(root, anchors);
  const present = await readMap(root).catch(() => undefined);
  const isEmpty = present !== undefined && hasNoNodes(present);
  const map = isEmpty ? { ...drafted, ...present, graphs: drafted.graphs } : drafted;
  await (isEmpty ? writeMap : createMap)(root, map, { commands: projectCommands(root) });
  return anchors.resolve(stateFromMap(map));
}

/** Reads, changes and writes the map with no other process in between. */
function editing<T>(workspace: Workspace, edit: (map: WorkspaceMap | undefined) => Promise<T>): Promise<T> {
  const refusal = 'Another Epiphany process is writing the map. Try again.';
  const lock = { name: `map-${workspace.key}`, timeoutMs: LOCK_TIMEOUT_MS, refusal };
  return withLock(workspace.home, lock, async () => edit(await readMap(workspace.root)));
}

/** Changes the map's file, or makes one. */
export function editMap(
  workspace: Workspace,
  edit: (map: WorkspaceMap, extras: MapExtras) => { map: WorkspaceMap; extras?: MapExtras },
): Promise<void> {
  return editing(workspace, async (before) => {
    const { map, extras } = edit(before ?? {}, await readMapExtras(workspace.root));
    await writeMap(workspace.root, map, extras);
  });
}

/** The map's notes, where one that was written by hand has got its fingerprint. */
async function anchoredNotes({ anchors, root }: Workspace): Promise<MapExtras['notes']> {
  const { notes } = await readMapExtras(root);
  const anchored = await anchors.anchor(undefined, notesAsState(notes ?? []));
  return notes?.map((note, at) => ({ ...note, ref: refAt(anchored, at) }));
}

/** Accepts the code as it now is, under these records or under all. Returns those that were stale and no longer are. */
export function reanchorMap(
  workspace: Workspace,
  ids?: readonly string[] | null,
): Promise<{ map: EpiphanyThreadState; reanchoredIds: string[] }> {
  const { anchors, root } = workspace;
  const staleIn = async (state: EpiphanyThreadState): Promise<string[]> =>
    anchoredRecords(await anchors.resolve(state))
      .filter(({ code_refs }) => code_refs?.some(({ freshness }) => freshness === 'stale'))
      .map(({ id }) => id);
  return editing(workspace, async (map) => {
    if (!map) throw new EpiphanyError('notFound', `${root} has no map. Draft one with "epiphany init".`);
    const before = asState(map);
    const known = anchoredRecords(before).map(({ id }) => id);
    const unknown = ids?.filter((id) => !known.includes(id)) ?? [];
    if (unknown.length > 0) throw new EpiphanyError('notFound', `The map has no record ${unknown.join(', ')}.`);
    const after = await anchors.anchor(undefined, before, ids?.length ? [...ids] : known);
    const stillStale = new Set(await staleIn(after));
    await writeMap(root, mapOf(after), { notes: await anchoredNotes(workspace) });
    const reanchoredIds = (await staleIn(before)).filter((id) => !stillStale.has(id));
    return { map: await anchors.resolve(stateFromMap(mapOf(after))), reanchoredIds };
  });
}

/** The map as it was when a thread last agreed with the file, if it ever did. */
export function mergeBase(all: readonly RolloutRecord[]): WorkspaceMap | undefined {
  const { records } = surviving(all);
  const synced = records.findLast((record) => record.type === 'map_synced');
  const state = synced && replay(records.slice(0, records.indexOf(synced))).state;
  return state && mapOf(applyDelta(asState(mapOf(state)), synced.payload.to_file ?? []));
}

/**
 * Merges what a thread learned since it last agreed with the map into the file.
 * With any conflict the file is left as it is.
 */
export async function saveMap({
  workspace,
  log,
  state,
}: {
  workspace: Workspace;
  log: ThreadLog;
  state: { syncRules(): Promise<void> };
}): Promise<{ conflicts: MapConflict[]; changed: boolean }> {
  await state.syncRules();
  return editing(workspace, async (theirs) => {
    let outcome = { conflicts: [] as MapConflict[], changed: false };
    await log.transact(async (view) => {
      const { map, conflicts } = mergeMaps(
        theirs && mergeBase(log.rollout.readAll()),
        mapOf(requireState(view)),
        theirs,
      );
      const changed =
        conflicts.length === 0 && (!theirs || JSON.stringify(mapOf(map)) !== JSON.stringify(mapOf(theirs)));
      if (changed) await writeMap(workspace.root, map);
      outcome = { conflicts, changed };
      return conflicts.length === 0 ? [{ type: 'map_synced', payload: {} }] : [];
    });
    return outcome;
  });
}
