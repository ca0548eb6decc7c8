import { GAP, NODE_HEIGHT, NODE_WIDTH, type Point } from './layout.js';

export interface Curve {
  /** SVG path data. */
  path: string;
  middle: Point;
}

const centre = ({ x, y }: Point): Point => ({ x: x + NODE_WIDTH / 2, y: y + NODE_HEIGHT / 2 });
const between = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** From one node's side to the other's, given their top left corners. */
function across(source: Point, target: Point): Curve {
  const side = (Math.sign(target.x - source.x) * NODE_WIDTH) / 2;
  const from = { ...centre(source), x: centre(source).x + side };
  const to = { ...centre(target), x: centre(target).x - side };
  const middle = between(from, to);
  return { path: `M${from.x},${from.y}C${middle.x},${from.y} ${middle.x},${to.y} ${to.x},${to.y}`, middle };
}

/**
 * A link does its climbing between the lanes, and then runs level. Where other nodes of the row are in its way, it runs
 * above them, so that it seems to touch none.
 */
export function linkCurve(source: Point, target: Point, laneEdge: number, blocked: boolean): Curve {
  const from = { x: source.x + NODE_WIDTH, y: centre(source).y };
  const y = blocked ? target.y - 14 : centre(target).y;
  const turn = (from.x + laneEdge) / 2;
  const level = blocked ? `H${target.x + 4}q10,0 10,10V${target.y}` : `H${target.x}`;
  const path = `M${from.x},${from.y}C${turn},${from.y} ${turn},${y} ${laneEdge},${y}${level}`;
  return { path, middle: between(from, { x: laneEdge, y }) };
}

/** Down, or up, from one node to the other, passing straight through each row at its bend. */
function along(source: Point, target: Point, bends: Point[]): Curve {
  const half = (Math.sign(target.y - source.y) * NODE_HEIGHT) / 2;
  const [start, end] = [centre(source), centre(target)];
  // Ends lean towards where the edge goes, so that a node's edges fan out. One going up keeps clear of its twin.
  const lean = (at: Point, towards: Point): number =>
    at.x + Math.max(-56, Math.min(56, (towards.x - at.x) / 6)) + (half < 0 ? 18 : 0);
  const first = { x: lean(start, bends[0] ?? end), y: start.y + half };
  const last = { x: lean(end, bends.at(-1) ?? start), y: end.y - half };

  let path = `M${first.x},${first.y}`;
  let at = first;
  const curveTo = (to: Point): void => {
    const { y } = between(at, to);
    path += `C${at.x},${y} ${to.x},${y} ${to.x},${to.y}`;
  };
  for (const { x, y } of bends) {
    curveTo({ x, y: y - half });
    at = { x, y: y + half };
    path += `V${at.y}`;
  }
  // A straight end keeps the arrowhead in line.
  curveTo({ x: last.x, y: last.y - Math.sign(half) * 7 });
  // A gap between two rows is crowded with short edges' labels, so a long edge has its own in a row that it passes.
  return { path: `${path}V${last.y}`, middle: bends[bends.length >> 1] ?? between(at, last) };
}

function loop({ x, y }: Point): Curve {
  const right = x + NODE_WIDTH;
  return {
    path: `M${right},${y + NODE_HEIGHT / 2 - 10}c22,-8 22,28 0,20`,
    middle: { x: right + 16, y: y + NODE_HEIGHT / 2 },
  };
}

/** For an edge that the layout made no room for: in each row on its way, the free place nearest the straight line. */
export function findBends(source: Point, target: Point, rows: { y: number; xs: number[] }[]): Point[] {
  const crossed = rows.filter(({ y }) => (y - source.y) * (target.y - y) > 0);
  return (source.y < target.y ? crossed : crossed.toReversed()).map(({ y, xs }) => {
    const straight = centre(source).x + ((target.x - source.x) * (y - source.y)) / (target.y - source.y);
    const reach = (NODE_WIDTH + GAP.x) / 2;
    const blocker = xs.map((x) => x + NODE_WIDTH / 2).find((middle) => Math.abs(middle - straight) < reach);
    const x = blocker === undefined ? straight : blocker + (straight < blocker ? -reach : reach);
    return { x, y: y + NODE_HEIGHT / 2 };
  });
}

export function curveBetween(source: Point, target: Point, bends: Point[]): Curve {
  if (source === target) return loop(source);
  return source.y === target.y ? across(source, target) : along(source, target, bends);
}
