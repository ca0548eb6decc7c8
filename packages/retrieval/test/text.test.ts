import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hashTerm } from '../src/indexing/fields.js';
import { IntList } from '../src/indexing/int-list.js';
import { roleOf } from '../src/indexing/paths.js';
import { scanTerms } from '../src/indexing/scanner.js';
import { highlightRanges, indexTexts, rankTexts } from '../src/index.js';
import { Excerpter } from '../src/answer/excerpt.js';
import { definitionFinderFor } from '../src/text/definitions.js';
import { outline } from '../src/text/outline.js';
import { doersOf } from '../src/text/spellings.js';
import { termsIn } from '../src/text/words.js';

const pieces = [
  ...Array.from('aAsSzZ09__  \n.(é字ы😀—'),
  '\r\n',
  'running',
  'URLs',
  'Parsers',
  'x'.repeat(47),
  '\ndef f(a):\n',
];
const text = fc.array(fc.constantFrom(...pieces), { maxLength: 80, size: 'max' }).map((parts) => parts.join(''));

describe('terms', () => {
  test.each([
    ['HTTPServer', ['http', 'server', 'httpserver']],
    ['parse_URLs', ['pars', 'url', 'parsurl']],
    ['utf8Decoding', ['utf', '8', 'decod', 'utf8decod']],
    ['__init__', ['init']],
    ['key keys', ['kei', 'kei']],
    ['Café', ['cafe']],
    ['读取File', ['读', '取', '读取', 'file']],
  ])('of %s', (identifier, terms) => expect(termsIn(identifier)).toEqual(terms));

  test('are the same from bytes as from a string', () => {
    const property = fc.property(text, (sample) => {
      const bytes = Buffer.from(`${sample}beyond`);
      const found = new IntList();
      scanTerms(bytes, 0, bytes.length - 'beyond'.length, found);
      expect([...found.view()]).toEqual(termsIn(sample).map(hashTerm));
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  test.each([
    ['load', 'loader'],
    ['format', 'formatt'],
    ['loader', 'load'],
    ['logger', 'log'],
  ])('for %s are guessed to include %s', (term, guess) => expect(doersOf(term)).toContain(guess));
});

describe('a definition', () => {
  const nameIn = (path, line) => definitionFinderFor(path)(`${line}\n`, line.search(/\S/))?.name;

  test.each([
    ['a.py', '    async def target(self):'],
    ['a.py', 'class target(Base):'],
    ['a.py', 'target = 3'],
    ['a.go', 'func (s *Server) target(w Writer) {'],
    ['a.go', 'type target struct {'],
    ['a.rs', 'pub(crate) async fn target<T>(x: T) {'],
    ['a.rb', '  def self.target'],
    ['a.ex', 'defmodule Outer.target do'],
    ['a.kt', 'suspend fun <T> List.target(): T {'],
    ['a.lua', 'function M.target(opts)'],
    ['a.js', 'app.target = function (a) {'],
    ['a.ts', 'export const target = async (a: string) => {'],
    ['a.ts', '  private target(a: string): void {'],
    ['a.java', '  public static List<String> target(int a) throws IOException {'],
    ['a.cs', '    public void target(int a)'],
    ['a.c', 'static struct node *target(int a,'],
    ['a.c', '#define target 1'],
    ['a.cpp', 'void Outer::target(int a) const {'],
    ['a.hs', 'target :: Int -> Int'],
    ['a.zig', 'pub const target = struct {'],
    ['a.sh', 'target() {'],
    ['a.hs', 'class (Monad m) => target where'],
    ['a.scala', 'private[shop] trait target[A] {'],
    ['a.kt', 'actual inline fun <T : List<A>> Flow<T>.target(): T {'],
    ['a.kt', 'public fun interface target {'],
    ['a.cs', '    public Task<List<T>> target<T>(string a = "") => Run(a);'],
    ['a.cpp', 'template <typename T> class SHOP_API target final : public Base {'],
    ['a.cpp', 'using target = Base<int>;'],
    ['a.c', 'target(conf_t *conf)'],
    ['a.swift', '    public class func target() -> Self {'],
    ['a.rb', 'def self.target env'],
    ['a.rs', 'pub struct target;'],
    ['a.js', 'module.exports = function target(a) {'],
    ['a.ts', '  async target<T>(a: T): Promise<T | null> {'],
  ])('is seen in %s: %s', (path, line) => expect(nameIn(path, line)).toBe('target'));

  test.each([
    ['a.c', 'int target(void);'],
    ['a.c', '  struct target *next;'],
    ['a.c', '  return target(a,'],
    ['a.cpp', 'class Target;'],
    ['a.java', '  private final Cache cache = target();'],
    ['a.js', '  if (target) {'],
    ['a.js', '  target(a, b)'],
    ['a.js', '  const target = 1'],
    ['a.lua', 'local target = require("target")'],
    ['a.py', '    type of the value'],
    ['a.py', '    # def target():'],
  ])('is not seen in %s: %s', (path, line) => expect(nameIn(path, line)).toBeUndefined());
});

test('chunks cover a file in order, are small, and know their lines', () => {
  const file = fc.array(fc.tuple(text, fc.constantFrom(1, 1, 30)), { maxLength: 6 });
  const lines = fc.tuple(file, fc.boolean()).map(([parts, joined]) => {
    const whole = parts.map(([part, times]) => part.repeat(times)).join('');
    return Buffer.from(joined ? whole.replaceAll('\n', '') : whole).toString('latin1');
  });
  const property = fc.property(lines, (content) => {
    const { chunks } = outline(content, definitionFinderFor('a.py'));
    expect(chunks.map(({ start, end }) => content.slice(start, end)).join('')).toBe(content);
    for (const { line, start, end } of chunks) {
      expect(line).toBe(content.slice(0, start).split('\n').length);
      expect(end - start).toBeLessThanOrEqual(12_000);
      expect(content.slice(start, start + 1)).not.toMatch(/[\x80-\xbf]/);
    }
  });
  fc.assert(property, { seed: 2, numRuns: 200 });
});

test('an excerpt is bounded and well formed, for any text', () => {
  const property = fc.property(text, fc.integer({ min: 1, max: 40 }), (sample, times) => {
    const { lineStart, lineEnd, excerpt } = new Excerpter(new Map([['run', 1]])).cut(
      { text: sample.repeat(times), line: 1, lastLine: Infinity },
      {},
    );
    expect(excerpt.length).toBeLessThanOrEqual(1600);
    expect(excerpt.isWellFormed()).toBe(true);
    expect(excerpt.split('\n')).toHaveLength(lineEnd - lineStart + 1);
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

test.each([
  ['src/testing.py', 'source'],
  ['src/history.ts', 'source'],
  ['src/main/java/com/example/ConnectionSpec.java', 'source'],
  ['pkg/tree_test.go', 'test'],
  ['src/ParserTest.java', 'test'],
  ['examples/chat/main.rs', 'example'],
  ['docs/conf.py', 'prose'],
  ['CHANGELOG.md', 'history'],
  ['.github/workflows/ci.yml', 'data'],
  ['pnpm-lock.yaml', 'generated'],
])('the role of %s is %s', (path, role) => expect(roleOf(path, '')).toBe(role));

test('a file that says it is generated is', () => {
  expect(roleOf('api.go', '// Code generated by protoc. DO NOT EDIT.\n')).toBe('generated');
});

test.each([
  ['how are routes parsed', 'the parseRoute(router, ROUTES)', 'the [parseRoute](router, [ROUTES])'],
  ['thread pool', 'thread_pool_size = the pool', '[thread]_[pool]_size = the [pool]'],
  ['numero', 'le numéro', 'le [numéro]'],
  ['登录', '用户登录失败', '用户[登录]失败'],
])('the words of "%s" are highlighted', (query, line, expected) => {
  const mark = (marked, [start, end]) => `${marked.slice(0, start)}[${marked.slice(start, end)}]${marked.slice(end)}`;
  expect(highlightRanges(line, query).reduceRight(mark, line)).toBe(expected);
});

test('any texts can be ranked by the words of search', () => {
  const texts = ['We chose SQLite.', 'retryDelay doubles, and the delay is capped', 'The delay of the train', ''];
  const indexes = [indexTexts(texts.slice(0, 2)), indexTexts(texts.slice(2))];
  expect(rankTexts('how are retries delayed', indexes, 5).best).toMatchObject([
    { index: 0, text: 1 },
    { index: 1, text: 0 },
  ]);
  expect(rankTexts('how are retries delayed', indexes, 1).best).toHaveLength(1);
  expect([rankTexts('absent', indexes, 5).best, rankTexts('delay', [], 5).best]).toEqual([[], []]);
});

test('a text is found by another form of its word, and words in one sentence count for more', () => {
  const texts = [
    'The mailer is slow. Its neighbour failed the health check.',
    'The mailer failed the health check. Its neighbour is slow.',
  ];
  const indexes = [indexTexts(texts)];
  expect(rankTexts('healthy', indexes, 5).best).toHaveLength(2);
  const { closeness } = rankTexts('is the mailer healthy', indexes, 5);
  expect(closeness(texts[1])).toBeGreaterThan(closeness(texts[0]));
});
