import { clip } from '@epiphany/protocol';
import { BaseEdge, Handle, Position, type Edge, type EdgeProps, type Node, type NodeProps } from '@xyflow/react';
import { Fragment, type FocusEvent } from 'react';
import { Link } from '../app/navigation.js';
import type { Route } from '../app/route.js';
import { isOutdated } from '../data/records.js';
import { Badge } from '../ui/status.js';
import { freshnessStatus, frontierStatus } from '../ui/statuses.js';
import type { Curve } from './curve.js';
import type { MapNode, Wire } from './map-model.js';

/** How an element stands to the selection. */
export type Emphasis = 'selected' | 'near' | 'far' | 'none';

interface CardData extends Record<string, unknown> {
  node: MapNode;
  to: Route;
  emphasis: Emphasis;
  /** How many of its wires lead to nodes that are not drawn. */
  beyond: number;
  reveal: () => void;
}

export type FlowNode = Node<CardData, 'card'> | Node<{ title: string }, 'lane'>;
export type FlowEdge = Edge<{ wire: Wire; curve: Curve; emphasis: Emphasis; labelled: boolean }, 'wire'>;

export function RecordBadges({ record }: { record: Pick<MapNode, 'frontier' | 'freshness'> }) {
  return (
    <>
      {record.frontier && <Badge {...frontierStatus} />}
      {record.freshness !== 'fresh' && <Badge {...freshnessStatus[record.freshness]} />}
    </>
  );
}

function Card({ data: { node, to, emphasis, beyond, reveal } }: NodeProps<Node<CardData>>) {
  const onFocus = (event: FocusEvent<HTMLElement>): void => {
    if (event.currentTarget.matches(':focus-visible')) reveal();
  };
  const detail = node.purpose ?? node.code_refs?.find(({ path }) => path !== node.title)?.path;
  return (
    <>
      <Link
        to={to}
        className="map-node"
        title={[node.title, node.purpose].filter(Boolean).join('\n')}
        aria-current={emphasis === 'selected' || undefined}
        data-emphasis={emphasis}
        data-freshness={node.freshness}
        data-frontier={node.frontier}
        draggable={false}
        onFocus={onFocus}
      >
        <span className="row">
          <strong className="grow">
            {node.shortTitle.split(/(?<=[/_])|(?=\.)/).map((part, index) => (
              <Fragment key={index}>
                {index > 0 && <wbr />}
                {part}
              </Fragment>
            ))}
          </strong>
          {beyond > 0 && <span className="beyond">+{beyond}</span>}
        </span>
        {detail && <span className="detail">{detail}</span>}
        <span className="flags">
          <RecordBadges record={node} />
        </span>
      </Link>
      <Handle type="target" position={Position.Top} isConnectable={false} />
      <Handle type="source" position={Position.Bottom} isConnectable={false} />
    </>
  );
}

const Lane = ({ data }: NodeProps<Node<{ title: string }>>) => <div className="map-lane">{data.title}</div>;

const MAX_LABEL = 26;

function WireLine({ data }: EdgeProps<FlowEdge>) {
  if (!data) return null;
  const { wire, curve, emphasis, labelled } = data;
  const strong = emphasis === 'near' || wire.frontier;
  const label = wire.label && clip(wire.label, MAX_LABEL);
  const text = isOutdated(wire) ? freshnessStatus[wire.freshness].label : labelled && label;
  return (
    <g className="map-wire" data-emphasis={emphasis} data-strong={strong} data-link={wire.isLink}>
      <BaseEdge path={curve.path} interactionWidth={14} markerEnd={wire.isLink ? undefined : `url(#arrow-${strong})`} />
      {text && (
        <text {...curve.middle} data-tone={freshnessStatus[wire.freshness].tone} data-outdated={isOutdated(wire)}>
          {text}
        </text>
      )}
    </g>
  );
}

export function Arrowheads() {
  return (
    <svg className="arrowheads" aria-hidden>
      {[true, false].map((strong) => (
        <marker
          key={String(strong)}
          id={`arrow-${strong}`}
          data-strong={strong}
          markerUnits="userSpaceOnUse"
          markerWidth={8}
          markerHeight={8}
          refX={7}
          refY={4}
          orient="auto"
        >
          <path d="M1,0.5 7.5,4 1,7.5Z" />
        </marker>
      ))}
    </svg>
  );
}

export const nodeTypes = { card: Card, lane: Lane };
export const edgeTypes = { wire: WireLine };
