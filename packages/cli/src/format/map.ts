import type { Result } from '@epiphany/app-server-protocol';
import type { EpiphanyThreadState } from '@epiphany/protocol';
import { dim, red } from '../terminal/style.js';
import { lines, marked, oneLine, paragraphs } from './layout.js';
import { formatGraph, formatInvariant, section } from './state.js';

export function formatMap({ graphs, invariants }: EpiphanyThreadState): string {
  const links = graphs?.links?.map(
    (link) => `${link.dataflow_node_id} → ${link.architecture_node_id} ${dim(link.relationship ?? '')}`,
  );
  return paragraphs(
    section('Architecture', formatGraph(graphs?.architecture)),
    section('Dataflow', formatGraph(graphs?.dataflow)),
    section('Links', links),
    section('Invariants', invariants?.map(formatInvariant)),
  );
}

export function formatConflict({
  id,
  field,
  ours,
  theirs,
}: Result<'thread/epiphany/saveMap'>['conflicts'][number]): string {
  const shown = (value: unknown) => (value === undefined ? dim('nothing') : oneLine(JSON.stringify(value)));
  return marked(
    red('✗'),
    lines(`${id}: ${field}`, `the file has    ${shown(theirs)}`, `the thread has  ${shown(ours)}`),
  );
}
