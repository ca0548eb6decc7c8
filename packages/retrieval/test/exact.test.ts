import { makeFolder } from '@epiphany/test-kit';
import { describe, expect, test } from 'vitest';
import { filler, find, openIndex } from './open-index.js';

const search = async (files, query, options?) => (await openIndex(makeFolder(files)).search(query, options)).results;
const firstLine = ({ excerpt }) => excerpt.split('\n')[0].trim();
const body = (lines) => '        step()\n'.repeat(lines);

describe('a name', () => {
  const files = {
    'web/app.py': `class App:
    def full_dispatch(self):
${body(50)}
    def serve(self):
${body(30)}        return self.full_dispatch()
`,
    'web/full/dispatch.py': 'def dispatch(full):\n    return dispatch(full) + dispatch(full)\n',
    'web/__init__.py': 'from .app import full_dispatch\n',
    'web/other.py': 'class FullDispatch:\n    pass\n',
    'tests/test_app.py': 'def test_it(app):\n    app.full_dispatch()\n',
    'docs/guide.md': 'Override full_dispatch.\n',
  };

  test.each(['full_dispatch', 'full_dispatch()', '`full_dispatch`', 'self.full_dispatch'])(
    'as %s gives its definition, its uses, its mentions, and only then loose matches',
    async (query) => {
      const results = await search(files, query);
      expect(results.slice(0, 5).map(({ path }) => path)).toEqual([
        'web/app.py',
        'web/app.py',
        'tests/test_app.py',
        'web/__init__.py',
        'docs/guide.md',
      ]);
      expect(firstLine(results[0])).toBe('def full_dispatch(self):');
      expect(results[1].excerpt).toContain('return self.full_dispatch()');
      expect(results.slice(5).map(({ path }) => path)).toContain('web/other.py');
      expect(results.map(({ score }) => score)).toEqual(results.map(({ score }) => score).sort((a, b) => b - a));
    },
  );

  test('has its use found among any number of files that share its words', async () => {
    const noise = Array.from({ length: 80 }, (_, at) => [`full/dispatch${at}.py`, 'def dispatch(full): full.dispatch']);
    const results = await search(
      { ...Object.fromEntries(noise), 'z.py': `${filler(200)}full_dispatch()` },
      'full_dispatch',
    );
    expect(results[0].excerpt).toContain('full_dispatch()');
  });

  test.each([
    [
      'a.py',
      `def url_for(\n    endpoint,\n):\n    """\n${'    url_for, url_for\n'.repeat(80)}    """\n`,
      'def url_for(',
    ],
    ['a.js', `/**\n${' * url_for\n'.repeat(37)} */\nfunction url_for() {\n  return 1;\n}\n`, 'function url_for() {'],
    ['a.rb', 'def a\nend\ndef url_for(x)\n  x\nend\n', 'def url_for(x)'],
  ])('has an excerpt that starts at its definition, in %s', async (path, text, line) => {
    const [first] = await search({ [path]: text }, 'url_for');
    expect(firstLine(first)).toBe(line);
    expect(first.lineEnd - first.lineStart).toBeGreaterThan(1);
    expect(first.excerpt).toBe(
      text
        .split('\n')
        .slice(first.lineStart - 1, first.lineEnd)
        .join('\n'),
    );
  });

  test('in a question is shown from its definition too', async () => {
    const text = `import os\n\ndef url_for(name):\n${body(30)}    return build(name, build, build)\n`;
    expect(firstLine((await search({ 'a.py': text }, 'what does url_for build'))[0])).toBe('def url_for(name):');
  });
});

describe('a qualified name', () => {
  test.each([
    [
      'py',
      'class Store:\n    def save_all(self): pass',
      'class Cache(Store):\n    def save_all(self): pass',
      'def save_all(): pass',
    ],
    ['go', 'func (s *Store) save_all() {}', 'func (c Cache) save_all() {}', 'func save_all() {}'],
    [
      'rs',
      'impl<T> Saver for Store<T> {\n    fn save_all() {}\n}',
      'impl Cache {\n    fn save_all() {}\n}',
      'fn save_all() {}',
    ],
    ['cpp', 'void Store::save_all() {\n}', 'void Cache::save_all() {\n}', 'void save_all() {\n}'],
    [
      'js',
      'Store.prototype.save_all = function () {};',
      'class Cache {\n  save_all() {\n  }\n}',
      'function save_all() {}',
    ],
  ])('gives the method that it names, in .%s', async (extension, store, cache, free) => {
    const index = openIndex(
      makeFolder({
        [`a.${extension}`]: `${store}\n${filler(50)}\n${cache}\n`,
        [`helpers.${extension}`]: `${free}\n${'// Store Cache save_all\n'.repeat(5)}`,
      }),
    );
    const first = async (query) => (await index.search(query)).results[0];
    expect(await first('Store.save_all')).toMatchObject({
      path: `a.${extension}`,
      lineStart: expect.toSatisfy((n) => n < 3),
    });
    expect(await first('Cache::save_all')).toMatchObject({
      path: `a.${extension}`,
      lineStart: expect.toSatisfy((n) => n > 50),
    });
    expect(await first('helpers.save_all')).toMatchObject({ path: `helpers.${extension}`, lineStart: 1 });
  });
});

test('a value is found as a definition wherever its chunk is cut', async () => {
  const files = { 'a.py': `${filler(30)}\nMAX_WAIT = 5\n${filler(30)}`, 'b.py': 'MAX_WAIT = 6\n' };
  expect((await search(files, 'MAX_WAIT')).slice(0, 2).map(({ score }) => score >= 8)).toEqual([true, true]);
});

test.each([
  ['A.java', 'private static final int MAX_WAIT = 5;'],
  ['a.php', 'protected const MAX_WAIT = 5;'],
  ['a.rs', 'pub const MAX_WAIT: u8 = 5;'],
  ['a.go', 'MAX_WAIT  time.Duration'],
  ['a.rb', 'MAX_WAIT = 5'],
  ['a.py', 'MAX_WAIT: int = 5'],
])('a field or a constant is shown from its declaration, in %s', async (path, line) => {
  const files = { [path]: `${body(20)}  ${line}\n${body(9)}`, 'max/wait.js': 'wait(MAX_WAIT,\n  MAX_WAIT == max)' };
  const [first, second] = await search(files, 'MAX_WAIT');
  expect([first.path, firstLine(first), second.path]).toEqual([path, line, 'max/wait.js']);
});

test.each([
  'app.py:100',
  'app.py:100:7:',
  'app.py#L100',
  'app.py#L100-L120',
  'app.py(100,7)',
  '"app.py", line 100',
  '`app.py:100`',
])('%s gives first the file that has that line', async (query) => {
  const files = { 'app.py': filler(99), 'core/app.py': `# app app py\n${filler(98)}`, 'deep/down/app.py': filler(100) };
  const [first, second] = await search(files, query);
  expect(first).toMatchObject({ path: 'deep/down/app.py', line: 100, lineEnd: 100 });
  expect(second.line).toBeUndefined();
});

test("the asker's folder comes first, the rest is still found, and a relative path starts there", async () => {
  const files = {
    'a/retry.js': 'function retry() {} // waits and waits',
    'b/retry.js': 'function retry() {} // waits',
  };
  const index = openIndex(makeFolder(files));
  for (const query of ['retry', 'retry.js', './retry.js', 'how a retry waits'])
    for (const folder of ['a', 'b']) expect((await find(index, query, { folder }))[0]).toBe(`${folder}/retry.js`);
  expect(await find(index, 'waits', { folder: 'b' })).toEqual(['b/retry.js', 'a/retry.js']);
  expect((await index.search('../a/retry.js:1', { folder: 'b' })).results[0]).toMatchObject({
    path: 'a/retry.js',
    line: 1,
  });
});

test('the map and files of secrets are never hits', async () => {
  const index = openIndex(
    makeFolder({
      '.epiphany/map.json': 'needle',
      'a/.epiphany/map.json': 'needle',
      '.env': 'A=needle',
      'a.js': 'needle',
    }),
  );
  expect(await find(index, 'needle')).toEqual(['a.js']);
  expect([await find(index, 'map.json'), await find(index, '.env')]).toEqual([[], []]);
  expect(await index.filesContaining('needle')).toEqual(['a.js']);
});

describe('a notebook', () => {
  const plot = {
    output_type: 'display_data',
    data: { 'image/png': 'plotted/'.repeat(600_000), json: { source: 'x' } },
  };
  const cells = [
    { cell_type: 'markdown', source: ['# Größe\n', 'of the "herd"'] },
    { cell_type: 'code', outputs: [plot], source: [] },
    { cell_type: 'code', outputs: [], source: ['import os\n', '\n', 'def fit_curve(xs):\n', '    return "\\n"'] },
    { cell_type: 'code', outputs: [], source: 'x = 1\nfit_curve([x])' },
  ];

  test('of plots is searched by its cells, at their lines in the file', async () => {
    const json = JSON.stringify({ cells }, null, 1).replace('öß', '\\u00f6\\u00df');
    const index = openIndex(makeFolder({ 'study.ipynb': `\uFEFF${json.replaceAll('\n', '\r\n')}` }));
    const [definition, use] = (await index.search('fit_curve')).results;
    expect(definition.excerpt).toBe('def fit_curve(xs):\n    return "\\n"');
    expect(json.split('\n')[definition.lineStart - 1]).toContain('def fit_curve');
    expect(json.split('\n')[use.lineEnd - 1]).toContain('fit_curve([x])');
    expect((await index.search('größe')).results[0].excerpt).toBe('# Größe\nof the "herd"');
    expect(await find(index, 'plotted')).toEqual([]);
  });

  test('on one line, or broken, is still searched', async () => {
    const files = { 'one.ipynb': JSON.stringify({ cells }), 'torn.ipynb': '<<<<<<<\n"fit_curve()"' };
    const results = await search(files, 'fit_curve');
    expect(results[0]).toMatchObject({ path: 'one.ipynb', lineStart: 1, lineEnd: 1 });
    expect(results.map(({ path }) => path)).toContain('torn.ipynb');
  });
});

test('an answer that lacks what was asked for says what was skipped', async () => {
  const index = openIndex(
    makeFolder({ 'a.js': 'fit(curve)', 'logo.png': Buffer.from([0]), 'lib/huge.js': 'fit_curve()\n'.repeat(400_000) }),
  );
  const all = 'Not searched: "lib/huge.js" (too large), "logo.png" (not UTF-8 text, or unreadable).';
  expect((await index.search('absent')).notes).toEqual([all]);
  expect((await index.search('fit_curve')).notes).toEqual([all]);
  expect((await index.search('absent', { pathPrefixes: ['lib'] })).notes).toEqual([
    'Not searched: "lib/huge.js" (too large).',
  ]);
  expect((await index.search('curve')).notes).toBeUndefined();
});
