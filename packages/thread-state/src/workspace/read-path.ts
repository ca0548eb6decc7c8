import { readFile, stat } from 'node:fs/promises';
import { posix } from 'node:path';
import { EpiphanyError } from '@epiphany/protocol';
import { resolveInside } from '@epiphany/workspace';
import type { Workspace } from './workspace.js';

const MAX_MEGABYTES = 8;

/** A file's whole text or a folder's files, for a client. Only of what the workspace lists and may quote. */
export async function readPath(workspace: Workspace, named: string): Promise<{ text: string } | { files: string[] }> {
  const path = posix.normalize(named).replace(/(?<=.)\/$/, '');
  const file = resolveInside(workspace.root, path);
  if (!file) throw new EpiphanyError('invalidParams', `path: ${named} is outside the workspace.`);
  const [listed, isQuotable] = [await workspace.listedFiles(), workspace.quotable()];
  if (!listed.includes(path) || !isQuotable(path)) {
    const files = listed.filter((other) => (path === '.' || other.startsWith(`${path}/`)) && isQuotable(other));
    if (files.length > 0) return { files };
    throw new EpiphanyError(
      'notFound',
      `${named} is not among the workspace's files: it is gone, ignored by git, or may hold secrets.`,
    );
  }
  const stats = await stat(file);
  if (stats.size > MAX_MEGABYTES * 2 ** 20)
    throw new EpiphanyError('limitExceeded', `${named} is over ${MAX_MEGABYTES} MB. Open it in an editor.`);
  const bytes = stats.isFile() ? await readFile(file) : undefined;
  if (!bytes || bytes.includes(0)) throw new EpiphanyError('invalidParams', `${named} is not a text file.`);
  return { text: workspace.masks.refresh().mask(new TextDecoder().decode(bytes)) };
}
