import { createHash } from 'node:crypto';
import { readFileSync, renameSync, symlinkSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { commitAll, git, makeFolder, makeRepository, writeFiles } from '@epiphany/test-kit';
import { describe, expect, it, vi } from 'vitest';
import { Anchors } from '../src/index.js';
import { anchored, lines, refsIn, stateWith, summary } from './anchoring.js';

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  return { ...fs, readFileSync: vi.fn(fs.readFileSync) };
});

const TOP = 'import math\nRATE = 0.2\n\n';
const TOTAL = 'def total(items):\n    net = sum(item.price for item in items)\n    return net * (1 + RATE)\n';
const REST = '\ndef describe(item):\n    return f"{item.name}: {item.price}"\n';
const CART = TOP + TOTAL + REST;
const EDITED = CART.replace('1 + RATE', '1 - RATE');
const cart = () => anchored({ 'cart.py': CART }, lines('cart.py', 4, 6));
const indent = (text: string) => text.replace(/^(?=.)/gm, '    ');

it('with a cache, a new process opens only the files that have changed, and gives the same answers', async () => {
  const names = Array.from({ length: 20 }, (_, at) => `cart${at}.py`);
  const root = makeFolder(Object.fromEntries(names.map((name) => [name, CART])));
  const stored = await new Anchors(root).anchor(undefined, stateWith(...names.map((name) => lines(name, 4, 6))));
  const cacheFile = join(makeFolder(), 'cache');
  const read = () => new Anchors(root, { cacheFile }).resolve(structuredClone(stored));
  writeFiles(root, { 'cart0.py': `# Shifted.\n${CART}` });
  await setTimeout(60);
  await read();
  writeFiles(root, { 'cart1.py': EDITED });
  vi.mocked(readFileSync).mockClear();
  const shown = await read();
  expect(vi.mocked(readFileSync).mock.calls.map(([file]) => file)).toEqual([cacheFile, join(root, 'cart1.py')]);
  expect(shown).toEqual(await new Anchors(root).resolve(stored));
  writeFiles(dirname(cacheFile), { cache: '[[' });
  expect(await read()).toEqual(shown);
});

describe('a ref to lines', () => {
  it('is fresh, fresh, stale, missing and fresh as its function is shifted, moved, edited, deleted and restored', async () => {
    const { after } = await cart();
    expect(await after({ 'cart.py': `# One\n# Two\n${CART}` })).toBe('fresh cart.py:6-8');
    expect(await after({ 'cart.py': TOP + REST, 'tax/sums.py': `import os\n${TOTAL}` })).toBe('fresh tax/sums.py:2-4');
    expect(await after({ 'tax/sums.py': `\n\n${TOTAL.replace('1 +', '2 +')}` })).toBe('stale tax/sums.py:3-5');
    expect(await after({ tax: null })).toBe('missing cart.py:4-6');
    expect(await after({ 'cart.py': CART })).toBe('fresh cart.py:4-6');
  });

  it.each([
    ['CRLF and a BOM', `\uFEFF${CART.replaceAll('\n', '\r\n')}`, '4-6'],
    ['trailing space', CART.replaceAll('\n', ' \t\n'), '4-6'],
    ['tabs for spaces', CART.replaceAll('    ', '\t'), '4-6'],
    ['two spaces for four', CART.replaceAll('    ', '  '), '4-6'],
    ['a move into a class', `${TOP}class Cart:\n${indent(TOTAL)}${REST}`, '5-7'],
    ['a move to the end, with no last newline', `${TOP + REST}\n${TOTAL.trimEnd()}`, '8-10'],
    [
      'a look-alike on each side',
      TOP + TOTAL.replace('total', 'gross') + TOTAL + TOTAL.replace('total', 'due') + REST,
      '7-9',
    ],
  ])('stays fresh through %s', async (_, text, range) => {
    expect(await (await cart()).after({ 'cart.py': text })).toBe(`fresh cart.py:${range}`);
  });

  it.each([
    ['a line added inside', CART.replace('    return net', '    log(net)\n    return net'), '4-7'],
    ['a line added at the end', `${TOP + TOTAL}\n    log(net)\n${REST}`, '4-8'],
    ['a new decorator', `${TOP}@cache(\n    size=1,\n)\n${TOTAL}${REST}`, '4-9'],
    ['one line indented', CART.replace('    return net', '        return net'), '4-6'],
    ['a body indented by five spaces', CART.replace(TOTAL, TOTAL.replaceAll('    ', '     ')), '4-6'],
    ['a new name', CART.replace('total', 'gross'), '4-6'],
    ['a new signature and body', `#\n${TOP}def total(cart, rate):\n    return cart.sum(rate)\n${REST}`, '5-6'],
  ])('goes stale with %s, and follows the function', async (_, text, range) => {
    expect(await (await cart()).after({ 'cart.py': text })).toBe(`stale cart.py:${range}`);
  });

  it('shows an edit that keeps the size and the mtime', async () => {
    const { root, after } = await cart();
    const settle = async () => {
      utimesSync(join(root, 'cart.py'), 1000, 1000);
      await setTimeout(60);
    };
    await settle();
    expect(await after({})).toBe('fresh cart.py:4-6');
    writeFiles(root, { 'cart.py': EDITED });
    await settle();
    expect(await after({})).toBe('stale cart.py:4-6');
  });

  it('shows an edit to bytes that are not UTF-8', async () => {
    const text = (word: string) => Buffer.from(`name = "${word}"\n`, 'latin1');
    const { after } = await anchored({ 'a.py': text('café') }, lines('a.py', 1, 1));
    expect(await after({ 'a.py': text('cafè') })).toBe('stale a.py:1-1');
  });

  it('keeps the blank lines that it names around the code', async () => {
    const { after } = await anchored({ 'cart.py': CART }, lines('cart.py', 3, 7));
    expect(await after({ 'cart.py': `#\n${CART}` })).toBe('fresh cart.py:4-8');
  });

  it('follows a branch switch in a clone that has only the state', async () => {
    const root = makeRepository({ 'cart.py': CART });
    const stored = JSON.stringify(await new Anchors(root).anchor(undefined, stateWith(lines('cart.py', 4, 6))));
    git(root, 'checkout', '-qb', 'moved');
    writeFiles(root, { 'cart.py': null, 'src/caddie é.py': CART });
    commitAll(root);
    const read = async () => refsIn(await new Anchors(root).resolve(JSON.parse(stored))).map(summary);
    expect(await read()).toEqual(['fresh src/caddie é.py:4-6']);
    git(root, 'checkout', '-q', 'main');
    expect(await read()).toEqual(['fresh cart.py:4-6']);
  });
});

describe('code with a twin', () => {
  const classes = (first: string, second: string) => `class Cart:\n${indent(first)}\nclass Order:\n${indent(second)}`;
  const changed = TOTAL.replace('1 +', '2 +');

  it('is stale when edited, although another file has its old text', async () => {
    const { after } = await anchored({ 'cart.py': CART, 'twin.py': CART }, lines('cart.py', 4, 6));
    expect(await after({ 'cart.py': EDITED })).toBe('stale cart.py:4-6');
    expect(await after({ 'cart.py': CART.replace('total', 'gross') })).toBe('stale cart.py:4-6');
    expect(await after({ 'cart.py': null, 'src/cart.py': EDITED })).toBe('stale src/cart.py:4-6');
    expect(await after({ 'src/cart.py': CART })).toBe('fresh src/cart.py:4-6');
  });

  it('is missing when deleted, although another file has had its text all along', async () => {
    const { after } = await anchored({ 'cart.py': CART, 'twin.py': `import os\n${TOTAL}` }, lines('cart.py', 4, 6));
    expect(await after({ 'cart.py': TOP + REST })).toBe('missing cart.py:4-6');
    expect(await after({ 'cart.py': null })).toBe('missing cart.py:4-6');
    expect(await after({ 'basket.py': CART })).toBe('fresh basket.py:4-6');
  });

  it.each([{ path: 'a/cart.py' }, lines('a/cart.py', 4, 6)])(
    'is not fresh in a twin of its deleted file: %j',
    async (ref) => {
      const { after } = await anchored({ 'a/cart.py': CART, 'b/cart.py': CART, 'c/other.py': CART }, ref);
      expect(await after({ a: null })).toMatch(/^stale b/);
    },
  );

  it('is stale when edited in a class that was renamed and rearranged', async () => {
    const files = { 'a.py': classes(TOTAL, 'pass\n'), 'twin.py': TOTAL };
    const { after } = await anchored(files, lines('a.py', 2, 4));
    expect(await after({ 'a.py': `class Basket:\n${indent(changed)}` })).toBe('stale a.py:2-4');
  });

  it('is told from a twin in its own file', async () => {
    const { after } = await anchored({ 'a.py': classes(TOTAL, TOTAL) }, lines('a.py', 7, 9));
    expect(await after({ 'a.py': classes(TOTAL, changed) })).toBe('stale a.py:7-9');
    expect(await after({ 'a.py': `#\n${classes(changed, TOTAL)}` })).toBe('fresh a.py:8-10');
    expect(await after({ 'a.py': classes(TOTAL, 'pass\n') })).toMatch(/^stale/);
  });

  it('is stale when its twin shifts onto its lines', async () => {
    const { after } = await anchored({ 'a.py': classes(TOTAL, TOTAL) }, lines('a.py', 7, 9));
    expect(await after({ 'a.py': '\n'.repeat(5) + classes(TOTAL, changed) })).toBe('stale a.py:12-14');
  });

  it('is stale when edited after a copy was pasted below', async () => {
    expect(await (await cart()).after({ 'cart.py': `${EDITED}\n${TOTAL}` })).toBe('stale cart.py:4-6');
  });

  it('is stale when it may have gone to either of two files', async () => {
    const { after } = await cart();
    expect(await after({ 'cart.py': TOP + REST, 'a.py': TOTAL, 'b.py': TOTAL })).toMatch(/^stale/);
  });

  it('is followed, if trivial, only along with its neighbours', async () => {
    const [first, second] = [
      'function a() {\n  start();\n  return null;\n}\n',
      'function b() {\n  return null;\n  // Done\n}\n',
    ];
    const { after } = await anchored({ 'a.js': first }, lines('a.js', 3, 3));
    expect(await after({ 'a.js': `\n${first}` })).toBe('fresh a.js:4-4');
    expect(await after({ 'a.js': `\n\n${second}` })).toMatch(/^stale/);
    expect(await after({ 'a.js': null, 'b.js': second })).toMatch(/^stale/);
  });
});

describe('other kinds of ref', () => {
  it('a symbol gets its lines, and is followed by name through a rewrite', async () => {
    const { after } = await anchored({ 'cart.py': CART }, { path: 'cart.py', symbol: 'total' });
    expect(await after({})).toBe('fresh cart.py:4-6');
    expect(await after({ 'cart.py': `${REST}\ntotal = make_total()\n` })).toBe('stale cart.py:5-5');
    expect(await after({ 'cart.py': TOP + REST })).toBe('missing cart.py:4-6');
  });

  it('a symbol in a language with no parser is the block that names it', async () => {
    const text = '# run it\nlocal x = 1\nfunction run()\n  go()\nend\nrun()\n';
    expect(await (await anchored({ 'a.lua': text }, { path: 'a.lua', symbol: 'run' })).after({})).toBe(
      'fresh a.lua:3-5',
    );
  });

  it('a whole file goes stale at any edit, and follows a rename', async () => {
    const { after } = await anchored({ 'cart.py': CART }, { path: 'cart.py' });
    expect(await after({ 'cart.py': CART.replaceAll('\n', '\r\n') })).toBe('fresh cart.py');
    expect(await after({ 'cart.py': `${CART}x = 1\n` })).toBe('stale cart.py');
    expect(await after({ 'cart.py': null, 'basket.py': CART })).toBe('fresh basket.py');
    expect(await after({ 'basket.py': EDITED })).toBe('stale basket.py');
    expect(await after({ 'basket.py': null })).toBe('missing cart.py');
  });

  it('an empty file can be anchored', async () => {
    const { after } = await anchored({ 'a.py': '' }, { path: 'a.py' });
    expect([await after({}), await after({ 'a.py': 'x = 1' })]).toEqual(['fresh a.py', 'stale a.py']);
  });

  it('a folder is fresh while it exists', async () => {
    const { after } = await anchored({ 'src/cart.py': CART }, { path: 'src' });
    expect(await after({ 'src/cart.py': EDITED, 'src/new.py': '' })).toBe('fresh src');
    expect(await after({ src: null })).toBe('missing src');
  });

  it('a ref to nothing is missing, and stale once something is there', async () => {
    const { after } = await anchored({ 'cart.py': TOP }, lines('cart.py', 4, 6));
    expect([await after({}), await after({ 'cart.py': CART })]).toEqual(['missing cart.py:4-6', 'stale cart.py:4-6']);
  });

  it.each(['2lAAAA', '1lAAAA', ''])('a ref with the unreadable fingerprint %j is stale', async (fingerprint) => {
    const { after } = await anchored({ 'cart.py': CART }, { ...lines('cart.py', 4, 6), fingerprint });
    expect(await after({})).toBe('stale cart.py:4-6');
  });
});

describe('patching', () => {
  it('keeps a stale claim stale when it is read and sent back, or reworded', async () => {
    const { anchors, stored, after } = await cart();
    await after({ 'cart.py': `#\n${EDITED}` });
    for (const sent of [lines('cart.py', 4, 6), lines('cart.py', 5, 7)]) {
      expect(await anchors.anchor(stored, stateWith(sent))).toEqual(stored);
      const reworded = await anchors.anchor(stored, stateWith({ ...sent, note: 'Adds tax' }));
      expect(refsIn(await anchors.resolve(reworded))).toMatchObject([
        { freshness: 'stale', start_line: 5, note: 'Adds tax' },
      ]);
    }
  });

  it('keeps the anchor of a symbol that is named again', async () => {
    const { anchors, stored, after } = await anchored({ 'cart.py': CART }, { path: 'cart.py', symbol: 'total' });
    await after({ 'cart.py': EDITED });
    expect(await anchors.anchor(stored, stateWith({ path: 'cart.py', symbol: 'total' }))).toEqual(stored);
  });

  it('heals a ref by reanchor, or by another place, but not one whose code is gone', async () => {
    const { anchors, stored, after } = await cart();
    const shown = async (next = stored, ids = ['node']) =>
      refsIn(await anchors.resolve(await anchors.anchor(stored, next, ids))).map(summary);
    await after({ 'cart.py': `#\n${EDITED}` });
    expect(await shown()).toEqual(['fresh cart.py:5-7']);
    expect(await shown(stateWith(lines('cart.py', 9, 10)), [])).toEqual(['fresh cart.py:9-10']);
    await after({ 'cart.py': TOP + REST });
    expect(await shown()).toEqual(['missing cart.py:4-6']);
  });

  it('refuses a ref through a link that leaves the workspace, and never reads one that does so later', async () => {
    const outside = makeFolder({ 'cart.py': CART });
    const { root, anchors, stored, after } = await anchored({ 'src/cart.py': CART }, lines('src/cart.py', 4, 6));
    renameSync(join(root, 'src'), join(outside, 'old'));
    symlinkSync(outside, join(root, 'src'));
    await expect(anchors.anchor(undefined, stateWith({ path: 'src/cart.py' }))).rejects.toMatchObject({
      code: 'invalidPatch',
      message: expect.stringContaining('code_refs[0].path: "src/cart.py" leads out of the workspace'),
    });
    expect(await after({})).toBe('missing src/cart.py:4-6');
    expect((await anchors.explain(refsIn(stored)[0]!)).now).toBeNull();
  });
});

describe('reading', () => {
  it('derives the dirty paths and the freshness of the graphs', async () => {
    const { anchors, stored, after } = await cart();
    expect((await anchors.resolve(stored)).churn).toEqual({ graph_freshness: 'fresh' });
    await after({ 'cart.py': EDITED });
    expect(await anchors.resolve(stored)).toMatchObject({
      graph_frontier: { dirty_paths: ['cart.py'] },
      churn: { graph_freshness: 'stale' },
    });
    expect(JSON.stringify(stored)).not.toMatch(/freshness|dirty/);
  });

  it('reads no file and gives the same object while nothing changes, even with code missing', async () => {
    const root = makeFolder({ 'cart.py': CART, 'gone.py': 'def gone(first, second):\n    return first\n' });
    const anchors = new Anchors(root);
    const stored = await anchors.anchor(undefined, stateWith(lines('cart.py', 4, 6), lines('gone.py', 1, 2)));
    writeFiles(root, { 'gone.py': null });
    await setTimeout(60);
    const first = await anchors.resolve(stored);
    expect(readFileSync).toHaveBeenCalledWith(join(root, 'cart.py'));
    vi.mocked(readFileSync).mockClear();
    expect(await anchors.resolve(stored)).toBe(first);
    expect(readFileSync).not.toHaveBeenCalled();
  });

  it('explains a ref by its text then and now', async () => {
    const kept = new Map<string, string>();
    const put = (text: string) => {
      const digest = createHash('sha256').update(text).digest('hex');
      kept.set(digest, text);
      return digest;
    };
    const root = makeFolder({ 'cart.py': CART });
    const anchors = new Anchors(root, { texts: { put, get: (digest) => kept.get(digest) } });
    const [ref] = refsIn(await anchors.anchor(undefined, stateWith(lines('cart.py', 4, 6))));
    writeFiles(root, { 'cart.py': EDITED });
    const [before, now] = [TOTAL.trimEnd(), TOTAL.trimEnd().replace('1 +', '1 -')];
    expect(await anchors.explain(ref!)).toMatchObject({ ref: { freshness: 'stale' }, before, now });
    expect(await anchors.explain(lines('cart.py', 2, 2))).toMatchObject({ before: null, now: 'RATE = 0.2' });
  });
});
