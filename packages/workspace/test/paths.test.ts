import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from '@epiphany/test-kit';
import { expect, test } from 'vitest';
import { resolveInside } from '../src/index.js';

function makeRoot() {
  const top = makeFolder({ 'root/src/a': '', 'root-2/deep/b': '' });
  const links = {
    alias: 'root',
    'root/in': 'src',
    'root/out': '../root-2/deep',
    'root/dangling': '../nowhere/new',
    'root/roundabout': 'out/../new',
    'root/loop': 'loop',
  };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(top, path));
  return { top, root: join(top, 'root') };
}

test.each(['src/a', 'new/deep/file', '..dots', 'src/../b', 'in/a', 'in/new', 'src/a/under-a-file', '.'])(
  '%s is inside',
  (path) => {
    const { root } = makeRoot();
    expect(resolveInside(root, path)).toBe(join(root, path));
    expect(resolveInside(root, join(root, path))).toBe(join(root, path));
  },
);

test.each([
  '..',
  '../root-2/deep/b',
  '/',
  'out',
  'out/new/file',
  'dangling',
  'dangling/x',
  'roundabout',
  'loop',
  'a\0',
])('%j is not inside', (path) => expect(resolveInside(makeRoot().root, path)).toBeUndefined());

test('a root that is reached by a link accepts both spellings', () => {
  const { top, root } = makeRoot();
  const alias = join(top, 'alias');
  expect(resolveInside(alias, 'src/a')).toBe(join(alias, 'src/a'));
  expect(resolveInside(alias, join(root, 'src/a'))).toBe(join(alias, 'src/a'));
});
