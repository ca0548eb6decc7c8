import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from '@epiphany/test-kit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyPlan, numberedLines, planEdit, planPatch, planWrite, readTextFile, versionOf } from '../src/index.js';
import { replaceText } from '../src/replace.js';
import { patch } from './patching.js';

const replaced = (content, oldText, newText, all = false) =>
  replaceText(Buffer.from(content), { path: 'a', oldText, newText, all }).toString();

test.each([
  ['\ufeffa\r\nb\r\nc', 'a\nb', 'a\nx\nb', '\ufeffa\r\nx\r\nb\r\nc'],
  ['\ufeffa\n', '\ufeffa', '\ufeffb', '\ufeffb\n'],
  ['a\r\nb\nc\r\nd\r\n', 'a\nb\nc', 'b\nx\nc', 'b\nx\r\nc\r\nd\r\n'],
  ['a\nb\n', 'a\r\n', 'é\r\n', 'é\nb\n'],
  ['a\r\nb', '\nb', '', 'a'],
  ['price', 'price', "$& $' $1", "$& $' $1"],
])('in %j, %j becomes %j with the same BOM and line endings', (content, oldText, newText, expected) => {
  expect(replaced(content, oldText, newText)).toBe(expected);
});

test('a CRLF file with a BOM is edited as the clean one is', () => {
  const words = (minLength) => fc.string({ unit: fc.constantFrom('a', 'é', '\n'), minLength, maxLength: 3 });
  const saved = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  fc.assert(
    fc.property(words(0), words(1), words(0), words(0), (head, from, tail, to) => {
      const text = `${head}${from}${tail}\n`;
      fc.pre(from !== to);
      expect(replaced(saved(text), from, to, true)).toBe(saved(text.replaceAll(from, to)));
    }),
    { seed: 1 },
  );
});

test.each([
  ['x\ny\nx\n', 'x', /lines 1, 3\. .*replace_all/],
  ['aaa', 'aa', /more than once/],
  ['\tone\n\ttwo\n', '  one\n  two', /like line 1, "\\tone"/],
  ['cafe\u0301\n', 'caf\u00e9', /another Unicode form/],
  ['one\n', '1\tone', /line numbers/],
  ['one\n', '', /write_file/],
  ['one\n', 'new', /same/],
  ['a\0b', 'a', /binary/],
  [Buffer.from('\ufeffa', 'utf16le'), 'a', /UTF-16/],
])('an edit of %j at %j is refused with what to do', (content, oldText, advice) => {
  expect(() => replaced(content, oldText, 'new')).toThrow(advice);
});

test('bytes that are not UTF-8 survive an edit, and stop a write that would garble them', async () => {
  const content = Buffer.from('caf\xe9\nold\n', 'latin1');
  const cwd = makeFolder({ a: content });
  const { text, version } = await readTextFile(join(cwd, 'a'));
  expect(() => planWrite({ path: 'a', text, readVersion: version }, cwd)).toThrow('not UTF-8');
  await applyPlan(planEdit({ path: 'a', oldText: 'old', newText: 'new' }, cwd));
  expect(readFileSync(join(cwd, 'a'), 'latin1')).toBe('caf\xe9\nnew\n');
});

test('a write keeps the BOM and line endings, and needs the version that is there', async () => {
  const content = Buffer.from('\ufeffa\r\nb\r\n');
  const cwd = makeFolder({ a: content });
  const write = (readVersion?) => planWrite({ path: 'a', text: 'b\nc\n', readVersion }, cwd);
  expect(() => write()).toThrow('have not read it');
  expect(() => write('other')).toThrow('has changed since');
  await applyPlan(write(versionOf(content)));
  expect(readFileSync(join(cwd, 'a'), 'utf8')).toBe('\ufeffb\r\nc\r\n');
});

test('a read stops at a whole line, and says where to go on', () => {
  const text = 'one\r\ntwo\r\nthree\r\n';
  expect(numberedLines(text, { maxLength: 100 }).text).toBe('1\tone\n2\ttwo\n3\tthree');
  const second = '2\ttwo\n(The file has 3 lines. Go on with offset 3.)';
  expect(numberedLines(text, { offset: 2, limit: 1, maxLength: 100 }).text).toBe(second);
  expect(numberedLines(text, { offset: 2, maxLength: 8 })).toEqual({ text: second, first: 2, last: 2, total: 3 });
  expect(numberedLines(text, { offset: 3, maxLength: 4 })).toMatchObject({ first: 3, last: 2 });
  expect(() => numberedLines(text, { offset: 4, maxLength: 8 })).toThrow('ends at line 3');
});

test.each([
  ['~/notes.txt', /only a shell expands ~/],
  ['new/', /is a folder/],
])('no tool makes a file of the name %s', async (path, cause) => {
  const root = makeFolder({ a: 'x\n' });
  expect(() => planWrite({ path, text: 'x' }, root)).toThrow(cause);
  expect(() => planEdit({ path, oldText: '', newText: 'x' }, root)).toThrow(cause);
  await expect(planPatch(patch(`*** Add File: ${path}`, '+x'), root)).rejects.toThrow(cause);
  await expect(planPatch(patch('*** Update File: a', `*** Move to: ${path}`, '@@', '-x', '+y'), root)).rejects.toThrow(
    cause,
  );
  expect(planWrite({ path: './~/x', text: 'x' }, root).paths).toEqual([join(root, '~', 'x')]);
});
