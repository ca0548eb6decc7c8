import { join } from 'node:path';
import { fdir } from 'fdir';
import { type Repository, readSetting } from '../listing/git.js';
import { tryLstat } from '../stamp.js';
import { askQuietly } from './ask.js';

/** By full name, what each branch and tag points to. Git is asked only if they are not in plain files. */
export async function refsOf(repository: Repository): Promise<Map<string, string>> {
  const { commonDir } = repository;
  // Loose ones first: one that is being packed is then in one list at least.
  const loose = ['refs/heads', 'refs/tags'].flatMap((kind) =>
    new fdir()
      .withRelativePaths()
      .crawl(join(commonDir, kind))
      .sync()
      .filter((name) => !name.endsWith('.lock'))
      .map((name) => `${readSetting(join(commonDir, kind, name))?.trim()} ${kind}/${name}`),
  );
  const packed = tryLstat(join(commonDir, 'reftable'))
    ? await askQuietly(repository, ['for-each-ref', '--format=%(objectname) %(refname)', 'refs/heads', 'refs/tags'])
    : readSetting(join(commonDir, 'packed-refs'));
  const lines = [packed, ...loose].join('\n').matchAll(/^([\da-f]+) (refs\/(?:heads|tags)\/.+)$/gm);
  return new Map([...lines].map(([, oid = '', ref = '']) => [ref, oid]));
}
