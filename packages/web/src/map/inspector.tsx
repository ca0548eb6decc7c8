import { ArrowLeft, ArrowRight, Link2, X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { Link, navigate } from '../app/navigation.js';
import type { Route } from '../app/route.js';
import { Anchors } from '../code/anchors.js';
import { Button } from '../ui/button.js';
import { Paged } from '../ui/paged.js';
import { Section } from '../ui/section.js';
import { Badge } from '../ui/status.js';
import { RecordBadges } from './flow-elements.js';
import { otherEnd, type MapModel, type MapNode, type Wire } from './map-model.js';
import { RecordIcon } from './overview.js';

interface InspectorProps {
  map: MapModel;
  record: MapNode | Wire;
  routeTo: (id?: string) => Route;
}

function Connections({ map, record, routeTo }: InspectorProps) {
  const rows =
    'source' in record
      ? [...new Set([record.source, record.target])].map((id) => ({ wire: record, id }))
      : (map.wiresAt.get(record.id) ?? []).map((wire) => ({ wire, id: otherEnd(wire, record.id) }));
  if (rows.length === 0) return null;
  return (
    <Section title="Connections" count={rows.length}>
      <Paged items={rows} pageSize={30} className="record-list">
        {({ wire, id }) => {
          const [Icon, way] = wire.isLink
            ? [Link2, 'Linked to']
            : wire.target === id
              ? [ArrowRight, 'To']
              : [ArrowLeft, 'From'];
          return (
            <li key={`${wire.id} ${id}`} className="connection row">
              <Link className="list-row grow" to={routeTo(id)}>
                <Icon aria-label={way} />
                <span className="truncate">{map.nodes.get(id)?.title}</span>
              </Link>
              <Link className="list-row faint" to={routeTo(wire.id)} title={`Open ${wire.title}`}>
                <span className="truncate">{wire.label ?? wire.relation}</span>
                <RecordBadges record={wire} />
              </Link>
            </li>
          );
        }}
      </Paged>
    </Section>
  );
}

export function Inspector(props: InspectorProps) {
  const { record, routeTo } = props;
  const heading = useRef<HTMLHeadingElement>(null);
  // The link that opened this may have gone with the previous panel, taking the keyboard's place with it.
  useEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus();
  }, []);

  return (
    <article className="inspector stack">
      <header className="stack">
        <div className="row faint">
          <RecordIcon record={record} />
          <span className="grow">{record.kind}</span>
          {record.status && <Badge label={record.status} />}
          <RecordBadges record={record} />
          <Button variant="quiet" icon={X} label="Close" onClick={() => navigate(routeTo())} />
        </div>
        <h2 className="title" ref={heading} tabIndex={-1}>
          {record.title}
        </h2>
        {record.purpose && <p className="purpose prose">{record.purpose}</p>}
      </header>
      {record.mechanism && (
        <Section title="How it works">
          <p className="soft prose">{record.mechanism}</p>
        </Section>
      )}
      {record.metaphor && (
        <Section title="Think of it as">
          <p className="soft prose">{record.metaphor}</p>
        </Section>
      )}
      {record.code_refs?.length ? (
        <Section title="Code">
          <Anchors record={record} about={`${record.title} ${record.purpose ?? ''}`.slice(0, 500)} />
        </Section>
      ) : null}
      <Connections {...props} />
    </article>
  );
}
