import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { makeFolder } from '@epiphany/test-kit';
import { applyPlan, planPatch } from '../src/index.js';

export const patch = (...lines: string[]) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');

export const apply = async (root: string, ...lines: string[]) => applyPlan(await planPatch(patch(...lines), root));

/** The bytes of a file after these lines of an update. */
export async function edited(content: string | Uint8Array, ...lines: string[]) {
  const root = makeFolder({ file: content });
  await apply(root, '*** Update File: file', ...lines);
  return readFileSync(join(root, 'file'));
}

/** Everything in a folder, so that a stray file or folder shows. */
export function tree(root: string, folder = root): Record<string, string> {
  const entries = readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return [[relative(root, path), 'folder'], ...Object.entries(tree(root, path))];
    return [[relative(root, path), entry.isFile() ? readFileSync(path, 'utf8') : 'link']];
  });
  return Object.fromEntries(entries);
}
