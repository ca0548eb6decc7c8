import { makeFolder } from '@epiphany/test-kit';
import { describe, expect, it } from 'vitest';
import { findSymbols, type SymbolQuery } from '../src/index.js';

// In each sample `save` is a member of `Store`, is mentioned in a comment, and is used on the last line with code.
const JS = `import { a } from './a.js';
const b = require('b');
export class Store {
  save() {} // save
}
export const open = () => {
  const local = 'save';
  new Store().save(); };`;
const JS_OUTLINE = 'class Store 3-5, method save 4-4, function open 6-8';

const SAMPLES = [
  ['a.js', JS, JS_OUTLINE, './a.js b'],
  [
    'a.ts',
    `${JS} interface Key { id: string } type Id = string;`,
    `${JS_OUTLINE}, interface Key 8-8, type Id 8-8`,
    './a.js b',
  ],
  ['a.tsx', `${JS} function Page() { return <p>save</p>; }`, `${JS_OUTLINE}, function Page 8-8`, './a.js b'],
  [
    'a.py',
    `import os.path as p
from . import a, b
LIMIT = 3
class Store:
    @cached
    def save(self):  # save
        local = "save"
Store().save()`,
    'variable LIMIT 3-3, class Store 4-7, method save 5-7',
    'os.path .a .b',
  ],
  [
    'a.rs',
    `use crate::{a, b::C};
#[derive(Debug)]
pub struct Store<T> { item: T }
impl<T> Store<T> {
    fn save(&self) {} // save
}
fn open(s: Store<u8>) { s.save() }`,
    'struct Store 2-3, field item 3-3, impl Store 4-6, method save 5-5, function open 7-7',
    'crate::a crate::b::C',
  ],
  [
    'a.go',
    `package a
import ( "fmt"; x "a/b" )
type Store struct{}
func (s *Store) save() {} // save
func open(s Store) { var local int; s.save() }`,
    'struct Store 3-3, method save 4-4, function open 5-5',
    'fmt a/b',
  ],
  [
    'A.java',
    `import java.util.List;
class Store {
  int size;
  @Override
  void save() {} // save
  Store() { save(); } }`,
    'class Store 2-6, field size 3-3, method save 4-5, constructor Store 6-6',
    'java.util.List',
  ],
  [
    'A.cs',
    `using System.IO;
namespace Shop {
class Store {
  public int Size { get; }
  void save() {} // save
  Store() { save(); } } }`,
    'module Shop 2-6, class Store 3-6, field Size 4-4, method save 5-5, constructor Store 6-6',
    'System.IO',
  ],
  [
    'a.cpp',
    `#include <vector>
#include "a/b.h"
template <class T>
class Box { T item; };
void Store::save() {} // save
int *open(Store &s) { int local; s.save(); }`,
    'class Box 3-4, field item 4-4, method save 5-5, function open 6-6',
    'vector a/b.h',
  ],
  [
    'a.c',
    `#include "a.h"
#define MAX 3
struct Store { void (*save)(void); }; /* save */
typedef struct Store store_t;
int open(store_t *s);
int open(store_t *s) { s->save(); }`,
    'macro MAX 2-2, struct Store 3-3, field save 3-3, type store_t 4-4, prototype open 5-5, function open 6-6',
    'a.h',
  ],
  [
    'a.rb',
    `require 'json'
require_relative 'b'
class Shop::Store
  MAX = 3
  def save # save
  end
end
Shop::Store.new.save`,
    'class Store 3-7, constant MAX 4-4, method save 5-6',
    'json ./b',
  ],
  [
    'a.php',
    `<?php
use Shop\\Cart;
use Shop\\{A, B as C};
class Store {
  private $size;
  function save() {} // save
}
function open($s) { $s->save(); }`,
    'class Store 4-7, field size 5-5, method save 6-6, function open 8-8',
    'Shop\\Cart Shop\\A Shop\\B',
  ],
] as const;

const ask = async (root: string, query: SymbolQuery) =>
  (await findSymbols(root, query))
    .map(({ kind, name, lineStart, lineEnd }) => `${kind} ${name} ${lineStart}-${lineEnd}`)
    .join(', ');

describe.each(SAMPLES)('%s', (path, text, outline, imports) => {
  it('has an outline, the same with CRLF and a BOM', async () => {
    for (const saved of [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
      expect(await ask(makeFolder({ [path]: saved }), { relation: 'outline', path })).toBe(outline);
    }
  }, 30_000);

  it('has imports, definitions by plain or qualified name, and references outside comments and strings', async () => {
    const root = makeFolder({ [path]: text, 'notes.txt': 'save' });
    expect((await findSymbols(root, { relation: 'imports', path })).map(({ name }) => name).join(' ')).toBe(imports);
    const definition = outline.split(', ').find((each) => each.includes(' save '));
    for (const name of ['save', 'Store.save', 'Store::save'])
      expect(await ask(root, { relation: 'definitions', name })).toBe(definition);
    expect(await ask(root, { relation: 'definitions', name: 'Other.save' })).toBe('');
    const last = text.split('\n').length;
    expect(await ask(root, { relation: 'references', name: 'save' })).toBe(`reference save ${last}-${last}`);
  }, 30_000);
});

describe('a query', () => {
  const files = {
    'a/é.py': '# 😀\nimport json\ndef größe(): pass\ngröße()\n',
    'b/b.py': 'def größe(:\n',
    'notes.md': '',
  };
  const paths = (results: { path: string }[]) => results.map(({ path }) => path);

  it('reads only the candidates, in their order, even with syntax errors', async () => {
    const query = { relation: 'definitions', name: 'größe' } as const;
    expect(paths(await findSymbols(makeFolder(files), query, async () => ['gone.py', 'a/é.py', '../x.py']))).toEqual([
      'a/é.py',
    ]);
  });

  it('can be narrowed to a folder, and can ask who imports a module', async () => {
    const root = makeFolder(files);
    expect(await ask(root, { relation: 'references', name: 'größe', path: './a/' })).toBe('reference größe 4-4');
    expect(paths(await findSymbols(root, { relation: 'imports', name: 'json' }))).toEqual(['a/é.py']);
  });

  it('stops at a depth that no real code has', async () => {
    const root = makeFolder({
      'a.js': 'function a() {'.repeat(5000) + '}'.repeat(5000),
      'a.rs': `use ${'a::{'.repeat(5000)}b${'}'.repeat(5000)};`,
    });
    expect(await findSymbols(root, { relation: 'outline', path: 'a.js' })).toHaveLength(32);
    expect(await findSymbols(root, { relation: 'imports', path: 'a.rs' })).toEqual([]);
  });

  it('gives a bounded answer', async () => {
    expect(
      await findSymbols(makeFolder({ 'a.py': 'go()\n'.repeat(500) }), { relation: 'references', name: 'go' }),
    ).toHaveLength(200);
  });

  it.each<[SymbolQuery, string]>([
    [{ relation: 'definitions', name: ' ' }, 'needs a name'],
    [{ relation: 'references', path: 'b/b.py' }, 'needs a name'],
    [{ relation: 'outline', path: 'a' }, 'path of a file'],
    [{ relation: 'outline', path: '../a.py' }, 'outside the workspace'],
    [{ relation: 'outline', path: 'c.py' }, 'does not exist'],
    [{ relation: 'outline', path: 'notes.md' }, 'not in a language with symbols'],
    [{ relation: 'definitions', name: 'x'.repeat(501) }, 'at most 500'],
  ])('is refused with its cause (%#)', async (query, cause) => {
    await expect(findSymbols(makeFolder(files), query)).rejects.toMatchObject({
      code: 'invalidQuery',
      message: expect.stringContaining(cause),
    });
  });
});

describe('with no parser', () => {
  const cell = (cell_type: string, ...source: string[]) => ({ cell_type, outputs: ['price(0)'], source });
  const files = {
    'price.ts': 'export function price() {}\n',
    'Cart.vue': '<template>\r\n  <b>{{ price(item) }} {{ priceList }}</b>\r\n</template>\r\n',
    'Shop.kt': 'fun price() = 1\nval x = price()\n',
    'study.ipynb': JSON.stringify(
      { cells: [cell('markdown', 'price'), cell('code', 'a = 1\n', 'price("a")')] },
      null,
      1,
    ),
    'README.md': 'price',
    '.env': 'price=1',
  };
  async function lookUp(query: SymbolQuery) {
    const notes: string[] = [];
    const results = await findSymbols(makeFolder(files), query, undefined, (note) => notes.push(note));
    return { notes, found: results.map(({ path, lineStart, text, byWord }) => [path, lineStart, text, byWord]) };
  }

  it('finds references by word, and says so', async () => {
    expect(await lookUp({ relation: 'references', name: 'price' })).toEqual({
      notes: [expect.stringContaining('by word')],
      found: [
        ['Cart.vue', 2, '<b>{{ price(item) }} {{ priceList }}</b>', true],
        ['Shop.kt', 2, 'val x = price()', true],
        ['study.ipynb', 19, 'price("a")', true],
      ],
    });
  });

  it('finds definitions by their keyword, after those that were parsed', async () => {
    expect((await lookUp({ relation: 'definitions', name: 'price' })).found).toEqual([
      ['price.ts', 1, undefined, undefined],
      ['Shop.kt', 1, 'fun price() = 1', true],
    ]);
  });

  it('names the files that may have what it did not find', async () => {
    expect(await lookUp({ relation: 'definitions', name: 'priceList' })).toEqual({
      found: [],
      notes: [expect.stringContaining('Cart.vue')],
    });
  });
});
