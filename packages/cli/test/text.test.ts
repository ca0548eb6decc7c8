import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MarkdownStream } from '../src/chat/markdown.js';
import { formatChange } from '../src/format/diff.js';
import { formatOutput } from '../src/format/item.js';
import { bold, paint } from '../src/terminal/style.js';
import { printableJson } from '../src/terminal/text.js';

const seeded = { seed: 7, numRuns: 300 };
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/;
const hostile = fc.string({
  unit: fc.constantFrom(
    '\x1b',
    '[',
    ']',
    '2J',
    '8m',
    '\x07',
    '\r',
    '\n',
    '\x9b',
    '\u202e',
    '\ufdd0',
    '\ufdef',
    'a',
    '😀',
  ),
});

test('whatever the text, painting leaves no control but our own styles', () => {
  const check = (text) => {
    expect(paint(bold(text), false)).not.toMatch(CONTROL);
    expect(paint(bold(text), true).replace(/\x1b\[(1|22)m/g, '')).not.toMatch(CONTROL);
  };
  fc.assert(fc.property(hostile, check), seeded);
});

test('printed JSON has no control, and reads back the same', () => {
  const check = (text) => {
    expect(printableJson({ text })).not.toMatch(CONTROL);
    expect(JSON.parse(printableJson({ text }))).toEqual({ text });
  };
  fc.assert(fc.property(hostile, check), seeded);
});

test('a streamed message comes out the same, wherever its deltas were cut', () => {
  const block = fc.constantFrom(
    'Some **words**.',
    '# Title',
    '- a\n\n  more of a\n- b',
    '```js\nx\n\ny\n```',
    '````\n```\n\nz\n````',
  );
  const check = (blocks, size) => {
    const text = blocks.join('\n\n');
    const stream = new MarkdownStream();
    const rows = [];
    for (let at = 0; at < text.length; at += size) {
      stream.append(text.slice(at, at + size));
      rows.push(...stream.takeSettled(40));
    }
    expect([...rows, ...stream.finish(text, 40)]).toEqual(new MarkdownStream().finish(text, 40));
  };
  fc.assert(fc.property(fc.array(block, { maxLength: 5 }), fc.integer({ min: 1, max: 9 }), check), seeded);
});

test('a diff is numbered by the old file for a removal, and by the new one otherwise', () => {
  const diff = '@@ -4,2 +4,3 @@\n keep\r\n--- old\r\n+new\r\n+more\r\n@@ -20 +21 @@\n-a\n+b\n';
  const change = { path: '/w/a.sql', kind: { type: 'update', move_path: '/elsewhere/b.sql' }, diff };
  expect(paint(formatChange(change, '/w'), false).split('\n')).toEqual([
    'Edit a.sql → /elsewhere/b.sql +3 -2',
    '   4   keep',
    '   5 - -- old',
    '   5 + new',
    '   6 + more',
    '     ⋮',
    '  20 - a',
    '  21 + b',
  ]);
});

test("a command's output loses its colours, and keeps the last state of a redrawn line", () => {
  expect(paint(formatOutput('\x1b[32m10%\r100%\x1b[0m\r\ndone\r\n', 'full'), false)).toBe('  │ 100%\n  │ done');
});
