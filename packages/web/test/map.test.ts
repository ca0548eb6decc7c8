import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { backbone } from '../src/map/backbone.js';
import { drawnWires, shapesOf } from '../src/map/drawing.js';
import { findRecords } from '../src/map/find-records.js';
import { layOut, NODE_HEIGHT, NODE_WIDTH } from '../src/map/layout.js';
import { buildMap } from '../src/map/map-model.js';
import { neighbourhood } from '../src/map/neighbourhood.js';

const range = (count) => Array.from({ length: count }, (_, index) => index);
const graph = (count, pairs, prefix = 'n') => ({
  nodes: range(count).map((index) => ({ id: `${prefix}${index}`, title: `Node ${index}` })),
  edges: pairs.map(([from, to], index) => ({
    id: `${prefix}-e${index}`,
    source_id: `${prefix}${from}`,
    target_id: `${prefix}${to}`,
    kind: 'imports',
  })),
});
const chain = (count) =>
  graph(
    count,
    range(count - 1).map((index) => [index, index + 1]),
  );
const mapOf = (architecture, rest = {}) => buildMap({ revision: 0, graphs: { architecture }, ...rest });
const ids = ({ nodes }) => nodes.map(({ id }) => id);
const place = (map) => layOut(shapesOf(neighbourhood(map, [])));
const draw = (map, selectedId) =>
  drawnWires([...map.wires.values()], shapesOf(neighbourhood(map, [])), place(map), selectedId);
const anyGraph = fc
  .integer({ min: 1, max: 24 })
  .chain((count) =>
    fc
      .array(fc.tuple(fc.nat(count - 1), fc.nat(count - 1)), { maxLength: 40, size: 'max' })
      .map((pairs) => graph(count, pairs)),
  );

describe('the neighbourhood', () => {
  test('of a small map is all of it', () => {
    expect(neighbourhood(mapOf(chain(60)), ['n3']).nodes).toHaveLength(60);
  });

  test('of a node in a large map is the nodes nearest to it', () => {
    const shown = neighbourhood(mapOf(chain(2000)), ['n1000']);
    expect(shown.total).toBe(2000);
    expect(ids(shown)).toEqual(range(24).map((index) => `n${988 + index}`));
    expect(shown.wires).toHaveLength(23);
  });

  test('with nothing open starts from the frontier and what is stale', () => {
    const architecture = chain(2000);
    architecture.nodes[1500].code_refs = [{ path: 'a.ts', freshness: 'stale' }];
    const shown = neighbourhood(mapOf(architecture, { graph_frontier: { active_node_ids: ['n700'] } }), []);
    expect(ids(shown)).toEqual(expect.arrayContaining(['n699', 'n700', 'n701', 'n1499', 'n1500', 'n1501']));
  });

  test('follows links into the other graph, unless one graph is asked for', () => {
    const links = [{ id: 'l', dataflow_node_id: 'd0', architecture_node_id: 'n50' }];
    const map = buildMap({ revision: 0, graphs: { architecture: chain(100), dataflow: graph(1, [], 'd'), links } });
    expect(ids(neighbourhood(map, ['n50']))).toContain('d0');
    expect(ids(neighbourhood(map, ['n50'], 'architecture'))).not.toContain('d0');
  });
});

test('a start that most titles share is left off the cards', () => {
  const titles = ['@shop/cart', '@shop/web/ui', '@shop/pay', 'scripts'];
  const map = mapOf({ nodes: titles.map((title) => ({ id: title, title })) });
  expect([...map.nodes.values()].map(({ shortTitle }) => shortTitle)).toEqual(['cart', 'web/ui', 'pay', 'scripts']);
});

describe('the backbone', () => {
  const edge = (source, target, relation = 'imports') => ({ source, target, relation });
  const reach = (edges, start) => {
    const reached = new Set([start]);
    for (const id of reached) for (const { source, target } of edges) if (source === id) reached.add(target);
    return reached;
  };

  test('drops a short cut, but not one of another kind', () => {
    const path = [edge('a', 'b'), edge('b', 'c')];
    expect(backbone([edge('a', 'c'), ...path])).toEqual(path);
    expect(backbone([edge('a', 'c', 'spawns'), ...path])).toHaveLength(3);
  });

  test('reaches all that the whole graph does', () => {
    const property = fc.property(anyGraph, ({ nodes, edges }) => {
      const all = edges.map(({ source_id, target_id }) => edge(source_id, target_id));
      const kept = backbone(all);
      for (const { id } of nodes) expect(reach(kept, id)).toEqual(reach(all, id));
    });
    fc.assert(property, { seed: 1 });
  });

  test('is drawn alone until a node is opened, which then shows all its edges', () => {
    const map = mapOf(
      graph(3, [
        [0, 1],
        [1, 2],
        [0, 2],
      ]),
    );
    expect(draw(map)).toHaveLength(2);
    expect(draw(map, 'n0')).toHaveLength(3);
  });
});

describe('the layout', () => {
  test('places every node inside its lane and clear of the others, whatever the graph', () => {
    const property = fc.property(anyGraph, (architecture) => {
      const map = mapOf(architecture);
      const placement = place(map);
      const corners = [...placement.corners.values()];
      const outside = corners.filter(
        ({ x, y }) => !(x > 0 && y > 0 && x + NODE_WIDTH < placement.width && y + NODE_HEIGHT < placement.height),
      );
      const overlapping = corners.filter((a) =>
        corners.some((b) => a !== b && Math.abs(a.x - b.x) < NODE_WIDTH && Math.abs(a.y - b.y) < NODE_HEIGHT),
      );
      expect([corners.length, outside, overlapping]).toEqual([architecture.nodes.length, [], []]);
      for (const { curve } of draw(map, 'n0')) expect(curve.path).not.toContain('NaN');
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test('runs no link behind a card, nor an edge within a row', () => {
    const anyLinks = fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 1, maxLength: 8 });
    const property = fc.property(anyGraph, anyGraph, anyLinks, (architecture, flow, pairs) => {
      const dataflow = JSON.parse(JSON.stringify(flow).replace(/"n(?=[-\d])/g, '"d'));
      const links = pairs.map(([from, to], index) => ({
        id: `l${index}`,
        dataflow_node_id: `d${from % dataflow.nodes.length}`,
        architecture_node_id: `n${to % architecture.nodes.length}`,
      }));
      const map = buildMap({ revision: 0, graphs: { architecture, dataflow, links } });
      const { corners } = place(map);
      const isLevel = ({ source, target }) => source !== target && corners.get(source).y === corners.get(target).y;
      for (const { curve } of draw(map, 'n0').filter(({ wire }) => wire.isLink || isLevel(wire))) {
        // A curve stays within the box of its points, taken two at a time.
        const points = [...curve.path.matchAll(/(-?[\d.]+),(-?[\d.]+)/g)].map(([, x, y]) => [Number(x), Number(y)]);
        const crosses = ({ x, y }, [ax, ay], [bx, by]) =>
          Math.max(ax, bx) > x + 1 &&
          Math.min(ax, bx) < x + NODE_WIDTH - 1 &&
          Math.max(ay, by) > y + 1 &&
          Math.min(ay, by) < y + NODE_HEIGHT - 1;
        expect(
          [...corners.values()].filter((card) => points.slice(1).some((to, at) => crosses(card, points[at], to))),
        ).toEqual([]);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });

  test.each([
    [
      'a hub',
      graph(
        24,
        range(23).map((index) => [0, index + 1]),
      ),
    ],
    ['unconnected nodes', graph(24, [])],
  ])('wraps %s instead of making one long row', (_, architecture) => {
    expect(place(mapOf(architecture)).width).toBeLessThan(7 * NODE_WIDTH);
  });

  test('takes ids that mean something to JavaScript', () => {
    const nodes = ['constructor', '__proto__', 'toString'].map((id) => ({ id, title: id }));
    const edges = [{ id: 'valueOf', source_id: 'constructor', target_id: '__proto__', kind: 'imports' }];
    const { corners } = place(mapOf({ nodes, edges }));
    expect(corners.get('constructor').y).toBeLessThan(corners.get('__proto__').y);
  });
});

test('finding a node ranks an exact title first, and takes words in any order', () => {
  const titles = ['prepare_request', 'Requests session', 'Parser', 'request', 'Request', 'RequestContext'];
  const nodes = titles.map((title, index) => ({
    id: `n${index}`,
    title,
    code_refs: [{ path: `src/part${index}.py` }],
  }));
  nodes[2].purpose = 'Reads a request';
  const found = (query) => findRecords(mapOf({ nodes }), query).map(({ title }) => title);
  expect(found('Request')).toEqual([
    'Request',
    'request',
    'RequestContext',
    'prepare_request',
    'Requests session',
    'Parser',
  ]);
  expect([found(' context  request'), found('part1.py req'), found('request nothing')]).toEqual([
    ['RequestContext'],
    ['Requests session'],
    [],
  ]);
});
