import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, git, makeFolder, makeRepository, readText } from '@epiphany/test-kit';
import { describe, expect, it } from 'vitest';
import { Anchors, createMap, MAP_PATH, mapJsonSchema, mapOf, mapToMermaid, readMap, writeMap } from '../src/index.js';

const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
const SAMPLE = fixture('map-v1.json');
const read = (text: string | Uint8Array) => readMap(makeFolder({ [MAP_PATH]: text }));
const lineOf = (part: string) => SAMPLE.split('\n').findIndex((line) => line.includes(part)) + 1;

describe('reading a map', () => {
  it('gives nothing where there is none', async () => {
    expect(await readMap(makeFolder())).toBeUndefined();
  });

  it('still understands the fingerprints of version 1', async () => {
    const root = makeFolder({ [MAP_PATH]: SAMPLE, 'src/cart.py': fixture('cart.py') });
    const shown = await new Anchors(root).resolve({ revision: 0, ...(await readMap(root)) });
    expect(shown.churn).toEqual({ graph_freshness: 'fresh' });
    expect(shown.invariants).toMatchObject([
      { status: 'assumed', code_refs: [{ symbol: 'total', freshness: 'fresh' }] },
    ]);
  });

  it('is the same with CRLF and a BOM', async () => {
    expect(await read(`\uFEFF${SAMPLE.replaceAll('\n', '\r\n')}`)).toEqual(await read(SAMPLE));
  });

  it('ignores the origin and freshness of a record that was pasted from a state', async () => {
    const pasted = SAMPLE.replace('"check"', '"origin": "model", "check"').replace(
      '"path"',
      '"freshness": "stale", "path"',
    );
    expect(await read(pasted)).toEqual(await read(SAMPLE));
  });

  it('fills in what a person may leave out', async () => {
    const nodes = [{ id: 'a', title: 'A', code_refs: [{ path: '.\\src\\' }] }];
    const edges = [{ source_id: 'a', target_id: 'a', kind: 'calls' }];
    expect(
      (await read(JSON.stringify({ format_version: 1, graphs: { dataflow: { nodes, edges } } })))?.graphs?.dataflow,
    ).toMatchObject({
      nodes: [{ code_refs: [{ path: 'src' }] }],
      edges: [{ id: 'a--calls--a' }],
    });
  });

  it.each([
    ['"title": "Cart"', '"title": Cart', 'not valid JSON'],
    ['      "check"', '<<<<<<< HEAD\n      "check"', 'merge conflict'],
    ['"title": "Cart"', '"title": "Cart", "title": "Basket"', 'the key "title" is repeated'],
    ['"purpose"', '"porpoise"', 'graphs.architecture.nodes[0].porpoise: is not a key'],
    ['"purpose"', '"\\u001b[2J"', '"\\u001b[2J": is not a key'],
    ['"purpose"', '"__proto__"', '__proto__: is not a key'],
    ['"title": "Order"', '"title": "Order",', 'Remove the comma'],
    ['"title": "Cart"', '"title": 7', 'title: Invalid input: expected string'],
    ['"id": "shop"', '"id": "cart"', '"cart" is used twice'],
    ['"target_id": "cart"', '"target_id": "order"', '"order" is not a node of the architecture graph'],
    ['"path": "src"', '"path": "src/../.."', 'leads out of the workspace'],
    ['"path": "src"', '"path": "/etc"', 'leads out of the workspace'],
    ['"end_line": 6', '"end_line": 2', 'is before start_line'],
    ['"format_version": 1', '"format_version": 2', 'Upgrade Epiphany'],
  ])('names the line where %j became %j', async (from, to, cause) => {
    const error = await read(SAMPLE.replace(from, to)).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: 'invalidMap', message: expect.stringContaining(cause) });
    expect(error.message).toContain(`${MAP_PATH}:${lineOf(from)}: `);
  });

  it.each([
    ['empty', ''],
    ['not valid JSON', SAMPLE.slice(0, 300)],
    ['expected object', '[]'],
    ['not UTF-8', Buffer.from(`\uFEFF${SAMPLE}`, 'utf16le')],
    ['nested too deeply', '['.repeat(100_000)],
    ['over 8 MB', ' '.repeat(8 * 1024 * 1024 + 1)],
  ])('says "%s" of such a file', async (cause, text) => {
    await expect(read(text)).rejects.toMatchObject({ code: 'invalidMap', message: expect.stringContaining(cause) });
  });

  it('refuses links that leave the workspace, in a ref or as the map', async () => {
    const outside = makeFolder({ 'map.json': SAMPLE });
    const [viaRef, viaMap] = [makeFolder({ [MAP_PATH]: SAMPLE }), makeFolder()];
    symlinkSync(outside, join(viaRef, 'src'));
    symlinkSync(outside, join(viaMap, '.epiphany'));
    await expect(readMap(viaRef)).rejects.toThrow('leads out of the workspace');
    await expect(readMap(viaMap)).rejects.toThrow('leads out of the workspace');
    await expect(writeMap(viaMap, {})).rejects.toThrow('leads out of the workspace');
  });
});

describe('writing a map', () => {
  it('gives the same bytes whatever the order, and leaves out what belongs to a thread', async () => {
    const map = (await read(SAMPLE))!;
    const root = makeFolder();
    const { nodes, edges } = map.graphs!.architecture!;
    const shuffled = nodes!.toReversed().map(({ id, ...node }) => ({ origin: 'model' as const, ...node, id }));
    const invariants = map.invariants!.map((each) => ({ ...each, status: 'verified' as const }));
    const state = {
      revision: 9,
      objective: 'Ship',
      invariants,
      graphs: { ...map.graphs, architecture: { edges, nodes: shuffled } },
    };
    await createMap(root, mapOf(state));
    expect(readText(root, MAP_PATH)).toBe(SAMPLE);
  });

  it('never creates over a map, nor replaces one that it cannot read, nor writes a broken one', async () => {
    const root = makeFolder({ [MAP_PATH]: 'mine' });
    await expect(createMap(root, {})).rejects.toThrow('already exists');
    await expect(writeMap(root, {})).rejects.toThrow('not valid JSON');
    expect([readText(root, MAP_PATH), readdirSync(join(root, '.epiphany'))]).toEqual(['mine', ['map.json']]);
    const edges = [{ id: 'e', source_id: 'a', target_id: 'b', kind: 'calls' }];
    await expect(writeMap(makeFolder(), { graphs: { dataflow: { edges } } })).rejects.toThrow('is not a node');
  });

  it('keeps the $schema and the line endings of the file', async () => {
    const text = SAMPLE.replace('{\n', '{\n  "$schema": "./map.schema.json",\n').replaceAll('\n', '\r\n');
    const root = makeFolder({ [MAP_PATH]: text });
    await writeMap(root, (await readMap(root))!);
    expect(readText(root, MAP_PATH)).toBe(text);
  });

  it('lets git merge two branches that each add a node', async () => {
    const root = makeRepository({ [MAP_PATH]: SAMPLE });
    const add = async (id: string) => {
      const map = (await readMap(root))!;
      map.graphs!.architecture!.nodes!.push({ id, title: id });
      await writeMap(root, map);
      commitAll(root);
    };
    git(root, 'branch', 'other');
    await add('auth');
    git(root, 'checkout', '-q', 'other');
    await add('tax');
    git(root, 'merge', '-q', '--no-edit', 'main');
    expect((await readMap(root))?.graphs?.architecture?.nodes?.map(({ id }) => id)).toEqual([
      'auth',
      'cart',
      'shop',
      'tax',
    ]);
  });
});

it('the committed JSON Schema is the one that the code gives', async () => {
  await expect(`${JSON.stringify(mapJsonSchema(), null, 2)}\n`).toMatchFileSnapshot('../map.schema.json');
});

it('Mermaid shows both graphs, and no text can become syntax', async () => {
  const map = (await read(SAMPLE.replace('"Cart"', '"a\\"]\\nclick n0 <b>"')))!;
  expect(mapToMermaid(map)).toBe(`flowchart LR
  subgraph architecture
    n0["a#34;#93; click n0 #60;b#62;"]
    n1["Shop"]
    n1 -->|"imports"| n0
  end
  subgraph dataflow
    n2["Order"]
  end
  n2 -.-> n0
`);
});
