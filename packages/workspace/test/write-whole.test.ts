import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder, readText } from '@epiphany/test-kit';
import { expect, test } from 'vitest';
import { writeWhole } from '../src/index.js';

const modeOf = (path: string) => statSync(path).mode & 0o777;

test("a file of ours is private, and one of the user's keeps its link and its mode", () => {
  const root = makeFolder({ 'real.json': 'old', 'plain.json': '' });
  writeWhole(join(root, 'own/file'), 'ours');
  expect([modeOf(join(root, 'own')), modeOf(join(root, 'own/file'))]).toEqual([0o700, 0o600]);

  chmodSync(join(root, 'real.json'), 0o640);
  symlinkSync('real.json', join(root, 'link.json'));
  writeWhole(join(root, 'link.json'), 'new', { shared: true });
  expect(lstatSync(join(root, 'link.json')).isSymbolicLink()).toBe(true);
  expect([readText(root, 'real.json'), modeOf(join(root, 'real.json'))]).toEqual(['new', 0o640]);

  writeWhole(join(root, 'fresh.json'), '', { shared: true });
  expect(modeOf(join(root, 'fresh.json'))).toBe(modeOf(join(root, 'plain.json')));
});

test('an exclusive write replaces nothing, and leaves no draft', () => {
  const root = makeFolder({});
  writeWhole(join(root, 'file'), 'first', { exclusive: true });
  expect(() => writeWhole(join(root, 'file'), 'second', { exclusive: true })).toThrow('EEXIST');
  expect([readdirSync(root), readText(root, 'file')]).toEqual([['file'], 'first']);
});
