import fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { highlight, languageOf, markMatches } from '../src/code/highlight.js';
import { Markdown } from '../src/code/markdown.js';
import { changeRows, comparisonRows } from '../src/code/rows.js';
import { termsPattern } from '../src/search/query-terms.js';

const brief = (rows) => rows.map(({ kind, line, text }) => `${kind} ${line ?? '-'} ${text}`);

test('highlighting never changes the text', () => {
  const piece = fc.constantFrom('const', ' ', '"', '`', '/*', '*/', '<b>', '&amp;', '${', '}', '日本', '1', '#');
  const lines = fc.array(
    fc.array(piece).map((pieces) => pieces.join('')),
    { minLength: 1 },
  );
  const property = fc.property(lines, fc.constantFrom('ts', 'py', 'html', 'unknown'), (given, language) => {
    expect(highlight(given, language).map((tokens) => tokens.map(({ text }) => text).join(''))).toEqual(given);
  });
  fc.assert(property, { seed: 1 });
});

test('a comment keeps its colour over several lines, whatever the case of the extension', () => {
  expect(highlight(['/* a', 'b */'], languageOf('src/A.TS'))[1]).toEqual([{ text: 'b */', className: 'hljs-comment' }]);
});

test('a minified line is left plain', () => {
  const line = 'var a=1;'.repeat(1000);
  expect(highlight([line], 'js')).toEqual([[{ text: line }]]);
});

test.each([
  ['where is the retryDelay?', 'the retry_delay of retryDelay', ['retry', 'delay', 'retryDelay']],
  ['replayed', 'it can replay', ['replay']],
  ['a.*(b', 'a.*(b c', ['a', 'b']],
  ['повтор', 'Повтор запроса', ['Повтор']],
])('the query %j marks its telling words', (query, text, marked) => {
  const tokens = markMatches([{ text }], termsPattern(query));
  expect(tokens.filter((token) => token.marked).map((token) => token.text)).toEqual(marked);
});

test('a changed anchor is numbered as the file now is, and line endings are no change', () => {
  expect(brief(comparisonRows('a\r\nb\r\nc', 'a\nB\nc\n', 10))).toEqual([
    'same 10 a',
    'removed - b',
    'added 11 B',
    'same 12 c',
  ]);
  expect(comparisonRows('a\r\nb', 'a\nb\n', 1)).toEqual([]);
});

test("a diff's hunks are numbered and set apart, and a removed line of dashes is no header", () => {
  const diff = '--- a/x\n+++ b/x\n@@ -1,2 +1 @@\n a\n--- note\n@@ -9 +8 @@\n-y\n+z\n\\ No newline at end of file\n';
  const rows = changeRows({ path: '/x', kind: { type: 'update', move_path: null }, diff });
  expect(brief(rows)).toEqual(['same 1 a', 'removed - -- note', 'gap - ', 'removed - y', 'added 8 z']);
});

test('in Markdown, HTML stays text, no image loads, and only web addresses are links', () => {
  const text =
    '<img src=x onerror=alert(1)>\n\n![a](https://example.invalid/a.png) [b](javascript:alert(1)) [c](/threads)';
  const html = renderToStaticMarkup(createElement(Markdown, { text }));
  expect(html).toContain('&lt;img src=x onerror=alert(1)&gt;');
  expect(html).not.toContain('<img');
  expect(html.match(/href="[^"]*"/g)).toEqual(['href="https://example.invalid/a.png"']);
});
