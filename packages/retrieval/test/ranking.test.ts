import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from '@epiphany/test-kit';
import { describe, expect, test } from 'vitest';
import { filler, find, openIndex } from './open-index.js';

const shop = {
  'README.md': '# Shop\n\nA cart computes its total with discounts. The cart total includes discounts and tax.\n',
  'src/cart.py': `from .tax import TaxTable

class Cart:
    def compute_total(self, discounts):
        return TaxTable().apply(sum(self.prices) - sum(discounts))
`,
  'src/tax.py': `class TaxTable:
    def apply(self, amount):
        return amount * self.rates[self.region]
`,
  'src/billing/invoice.py': 'from ..tax import TaxTable\n\ntables = [TaxTable(), TaxTable(), TaxTable()]\n',
  'src/billing/threadpool.c': 'int start(void) {\n  return 0;\n}\n',
  'src/ctx.py': 'def push(scope):\n    stack.append(scope)\n',
  'tests/test_cart.py': `def test_cart_total_with_discounts():
    assert Cart().compute_total(discounts=[1]) == total
`,
};
const openShop = (files = {}) => openIndex(makeFolder({ ...shop, ...files }));

describe('a symbol', () => {
  test('finds its definition before its uses', async () => {
    const { results } = await openShop().search('TaxTable');
    expect(results[0]).toMatchObject({ kind: 'semanticChunk', path: 'src/tax.py', lineStart: 1, lineEnd: 3 });
    expect(results.map(({ path }) => path)).toContain('src/billing/invoice.py');
  });

  test.each(['computeTotal', 'COMPUTE_TOTAL', 'computing totals'])('is found as %s', async (query) => {
    expect((await find(openShop(), query))[0]).toBe('src/cart.py');
  });

  test('is shown where it is defined, not where it is named most', async () => {
    const text = `/** Make a Widget with a factory: Widget, Widget, Widget. */\n${filler(60)}class Widget {\n}\n`;
    const [first] = (await openShop({ 'src/parts.ts': text }).search('Widget')).results;
    expect(first.excerpt).toContain('class Widget');
  });

  test('that is a stop word is still found', async () => {
    expect(await find(openShop({ 'src/loops.rb': 'def each\nend\n' }), 'each')).toEqual(['src/loops.rb']);
  });

  test('that is nowhere finds nothing', async () => {
    expect(await find(openShop(), 'zyxwvut')).toEqual([]);
  });
});

describe('a question', () => {
  test('puts source before tests and prose', async () => {
    expect((await find(openShop(), 'how is the cart total computed with discounts'))[0]).toBe('src/cart.py');
  });

  test('puts tests or prose first when it asks for them', async () => {
    expect((await find(openShop(), 'test for the cart total'))[0]).toBe('tests/test_cart.py');
    expect((await find(openShop(), 'readme on discounts'))[0]).toBe('README.md');
  });

  test('finds names that join or shorten its words', async () => {
    expect((await find(openShop(), 'thread pool'))[0]).toBe('src/billing/threadpool.c');
    expect((await find(openShop(), 'context'))[0]).toBe('src/ctx.py');
  });

  test('gets other files before a second passage of one', async () => {
    const repeated = `retry(backoff);\n${filler(50)}`.repeat(5);
    const index = openIndex(makeFolder({ 'a.js': repeated, 'b.js': `retry(backoff);\n${filler(50)}` }));
    const paths = (await index.search('retry backoff')).results.map(({ path }) => path);
    expect(paths).toEqual(['a.js', 'b.js', 'a.js', 'a.js']);
  });

  test('is shown the passage with the word that is rare in the file', async () => {
    const text = `${'latex(print(latex));\n'.repeat(200)}${filler(40)}print(matrix);\n`;
    const index = openIndex(makeFolder({ 'latex.js': text, 'b.js': 'matrix', 'c.js': 'matrix' }));
    expect((await index.search('latex print matrix')).results[0].excerpt).toContain('matrix');
  });

  test('gets the lines that answer it, with their numbers', async () => {
    const text = `${filler(135)}rotate(keys, nightly);\n${filler(90)}`;
    const [hit] = (await openShop({ 'src/jobs.js': text }).search('rotate keys nightly')).results;
    expect(hit.excerpt).toContain('rotate(keys, nightly);');
    expect(hit.excerpt).toBe(
      text
        .split('\n')
        .slice(hit.lineStart - 1, hit.lineEnd)
        .join('\n'),
    );
  });
});

describe('a path', () => {
  test.each([
    'src/billing/invoice.py',
    './src/billing/invoice.py',
    'invoice.py',
    'billing/invoice',
    'billing/inv',
    'SRC\\Billing\\Invoice.py',
    '"src/billing/invoice.py"',
  ])('%s is an exact hit, with an excerpt', async (query) => {
    const [first] = (await openShop().search(query)).results;
    expect(first).toMatchObject({ kind: 'exactFile', path: 'src/billing/invoice.py', lineStart: 1 });
    expect(first.excerpt).toContain('import TaxTable');
  });

  test.each([
    ['README', 'README.md'],
    ['*.md', 'README.md'],
    ['**/threadpool.c', 'src/billing/threadpool.c'],
  ])('%s names %s', async (query, path) => {
    const index = openShop({ 'src/README.md': 'More.', 'src/pack.js': 'copy(README)' });
    expect((await index.search(query)).results[0]).toMatchObject({ kind: 'exactFile', path });
  });

  test('may be absolute, and name a line', async () => {
    const root = makeFolder({ 'my notes/long file.js': filler(300) });
    const [first] = (await openIndex(root).search(`${root}/my notes/long file.js:200`)).results;
    expect(first.excerpt.split('\n')[200 - first.lineStart]).toBe('record(padding, 199);');
  });

  test('of a folder gives the folder, then its files', async () => {
    const { results } = await openShop().search('src/billing/');
    expect(results[0]).toMatchObject({ kind: 'exactDirectory', path: 'src/billing', lineStart: null, excerpt: null });
    expect(results[1].path).toMatch(/^src\/billing\//);
  });

  test('of a top folder is first, and files that are merely in it are not exact hits', async () => {
    const { results } = await openShop().search('src');
    expect(results[0]).toMatchObject({ kind: 'exactDirectory', path: 'src' });
    expect(results.map(({ kind }) => kind)).not.toContain('exactFile');
  });

  test('of a folder is among the hits for its bare name', async () => {
    const { results } = await openShop().search('billing');
    expect(results).toContainEqual(expect.objectContaining({ kind: 'exactDirectory', path: 'src/billing' }));
  });
});

describe('a bug report', () => {
  const report = (trace) => `Crash at checkout since the upgrade

<!-- Please search the docs and tests for an example before you file an invoice bug -->
We see this several times a day on our production machines, and nothing in the settings seems to make a difference.

${trace}

Version 3.2 on Ubuntu 24.04`;

  test.each([
    '  File "/home/kim/.venv/lib/python3.12/site-packages/shop/engine/rounding.py", line 150, in run',
    '    at run (C:\\Users\\kim\\shop\\engine\\rounding.py:150:7)',
    'see https://example.invalid/shop/blob/main/engine/rounding.py#L150',
    '~/shop/engine/rounding.py in run(self)\n    149     a = 1\n--> 150     b = 2',
  ])('leads to the line that it names: %s', async (trace) => {
    const index = openShop({ 'engine/rounding.py': filler(300), 'other/rounding.py': filler(300) });
    const [first] = (await index.search(report(trace))).results;
    expect(first.path).toBe('engine/rounding.py');
    expect(first.excerpt.split('\n')[150 - first.lineStart]).toBe('record(padding, 149);');
  });

  test('puts the frame nearest the error first, whichever way the trace runs', async () => {
    const index = openIndex(makeFolder({ 'app/one.py': filler(9), 'app/two.py': filler(9) }));
    const frames = '  File "app/one.py", line 3\n  File "app/two.py", line 5';
    expect((await find(index, report(`Traceback (most recent call last):\n${frames}`)))[0]).toBe('app/two.py');
    expect((await find(index, report('app/one.py:3: in go\napp/two.py:5: in run')))[0]).toBe('app/two.py');
    expect((await find(index, report('  at app/two.py:5\n  at app/one.py:3')))[0]).toBe('app/two.py');
  });

  test('is not led astray by a list of versions', async () => {
    const libraries = Array.from(
      { length: 30 },
      (_, at) => `library${String.fromCharCode(97 + (at % 26), 97 + (at >> 1))}`,
    );
    const index = openShop({ 'src/about.py': libraries.slice(0, 12).join('\n') });
    const text = `Wrong tax rates for a region\n\nThe amount is too high.\n${libraries.map((name) => `${name}: 1.0`).join('\n')}`;
    expect((await find(index, text))[0]).toBe('src/tax.py');
  });

  test('leads to the source, though its code looks like a test', async () => {
    const code = 'A failing test:\n```\nassert Cart().compute_total(discounts=[1]) == total\n```';
    expect((await find(openShop(), report(code)))[0]).toBe('src/cart.py');
  });
});

describe('a request', () => {
  test('is narrowed by path prefixes, which are whole names', async () => {
    const index = openShop({ 'src/billing-old/tax.py': 'TaxTable\n' });
    for (const prefix of ['src/billing', './src/billing/', 'src\\billing', 'src/billing/invoice.py']) {
      expect(await find(index, 'TaxTable', { pathPrefixes: [prefix] })).toEqual(['src/billing/invoice.py']);
    }
    expect(await find(index, 'TaxTable', { pathPrefixes: ['.'] })).toEqual(await find(index, 'TaxTable'));
    expect(await find(index, 'tax.py', { pathPrefixes: ['absent'] })).toEqual([]);
  });

  test('gets 10 results unless it asks, and never more than 50', async () => {
    const index = openIndex(
      makeFolder(Object.fromEntries(Array.from({ length: 60 }, (_, at) => [`f${at}.c`, 'same']))),
    );
    expect(await find(index, 'same')).toHaveLength(10);
    expect(await find(index, 'same', { limit: 3 })).toEqual(['f0.c', 'f1.c', 'f10.c']);
    expect(await find(index, 'same', { limit: 500 })).toHaveLength(50);
  });

  test.each([
    [' \n', {}, /empty/],
    ['x'.repeat(64_001), {}, /64001 characters/],
    ['cart', { limit: 0 }, /limit/],
    ['cart', { limit: 1.5 }, /limit/],
    ['cart', { pathPrefixes: ['../elsewhere'] }, /outside the workspace/],
    ['cart', { pathPrefixes: ['/etc'] }, /outside the workspace/],
  ])('is refused with the cause (%#)', async (query, options, message) => {
    const refusal = { code: 'invalidQuery', message: expect.stringMatching(message) };
    await expect(openShop().search(query, options)).rejects.toMatchObject(refusal);
  });

  test('counts a character outside the basic plane once', async () => {
    expect((await openShop().search('𠮷'.repeat(64_000))).results).toEqual([]);
  });

  test('takes an absolute prefix that reaches the workspace through a link', async () => {
    const [root, link] = [makeFolder(shop), join(makeFolder(), 'link')];
    symlinkSync(root, link);
    const pathPrefixes = [join(link, 'src/cart.py')];
    expect(await find(openIndex(root), 'cart', { pathPrefixes })).toEqual(['src/cart.py']);
  });

  test.each(['a', 'a.', 'a/', '(', '字', '\n<!--', 'a-:', 'aB_'])('may be 64,000 characters of %j', async (unit) => {
    const query = unit.repeat(64_000).slice(0, 64_000);
    expect((await openShop().search(query)).query).toBe(query);
  });
});

test('the files that contain an identifier start with its definition', async () => {
  const index = openShop();
  expect(await index.filesContaining('TaxTable')).toEqual(['src/tax.py', 'src/billing/invoice.py', 'src/cart.py']);
  expect(await index.filesContaining('absent')).toEqual([]);
});
