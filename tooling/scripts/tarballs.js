import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { env, readJson, root } from './checkout.js';

export const folderOf = (name) => join(root, 'packages', name);
export const manifestOf = (name) => readJson(folderOf(name), 'package.json');
export const tarballIn = (folder, name) => join(folder, `epiphany-${name}-${manifestOf(name).version}.tgz`);

/** The package and the siblings that it needs. They are installed from tarballs, never from a registry by name. */
export function closure(name) {
  const declared = Object.keys(manifestOf(name).dependencies ?? {});
  const siblings = declared.filter((id) => id.startsWith('@epiphany/')).map((id) => id.slice('@epiphany/'.length));
  return [...new Set([name, ...siblings.flatMap(closure)])];
}

/** With pnpm, since npm would leave `workspace:` in the manifest. */
export const pack = (name, folder) =>
  promisify(execFile)('pnpm', ['pack', '--pack-destination', folder], { cwd: folderOf(name), env });
