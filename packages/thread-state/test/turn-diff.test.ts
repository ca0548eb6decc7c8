import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { unifiedDiff } from '@epiphany/apply-patch';
import { git, makeRepository, readText, writeFiles } from '@epiphany/test-kit';
import { expect, test } from 'vitest';
import { TurnDiff } from '../src/events/turn-diff.js';

/** Each edit changes the files, and returns the turn's diff so far, if that is due. */
function startTurn(files, mask = (text) => text) {
  const root = makeRepository(files);
  const turnDiff = new TurnDiff();
  const add = (path, kind, diff, written) => {
    writeFiles(root, written);
    turnDiff.add([{ path: join(root, path), kind, diff: mask(diff) }], root, mask);
    return turnDiff.isDue ? turnDiff.take() : undefined;
  };
  return {
    root,
    turnDiff,
    create: (path, text) => add(path, { type: 'add' }, text, { [path]: text }),
    remove: (path) => add(path, { type: 'delete' }, readText(root, path), { [path]: null }),
    edit: (path, text, movedTo) => {
      const hunks = /^@@.*/ms.exec(unifiedDiff(path, readText(root, path), text))?.[0] ?? '';
      const kind = { type: 'update', move_path: movedTo ? join(root, movedTo) : null };
      return add(path, kind, hunks, { [path]: null, [movedTo ?? path]: text });
    },
  };
}

const lines = (...numbers) =>
  Array.from({ length: 30 }, (_, n) => `${numbers.includes(n) ? 'new' : 'old'} ${n}\n`).join('');

test.each([
  ['two edits of one line', { a: 'one\n' }, ({ edit }) => (edit('a', 'two\n'), edit('a', 'three\n'))],
  [
    'two edits far apart',
    { a: lines() },
    ({ edit }) => (edit('a', `top\n${lines(2)}`), edit('a', `top\n${lines(2, 25)}`)),
  ],
  ['edits of two files', { a: '1\n', 'b/c': '1\n' }, ({ edit }) => (edit('a', '2\n'), edit('b/c', '2\n'))],
  ['an added file', {}, ({ create }) => create('a', 'one\n')],
  ['an added file, edited', {}, ({ create, edit }) => (create('a', 'one\n'), edit('a', 'two\n'))],
  ['a deleted file', { a: 'one\n' }, ({ remove }) => remove('a')],
  ['an edited file, deleted', { a: 'one\n' }, ({ edit, remove }) => (edit('a', 'two\n'), remove('a'))],
  ['a deleted file, made anew', { a: 'one\n' }, ({ create, remove }) => (remove('a'), create('a', 'two\n'))],
  ['a move', { a: 'one\n' }, ({ edit }) => edit('a', 'one\n', 'b')],
  ['a move between edits', { a: '1\n' }, ({ edit }) => (edit('a', '2\n'), edit('a', '3\n', 'b'), edit('b', '4\n'))],
  ['CRLF', { a: '1\r\n2\r\n' }, ({ edit }) => (edit('a', 'x\r\n2\r\n'), edit('a', 'x\r\ny\r\n'))],
  ['no final newline', { a: '1\n2' }, ({ edit }) => (edit('a', '1\nx'), edit('a', 'y\nx'))],
  ['a final newline that comes', { a: '1' }, ({ edit }) => (edit('a', '1\n'), edit('a', '1\n2\n'))],
  ['a final newline that goes', { a: '1\n' }, ({ edit }) => (edit('a', '1'), edit('a', '2'))],
])('with %s, git gets back to the start of the turn by the diff', (_, files, work) => {
  const turn = startTurn(files);
  const input = work(turn);
  expect(git(turn.root, 'status', '--porcelain')).not.toBe('');
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  execFileSync('git', ['apply', '--reverse', '--whitespace=nowarn'], { cwd: turn.root, env, input });
  expect(git(turn.root, 'status', '--porcelain')).toBe('');
});

test('edits that cancel out leave no diff', () => {
  const { create, edit, remove } = startTurn({ a: 'one\n' });
  edit('a', 'two\n');
  create('b', 'new\n');
  remove('b');
  expect(edit('a', 'one\n')).toBe('');
});

test('a secret beside an edit is masked', () => {
  const { edit } = startTurn({ a: 'made-up-key\n1\n' }, (text) => text.replaceAll('made-up-key', '[masked]'));
  expect(edit('a', 'made-up-key\n2\n')).toMatch(/\n \[masked\]\n-1\n\+2\n$/);
});

test('what is sent grows no faster than the edits, and what was held back comes last', () => {
  const { create, turnDiff } = startTurn({});
  const text = lines().repeat(5);
  const sent = Array.from({ length: 300 }, (_, n) => create(`file${n}`, text) ?? '');
  expect(sent.slice(0, 8)).not.toContain('');
  expect(sent.join('').length).toBeLessThan(300 * 15_000);
  expect(turnDiff.hasNews).toBe(true);
  expect(turnDiff.take().match(/^diff --git/gm)).toHaveLength(300);
});
