import { cpSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { git, makeFolder, makeRepository, writeFiles } from '@epiphany/test-kit';
import { expect, test } from 'vitest';
import { findProject, Places } from '../src/index.js';
import { settle, useEmptyHome } from './setting.js';

useEmptyHome();

test('a project is a repository, or else a folder with .epiphany, or else the folder', () => {
  const repository = makeRepository({ 'a/.epiphany/map.json': '', 'a/b/c': '' });
  const plain = makeFolder({ 'marked/.epiphany/map.json': '', 'marked/src/a': '', 'bare/src/a': '' });
  expect(findProject(join(repository, 'a/b')).root).toBe(repository);
  expect(findProject(join(plain, 'marked/src')).root).toBe(join(plain, 'marked'));
  expect(findProject(join(plain, 'bare/src')).root).toBe(join(plain, 'bare/src'));
});

test('a folder that its repository ignores stands alone', () => {
  const repository = makeRepository({ '.gitignore': 'scratch/\n', '.epiphany/map.json': '', 'scratch/try/a': '' });
  expect(findProject(join(repository, 'scratch/try')).root).toBe(join(repository, 'scratch/try'));
});

test('the home folder is never the project of what lies below it', () => {
  const home = process.env.HOME;
  writeFiles(home, { '.epiphany/config.toml': '', 'notes/a': '' });
  git(home, 'init', '-q');
  expect(findProject(join(home, 'notes')).root).toBe(join(home, 'notes'));
});

test('worktrees share an id, and a clone does not', () => {
  const [repository, others, places] = [makeRepository({ a: '' }), makeFolder(), new Places(makeFolder())];
  git(repository, 'worktree', 'add', '-q', join(others, 'linked'));
  git(others, 'clone', '-q', repository, 'clone');
  const idAt = (folder) => places.projectId(findProject(folder));
  expect(idAt(join(others, 'linked'))).toBe(idAt(repository));
  expect(idAt(join(others, 'clone'))).not.toBe(idAt(repository));
});

test.each([
  ['a rename', renameSync],
  ['a move to another disk', (from, to) => (cpSync(from, to, { recursive: true }), rmSync(from, { recursive: true }))],
])('the id survives %s, and old paths are followed', (_, move) => {
  const [from, to, places] = [makeRepository({ 'src/a': '' }), join(makeFolder(), 'new'), new Places(makeFolder())];
  const id = places.idOf(from);
  move(from, to);
  expect(places.idOf(to)).toBe(id);
  expect(places.follow(join(from, 'src'), Date.now())).toBe(join(to, 'src'));
});

test('a path is followed for those who used it before a new folder took its place', async () => {
  const [from, to, places] = [makeRepository({ a: '' }), join(makeFolder(), 'new'), new Places(makeFolder())];
  const id = places.idOf(from);
  const then = Date.now();
  await settle();
  renameSync(from, to);
  mkdirSync(from);
  expect([places.idOf(from) === id, places.idOf(to) === id]).toEqual([false, true]);
  expect([places.follow(from, then), places.follow(from, Date.now() + 1)]).toEqual([to, from]);
});
