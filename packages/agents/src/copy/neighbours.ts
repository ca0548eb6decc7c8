import { readFileSync, symlinkSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { attempt, relativeInside, tryLstat } from '@epiphany/workspace';
import type { Sides } from './files.js';

const MANIFEST =
  /(^|\/)(package\.json|tsconfig[^/]*\.json|pnpm-workspace\.yaml|Cargo\.toml|go\.(mod|work)|pyproject\.toml|requirements[^/]*\.txt|Gemfile|composer\.json|pubspec\.yaml|Makefile|CMakeLists\.txt|settings\.gradle(\.kts)?|[^/]+\.[cf]sproj)$/;

/**
 * Puts links beside the copy to the folders beside the worktree that its manifests name, as in `path = "../common"`.
 * Returns their names, which are none of those `taken`.
 */
export function linkNeighbours({ from, to }: Sides, files: readonly string[], taken: readonly string[]): string[] {
  const named = files.flatMap((path) => {
    const text = MANIFEST.test(path) ? attempt(() => readFileSync(join(to, path), 'utf8')) : undefined;
    return (text?.match(/(\.\.\/)+[\p{L}\p{N}_.@+-]+/gu) ?? []).flatMap(
      (way) => relativeInside(dirname(from), resolve(from, dirname(path), way))?.split('/')[0] || [],
    );
  });
  const names = [...new Set(named)].filter(
    (name) => name !== basename(from) && !taken.includes(name) && tryLstat(join(dirname(from), name)),
  );
  for (const name of names) symlinkSync(join(dirname(from), name), join(dirname(to), name));
  return names;
}
