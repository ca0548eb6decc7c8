import { Box, Search, Spline, Workflow } from 'lucide-react';
import { useMemo } from 'react';
import { Link } from '../app/navigation.js';
import type { Route } from '../app/route.js';
import { FilePath } from '../code/file-path.js';
import { isOutdated } from '../data/records.js';
import { Callout } from '../ui/callout.js';
import { moveWithArrows, onKey } from '../ui/keys.js';
import { Paged } from '../ui/paged.js';
import { Section } from '../ui/section.js';
import { useRemembered } from '../ui/use-remembered.js';
import { findRecords } from './find-records.js';
import { RecordBadges } from './flow-elements.js';
import type { MapModel, MapNode, Wire } from './map-model.js';

interface OverviewProps {
  map: MapModel;
  routeTo: (id: string) => Route;
  /** What the address names, though the map does not have it. */
  missingId?: string;
}

export function RecordIcon({ record }: { record: MapNode | Wire }) {
  if ('source' in record) return <Spline />;
  return record.graph === 'dataflow' ? <Workflow /> : <Box />;
}

/** Every node as a list, with what needs attention first. It reaches what a large map does not draw. */
export function Overview({ map, routeTo, missingId }: OverviewProps) {
  const [filter, setFilter] = useRemembered('find a node');

  const groups = useMemo(() => {
    if (filter.trim())
      return [{ title: 'Matches', members: findRecords(map, filter) }].filter(({ members }) => members.length > 0);
    const records = [...map.nodes.values(), ...map.wires.values()];
    const groupOf = (record: MapNode | Wire): string =>
      isOutdated(record) ? 'Stale or missing' : record.frontier ? 'Frontier' : record.kind;
    return ['Stale or missing', 'Frontier', 'Dataflow', 'Architecture']
      .map((title) => ({ title, members: records.filter((record) => groupOf(record) === title) }))
      .filter(({ members }) => members.length > 0);
  }, [map, filter]);

  return (
    <div className="overview stack" onKeyDown={moveWithArrows}>
      {missingId && <Callout tone="neutral">“{missingId}” is not in this map.</Callout>}
      <label className="input row">
        <Search />
        <input
          data-stop
          data-finder
          aria-keyshortcuts="F"
          aria-label="Find a node"
          placeholder="Find a node"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
          onKeyDown={onKey('Enter', () => document.querySelector<HTMLElement>('.overview a[data-stop]')?.click())}
        />
        <kbd aria-hidden>F</kbd>
      </label>
      {groups.map(({ title, members }) => (
        <Section key={title} title={title} count={members.length}>
          <Paged items={members} pageSize={40} className="record-list">
            {(record) => (
              <li key={record.id}>
                <Link data-stop className="list-row" to={routeTo(record.id)}>
                  <RecordIcon record={record} />
                  <span className="entry grow">
                    <span className="truncate">{record.title}</span>
                    <span className="faint truncate">{record.purpose}</span>
                    {record.code_refs?.[0] && <FilePath path={record.code_refs[0].path} />}
                  </span>
                  <RecordBadges record={record} />
                </Link>
              </li>
            )}
          </Paged>
        </Section>
      ))}
      {groups.length === 0 && <p className="placeholder">No node matches.</p>}
    </div>
  );
}
