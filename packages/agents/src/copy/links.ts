import { join } from 'node:path';
import type { Workspace } from '@epiphany/thread-state';
import { type FileVersion, LINK_MODE, tryLstat } from '@epiphany/workspace';

/** A link that had to be spelled differently in the copy, with the ids of both spellings. */
export interface Respelled {
  path: string;
  copy: string;
  original: string;
}

export async function respelledLinks(
  files: [path: string, { version: FileVersion }][],
  { snapshots }: Workspace,
): Promise<Respelled[]> {
  const links = files.filter(([, { version }]) => version.mode === LINK_MODE);
  const originals = await snapshots.keep(links.map(([path]) => path));
  return links.flatMap(([path, { version }]) => {
    const original = originals.get(path);
    return original?.mode === LINK_MODE && original.oid !== version.oid
      ? { path, copy: version.oid, original: original.oid }
      : [];
  });
}

/** A file of the copy at `top` as the workspace would have it: such a link has the user's spelling, even after a move. */
export function asSpelled(top: string, links: readonly Respelled[], path: string, version: FileVersion): FileVersion {
  if (version.mode !== LINK_MODE) return version;
  const alike = links.filter(({ copy }) => copy === version.oid);
  const link = alike.find((each) => each.path === path) ?? alike.find((each) => !tryLstat(join(top, each.path)));
  return link ? { ...version, oid: link.original } : version;
}
