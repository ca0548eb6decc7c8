import { GAP, NODE_HEIGHT, NODE_WIDTH, type Point } from './layout.js';

export interface Curve {
  /** SVG path data. */
  path: string;
  middle: Point;
}

const CORNER = 10;
/** How far above a row a line runs that goes over it: clear of the cards' badges. */
const CLEARANCE = 16;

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

/** A path along these corners, each of them rounded. */
function rounded([first = { x: 0, y: 0 }, ...rest]: Point[]): string {
  const towards = (from: Point, to: Point): Point => {
    const share = Math.min(0.5, CORNER / (Math.hypot(to.x - from.x, to.y - from.y) || 1));
    return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  };
  return rest.reduce((path, corner, index) => {
    const next = rest[index + 1];
    if (!next) return `${path}L${corner.x},${corner.y}`;
    const [from, to] = [towards(corner, rest[index - 1] ?? first), towards(corner, next)];
    return `${path}L${from.x},${from.y}Q${corner.x},${corner.y} ${to.x},${to.y}`;
  }, `M${first.x},${first.y}`);
}

/** From a card to the upright line at `x`: straight from its side or, where cards are in the way, over their tops. */
function wayOut(card: Point, x: number, cards: Point[]): Point[] {
  const rightwards = x > card.x;
  const [left, right] = rightwards ? [card.x + NODE_WIDTH, x] : [x, card.x];
  const isBlocked = cards.some((other) => other.y === card.y && other.x + NODE_WIDTH > left && other.x < right);
  const { y } = centre(card);
  if (!isBlocked)
    return [
      { x: rightwards ? left : right, y },
      { x, y },
    ];
  const at = card.x + (rightwards ? NODE_WIDTH - 20 : 14);
  return [
    { x: at, y: card.y },
    { x: at, y: card.y - CLEARANCE },
    { x, y: card.y - CLEARANCE },
  ];
}

/** A link does its climbing at `x`, between the lanes, so that it passes behind no card. */
export function linkCurve(source: Point, target: Point, x: number, cards: Point[]): Curve {
  const [out, into] = [wayOut(source, x, cards), wayOut(target, x, cards).toReversed()];
  return { path: rounded([...out, ...into]), middle: between(out.at(-1) ?? source, into[0] ?? target) };
}

/** To a card of the same row, over those in between. */
function over(source: Point, target: Point): Curve {
  const [from, to, y] = [centre(source).x, centre(target).x, source.y - CLEARANCE - 8];
  const corners = [
    { x: from, y: source.y },
    { x: from, y },
    { x: to, y },
    { x: to, y: target.y },
  ];
  return { path: rounded(corners), middle: { x: (from + to) / 2, y } };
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

export function curveBetween(source: Point, target: Point, bends: Point[], cards: Point[]): Curve {
  if (source === target) return loop(source);
  if (source.y !== target.y) return along(source, target, bends);
  const isBetween = ({ x, y }: Point): boolean => y === source.y && (x - source.x) * (target.x - x) > 0;
  return cards.some(isBetween) ? over(source, target) : across(source, target);
}
