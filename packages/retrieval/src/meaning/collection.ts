import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, lineageOf, writeWhole } from '@epiphany/workspace';
import { cacheFolderOf } from '../indexing/index-cache.js';
import type { EmbeddingOptions } from './options.js';

/** Given the collections that there are, the one to use: one of them, or a new name. */
export type CollectionPicker = (existing: string[]) => string;

const UNKNOWN = 'x';
const short = (text: string): string => hash('sha256', text).slice(0, 12);

/**
 * A collection is `epiphany-MODEL-FIRST-ORIGIN`. Clones and forks find it by their first commit. A shallow clone has
 * none, and goes by its remote.
 */
export async function collectionPicker(
  root: string,
  cacheDir: string | undefined,
  { model, documentPrefix = '' }: EmbeddingOptions,
): Promise<CollectionPicker> {
  const note = cacheDir && join(cacheFolderOf(cacheDir, root), 'first-commit');
  const known = note && attempt(() => readFileSync(note, 'utf8'));
  const lineage = await lineageOf(root, known);
  const { firstCommit } = lineage;
  if (note && firstCommit && firstCommit !== known) attempt(() => writeWhole(note, firstCommit));

  const start = `epiphany-${model.replace(/\W+/g, '_').slice(-40)}_${short(`${model}\n${documentPrefix}`)}`;
  const [first, origin] = [firstCommit?.slice(0, 12) ?? UNKNOWN, short(lineage.origin)];
  return (existing) => {
    const candidates = existing
      .filter((name) => name.startsWith(`${start}-`))
      .sort()
      .map((name) => ({ name, parts: name.split('-').slice(2) }));
    const found =
      candidates.find(({ parts }) => first !== UNKNOWN && parts[0] === first) ??
      candidates.find(({ parts }) => parts[1] === origin && [first, parts[0]].includes(UNKNOWN));
    return found?.name ?? `${start}-${first}-${origin}`;
  };
}
