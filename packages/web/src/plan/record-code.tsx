import type { CodeRef } from '@epiphany/protocol';
import { Anchors } from '../code/anchors.js';
import { freshnessOf, lineRange } from '../data/records.js';
import { Disclosure } from '../ui/disclosure.js';
import { Badge } from '../ui/status.js';
import { freshnessStatus } from '../ui/statuses.js';

export function RecordCode({ record }: { record: { id: string; code_refs?: CodeRef[] } }) {
  const [first, ...others] = record.code_refs ?? [];
  if (!first) return null;
  const freshness = freshnessOf(record);
  const summary = (
    <>
      <code className="faint truncate">{first.path + lineRange(first.start_line, first.end_line)}</code>
      {others.length > 0 && <Badge label={`+${others.length}`} />}
      {freshness !== 'fresh' && <Badge {...freshnessStatus[freshness]} />}
    </>
  );
  return (
    <Disclosure summary={summary}>
      <Anchors record={record} />
    </Disclosure>
  );
}
