import { join } from 'node:path';
import type { AppServerClient } from '@epiphany/app-server-protocol';
import { MAP_PATH } from '@epiphany/code-intel';
import { type CodeRef, EpiphanyError, type EpiphanyThreadState, isOutOfDate } from '@epiphany/protocol';
import { tryStat } from '@epiphany/workspace';

/** The folder's map as a state, with its refs resolved against the code as it is now, and where its paths start. */
export async function requireMap(client: AppServerClient): Promise<{ cwd: string; map: EpiphanyThreadState }> {
  const { cwd, map, mapError } = await client.request('workspace/epiphany/read', {});
  if (mapError) throw new EpiphanyError('invalidMap', mapError);
  if (!map) throw new EpiphanyError('notFound', `${cwd} has no ${MAP_PATH}. \`epiphany init\` drafts one.`);
  return { cwd, map };
}

/** Whether a ref was written by hand, so that an edit of its code cannot be told. A folder need only be there. */
export const lacksAnchor = (root: string, ref: CodeRef): boolean =>
  !isOutOfDate(ref) && ref.fingerprint === undefined && !tryStat(join(root, ref.path))?.isDirectory();
