import { hash } from 'node:crypto';
import { resolve } from 'node:path';
import { EpiphanyError, messageOf, type RewindReport } from '@epiphany/protocol';
import type { SetAside } from '@epiphany/workspace';
import type { Workspace } from '../workspace/workspace.js';
import { NO_FILES } from './plan-files.js';
import { reportOf } from './report.js';

// The versions of files that undo has replaced or removed, as clients get them.

const idOf = ({ path, version }: SetAside): string =>
  hash('sha256', `${version.oid} ${version.mode} ${path}`).slice(0, 12);

export async function listSetAside({
  snapshots,
  top,
}: Workspace): Promise<(Omit<SetAside, 'version'> & { id: string; current: boolean })[]> {
  const listed = [];
  for (const file of snapshots.listSetAside()) {
    const { path, bytes, cause, at } = file;
    listed.push({
      id: idOf(file),
      path: resolve(top, path),
      bytes,
      cause,
      at: Math.floor(at / 1000),
      current: await snapshots.isNow(file),
    });
  }
  return listed;
}

export async function bringBack(workspace: Workspace, cwd: string, ids: readonly string[]): Promise<RewindReport> {
  const { snapshots } = workspace;
  const all = new Map(snapshots.listSetAside().map((file) => [idOf(file), file]));
  const files = ids.map((id) => {
    const file = all.get(id);
    if (!file)
      throw new EpiphanyError('notFound', `No version ${JSON.stringify(id)} has been set aside in ${workspace.top}.`);
    return file;
  });
  try {
    const plan = await snapshots.planBringingBack(files);
    await snapshots.restore(plan, { cause: 'restore' });
    return reportOf({ workspace, cwd }, { ...NO_FILES, ...plan });
  } catch (error) {
    throw new EpiphanyError('storageFailed', messageOf(error), { cause: error });
  } finally {
    await workspace.restored(files);
  }
}
