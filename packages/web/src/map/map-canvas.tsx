import '@xyflow/react/base.css';
import { getViewportForBounds, Panel, ReactFlow, useReactFlow, useViewport } from '@xyflow/react';
import { Maximize, Minus, Plus } from 'lucide-react';
import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { navigate } from '../app/navigation.js';
import type { Route } from '../app/route.js';
import { Button } from '../ui/button.js';
import { humanise } from '../ui/wording.js';
import { drawnWires, shapesOf, type NamedShape } from './drawing.js';
import { Arrowheads, edgeTypes, nodeTypes, type Emphasis, type FlowEdge, type FlowNode } from './flow-elements.js';
import { layOut, NODE_HEIGHT, NODE_WIDTH, type Point } from './layout.js';
import type { MapModel } from './map-model.js';
import type { Neighbourhood } from './neighbourhood.js';

const MIN_ZOOM = 0.15;
/** Below this, titles cannot be read, so a map opens no smaller even if it then overflows. */
const LEGIBLE_ZOOM = 0.5;
/** Below this, a card gives all its room to its title. */
const DETAIL_ZOOM = 0.7;
const MARGIN = { top: '4px', bottom: '56px', x: '20px' } as const;

interface MapCanvasProps {
  map: MapModel;
  shown: Neighbourhood;
  selectedId?: string;
  routeTo: (id?: string) => Route;
}

/** The same array for as long as its content is the same. */
function useStable(shapes: NamedShape[]): NamedShape[] {
  const [stable, setStable] = useState(shapes);
  if (stable !== shapes && JSON.stringify(stable) !== JSON.stringify(shapes)) setStable(shapes);
  return stable;
}

function ZoomControls({ onFit }: { onFit: () => void }) {
  const flow = useReactFlow();
  const { zoom } = useViewport();
  return (
    <Panel position="bottom-left" className="card zoom" data-distant={zoom < DETAIL_ZOOM}>
      <Button variant="quiet" repeats icon={Minus} label="Zoom out" onClick={() => void flow.zoomOut()} />
      <Button variant="quiet" repeats icon={Plus} label="Zoom in" onClick={() => void flow.zoomIn()} />
      <Button variant="quiet" icon={Maximize} label="Fit to the window" onClick={onFit} />
    </Panel>
  );
}

export function MapCanvas({ map, shown, selectedId, routeTo }: MapCanvasProps) {
  const flow = useReactFlow();
  const frame = useRef<HTMLDivElement>(null);
  const shapes = useStable(useMemo(() => shapesOf(shown), [shown]));
  const placement = useMemo(() => layOut(shapes), [shapes]);

  /** Pans to a node, if it is out of sight. */
  const reveal = (corner: Point | undefined, { x, y, zoom } = flow.getViewport()): void => {
    const { clientWidth = 0, clientHeight = 0 } = frame.current ?? {};
    const shift = (start: number, size: number, room: number): number =>
      start < 0 || start + size > room ? (room - size) / 2 - start : 0;
    void flow.setViewport({
      x: corner ? x + shift(corner.x * zoom + x, NODE_WIDTH * zoom, clientWidth) : x,
      y: corner ? y + shift(corner.y * zoom + y, NODE_HEIGHT * zoom, clientHeight) : y,
      zoom,
    });
  };
  const selectedCorner = placement.corners.get(map.wires.get(selectedId ?? '')?.source ?? selectedId ?? '');
  const fit = (minZoom: number): void => {
    const { clientWidth = 0, clientHeight = 0 } = frame.current ?? {};
    const bounds = { x: 0, y: 0, width: placement.width, height: placement.height };
    const viewport = getViewportForBounds(bounds, clientWidth, clientHeight, minZoom, 1.1, MARGIN);
    reveal(selectedCorner, { ...viewport, x: Math.max(viewport.x, 20), y: Math.max(viewport.y, 4) });
  };
  const fitLegibly = useEffectEvent(() => fit(LEGIBLE_ZOOM));
  const revealSelected = useEffectEvent(() => reveal(selectedCorner));
  useEffect(() => {
    if (!flow.viewportInitialized || !frame.current) return undefined;
    const observer = new ResizeObserver(() => fitLegibly());
    observer.observe(frame.current);
    return () => observer.disconnect();
  }, [flow.viewportInitialized, placement]);
  useEffect(() => revealSelected(), [selectedId]);

  const wires = drawnWires(shown.wires, shapes, placement, selectedId);
  const nearIds = new Set(wires.flatMap(({ wire, near }) => (near ? [wire.source, wire.target] : [])));
  const emphasis = (near: boolean): Emphasis => (near ? 'near' : nearIds.size > 0 ? 'far' : 'none');
  const sized = (width: number, height: number) => ({ width, height, measured: { width, height } });

  const lanes = placement.lanes.map(({ x, y, width, height }, index): FlowNode => {
    const title = humanise(shapes[index]?.graph ?? '');
    return {
      id: `lane ${index}`,
      type: 'lane',
      position: { x, y },
      ...sized(width, height),
      zIndex: -1,
      data: { title },
    };
  });
  const cards = shown.nodes.flatMap((node): FlowNode | [] => {
    const position = placement.corners.get(node.id);
    if (!position) return [];
    const hidden = (id: string): boolean => !placement.corners.has(id) && map.nodes.get(id)?.graph === node.graph;
    const data = {
      node,
      to: routeTo(node.id),
      emphasis: node.id === selectedId ? ('selected' as const) : emphasis(nearIds.has(node.id)),
      beyond: map.wiresAt.get(node.id)?.filter(({ source, target }) => hidden(source) || hidden(target)).length ?? 0,
      reveal: () => reveal(position),
    };
    return { id: `node ${node.id}`, type: 'card', position, ...sized(NODE_WIDTH, NODE_HEIGHT), data };
  });
  // Tab follows the order in which the eye reads.
  cards.sort((a, b) => a.position.y - b.position.y || a.position.x - b.position.x);
  const edges = wires.map(({ wire, curve, near }): FlowEdge => {
    const labelled = !wire.isLink && (wire.id === selectedId || map.nodes.get(wire.source)?.graph === 'dataflow');
    const ends = { source: `node ${wire.source}`, target: `node ${wire.target}`, ariaLabel: wire.title };
    return { id: wire.id, type: 'wire', ...ends, data: { wire, curve, labelled, emphasis: emphasis(near) } };
  });

  return (
    <div className="map-canvas" ref={frame} role="region" aria-label="Graph">
      <Arrowheads />
      <ReactFlow
        nodes={[...lanes, ...cards]}
        edges={edges}
        nodeTypes={nodeTypes}
        edgeTypes={edgeTypes}
        minZoom={MIN_ZOOM}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        deleteKeyCode={null}
        panActivationKeyCode={null}
        panOnScroll
        onEdgeClick={(_event, { id }) => navigate(routeTo(id))}
        onPaneClick={() => navigate(routeTo())}
      >
        <ZoomControls onFit={() => fit(MIN_ZOOM)} />
      </ReactFlow>
    </div>
  );
}
