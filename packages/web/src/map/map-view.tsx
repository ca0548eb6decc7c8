import './map.css';
import type { EpiphanyThreadState } from '@epiphany/protocol';
import { ReactFlowProvider } from '@xyflow/react';
import { useMemo } from 'react';
import { navigate } from '../app/navigation.js';
import type { Route } from '../app/route.js';
import { useScope } from '../data/scope.js';
import { useEscape } from '../ui/keys.js';
import { Segmented } from '../ui/segmented.js';
import { plural } from '../ui/wording.js';
import { Inspector } from './inspector.js';
import { MapCanvas } from './map-canvas.js';
import { buildMap, graphNames } from './map-model.js';
import { neighbourhood } from './neighbourhood.js';
import { NoMap } from './no-map.js';
import { Overview } from './overview.js';

const graphOptions = [
  ['both', 'Both'],
  ['dataflow', 'Dataflow'],
  ['architecture', 'Architecture'],
] as const;

interface MapViewProps {
  selectedId?: string;
  graph?: string;
}

const sizeOf = (state: EpiphanyThreadState | undefined, graph: (typeof graphNames)[number]): number =>
  state?.graphs?.[graph]?.nodes?.length ?? 0;

function Explorer({ state, selectedId, graph: wanted }: MapViewProps & { state: EpiphanyThreadState }) {
  const threadId = useScope().thread?.id;
  const map = useMemo(() => buildMap(state), [state]);
  const hasBoth = graphNames.every((name) => sizeOf(state, name) > 0);
  const graph = hasBoth ? graphNames.find((name) => name === wanted) : undefined;
  const selected = map.nodes.get(selectedId ?? '') ?? map.wires.get(selectedId ?? '');
  const shown = useMemo(() => {
    const focus = !selected ? [] : 'source' in selected ? [selected.source, selected.target] : [selected.id];
    return neighbourhood(map, focus, graph);
  }, [map, selected, graph]);

  const route = (node?: string, only?: string): Route => ({ threadId, view: 'map', params: { node, graph: only } });
  // A step into the other graph brings it into sight.
  const routeTo = (id?: string): Route => route(id, !id || map.nodes.get(id)?.graph === graph ? graph : undefined);
  useEscape(() => navigate(routeTo()));

  return (
    <div className="map-view">
      <div className="map-toolbar row">
        {hasBoth && (
          <Segmented
            label="Graph"
            options={graphOptions}
            value={graph ?? 'both'}
            onChange={(choice) => navigate(route(selectedId, choice === 'both' ? undefined : choice))}
          />
        )}
        <span className="faint grow truncate">
          {shown.nodes.length < shown.total
            ? `${shown.nodes.length} of ${plural(shown.total, 'node')}. Open one to see what is around it.`
            : `${plural(shown.total, 'node')}, ${plural(shown.wires.length, 'connection')}`}
        </span>
        {hasBoth && !graph && (
          <>
            <span className="legend faint">Edge</span>
            <span className="legend link faint">Link</span>
          </>
        )}
      </div>
      <ReactFlowProvider>
        <MapCanvas map={map} shown={shown} selectedId={selected?.id} routeTo={routeTo} />
      </ReactFlowProvider>
      <aside className="side-panel scroll" aria-label="Details" key={selected?.id}>
        {selected ? (
          <Inspector map={map} record={selected} routeTo={routeTo} />
        ) : (
          <Overview map={map} routeTo={routeTo} missingId={selectedId} />
        )}
      </aside>
    </div>
  );
}

export function MapView(props: MapViewProps) {
  const { state } = useScope();
  return state && graphNames.some((name) => sizeOf(state, name) > 0) ? (
    <Explorer state={state} {...props} />
  ) : (
    <NoMap />
  );
}
