import { describe, expect, it } from 'vitest';
import { PatchError } from '../src/index.js';
import { edited } from './patching.js';

describe('a hunk', () => {
  it.each([
    ['replaces a line', 'a\nb\nc\n', '@@| a|-b|+B', 'a\nB\nc\n'],
    ['needs no @@ if it is the first', 'a\n', '-a|+b', 'b\n'],
    ['applies after the hunk before it', 'x\nm\nx\n', '@@|-m|@@|-x|+y', 'x\ny\n'],
    ['applies under its @@ line', 'f:\nx\ng:\nx\n', '@@ g:|-x|+y', 'f:\nx\ng:\ny\n'],
    ['applies under nested @@ lines', 'A\nf\nx\nB\nf\nx\n', '@@ B|@@ f|-x', 'A\nf\nx\nB\nf\n'],
    ['may repeat its @@ line', 'f:\nx\n', '@@ f:| f:|-x', 'f:\n'],
    ['may share its @@ line with the hunk before', 'f:\nx\ny\n', '@@ f:|-x|@@ f:|-y', 'f:\n'],
    ['may name part of a line, if only one has it', 'x\ndef f(a):\nx\n', '@@ def f|-x', 'x\ndef f(a):\n'],
    ['may carry the line numbers of a unified diff', 'a\nb\n', '@@ -7,2 +7,1 @@ f| a|-b', 'a\n'],
    ['that only inserts lands right after its @@ line', 'f:\nx\ng:\n', '@@ f:|+new', 'f:\nnew\nx\ng:\n'],
    ['that only inserts appends under a bare @@', 'a\n', '@@|+b', 'a\nb\n'],
    ['fills an empty file', '', '@@|+a', 'a\n'],
    ['empties a file', 'a\n', '@@|-a', ''],
    ['matches last with End of File', 'x\nx\n', '@@|-x|+y|*** End of File', 'x\ny\n'],
    ['prefers an exact match to an earlier loose one', '  x\nx \nx\n', '@@|-x|+y', '  x\nx \ny\n'],
    ['prefers trailing space to other indentation', '  x\nx \n', '@@|-x|+y', '  x\ny\n'],
    ['keeps context as the file has it', '\ta  \nb\n', '@@| a|-b', '\ta  \n'],
    ['reads typography as ASCII', '“a”\u00a0– it’s\nb\n', `@@| "a" - it's|-b`, '“a”\u00a0– it’s\n'],
    ['matches accents however they are composed', 'e\u0301\nb\n', '@@| é|-b', 'e\u0301\n'],
    ['reads an empty line as context', 'a\n\nb\n', '@@| a||-b', 'a\n\n'],
    ['ignores an empty line that sets hunks apart', 'a\nb\n', '@@|-a||@@|-b|', ''],
    ['can edit a text about patches', '*** Delete File: x\na\n', '@@| *** Delete File: x|-a', '*** Delete File: x\n'],
    ['gives new lines CRLF in a CRLF file', 'a\r\nb\r\n', '@@|-a|+A|+B|@@|+c', 'A\r\nB\r\nb\r\nc\r\n'],
    ['takes the local ending in a mixed file', 'a\nb\r\nc\n', '@@| a|+1|-b|+B| c|+3', 'a\n1\nB\r\nc\n3\n'],
    ['keeps a BOM when line 1 is edited', '\ufeffa\nb\n', '@@|-a|+A', '\ufeffA\nb\n'],
    ['does not double a BOM', '\ufeffa\n', '@@|-\ufeffa|+\ufeffA', '\ufeffA\n'],
    ['adds no final newline', 'a\nb', '@@|-b|+B', 'a\nB'],
    ['appends to a file with no final newline', 'a\r\nb', '@@|+c', 'a\r\nb\r\nc'],
    ['does not split lines at U+2028', 'a\u2028b\n', '@@|-a\u2028b|+c\u2028d', 'c\u2028d\n'],
  ])('%s', async (_, before, lines, after) => {
    expect((await edited(before, ...lines.split('|'))).toString()).toBe(after);
  });

  it('leaves bytes that are not UTF-8 as they were, even in its context', async () => {
    const after = await edited(Buffer.from('# caf\xe9\na\n', 'latin1'), ' # caf\ufffd', '-a', '+b');
    expect(after.toString('latin1')).toBe('# caf\xe9\nb\n');
  });

  it('is refused if it would turn such bytes into U+FFFD', async () => {
    const edit = edited(Buffer.from('# caf\xe9\n', 'latin1'), '-# caf\ufffd', '+# caf\ufffd!');
    await expect(edit).rejects.toThrow('Hunk 1 of file does not apply: line 1 has bytes that are not UTF-8');
  });

  it('is refused for a UTF-16 file', async () => {
    await expect(edited(Buffer.from('\ufeffa\n', 'utf16le'), '@@', '+b')).rejects.toThrow('file is UTF-16');
  });

  it('is refused by name for an empty file, or one whose lines end in CR alone', async () => {
    await expect(edited('', '-a')).rejects.toThrow('the file is empty');
    await expect(edited('a\rb\r', '-a')).rejects.toThrow('CR alone');
  });

  it('is one of thousands that apply to a long file', async () => {
    const lines = Array.from({ length: 60_000 }, (_, index) => (index % 2 ? '}' : `  line ${index}`));
    const hunks = lines.flatMap((line, index) => (index % 10 ? [] : ['@@', `-${line.trim()}`, '+new', ' }']));
    const after = await edited(lines.join('\n'), ...hunks);
    expect(after.toString()).toBe(lines.map((line, index) => (index % 10 ? line : '  new')).join('\n'));
  });
});

describe('a hunk that does not apply', () => {
  it.each([
    ['-one| 2', 'the nearest match starts at line 1, but line 2 is "two" where the hunk has "2"'],
    ['-three| four', 'but the file ends where the hunk has "four"'],
    ['-zero', 'its lines, from "zero" on, are not in the file'],
    [' one|-2|+two', 'line 1 onwards already reads as the hunk would leave it'],
    ['@@|-three|@@|-one', 'Hunk 2 of file does not apply: it belongs at line 1, before the end of the hunk above'],
    ['@@|-three|@@ one|+new', "Put hunks in the file's order"],
    ['@@ nowhere|-one', 'the line after "@@", "nowhere", was not found'],
    ['@@ three|-one', 'its lines are at line 1, above its "@@" line'],
    ['-one|*** End of File', 'Drop "*** End of File"'],
    ['@@ -1,0 +2 @@|+new', 'line numbers do not place a hunk'],
  ])('says how to mend %s', async (lines, message) => {
    const error = await edited('one\ntwo\nthree\n', ...lines.split('|')).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(PatchError);
    expect(error.message).toContain(message);
  });

  it('is given up on if it nearly matches everywhere', async () => {
    const context = [...Array(2000).fill([' a', ' b']).flat(), '-b'];
    await expect(edited('a\nb\n'.repeat(20_000), ...context)).rejects.toThrow('too repetitive');
  });
});

describe('a match that forgives indentation', () => {
  it.each([
    ['a tab for spaces', 'all:\n\tcc a\n', '@@| all:|-    cc a|+    cc b|+    cc c', 'all:\n\tcc b\n\tcc c\n'],
    [
      'deeper levels',
      'if a:\n\tif b:\n\t\tx\n',
      '@@|   if b:|     x|+      y|+z',
      'if a:\n\tif b:\n\t\tx\n\t\t\ty\nz\n',
    ],
    [
      'a block that was written at the margin',
      '    a\n      b\n',
      '@@| a|   b|+  c|+|+d',
      '    a\n      b\n      c\n\n    d\n',
    ],
  ])("gives added lines the file's: %s", async (_, before, hunk, after) => {
    expect(String(await edited(before, ...hunk.split('|')))).toBe(after);
  });

  it.each([
    ['a level that nothing settles', '\ta\n', '@@|     a|+      b'],
    ['two levels that the hunk writes alike', 'a\n  b\n', '@@| a| b|+c'],
    ['a slip of one space', '    a\n', '@@|    a|+        b'],
  ])('is refused for %s', async (_, before, hunk) => {
    await expect(edited(before, ...hunk.split('|'))).rejects.toThrow("the file's own tabs and spaces");
  });
});

it('a file in ISO-2022-JP refuses other text, though its bytes are ASCII, and colour codes do not', async () => {
  await expect(edited('a=\x1b$BEl5~\x1b(B\n', '@@', '+title=東京')).rejects.toThrow('ISO-2022');
  expect(String(await edited('\x1b[1ma\x1b(B\x1b[m\n', '@@', '+東京'))).toContain('東京');
});

it('a file in another encoding takes ASCII, and refuses other text by its name', async () => {
  const shiftJis = Buffer.from([...Buffer.from('a='), 0x93, 0x8c, 0x0a]);
  await expect(edited(shiftJis, '@@', '+title=東京')).rejects.toThrow(
    /of file does not apply: line 1 has bytes that are not UTF-8/,
  );
  expect(await edited(shiftJis, '@@', '+b=1')).toEqual(Buffer.concat([shiftJis, Buffer.from('b=1\n')]));
});
