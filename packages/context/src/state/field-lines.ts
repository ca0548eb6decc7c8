import type { EpiphanyThreadState as State } from '@epiphany/protocol';
import { joined, labelled, listed, name, words } from './lines.js';

// One line for each field of the state that is not a list of records. An empty field has none.

function line(label: string, ...parts: (string | false | undefined)[]): string | undefined {
  const text = joined(' | ', ...parts);
  return text ? `${label}: ${text}` : undefined;
}

export function objectiveLine({ objective }: State): string | undefined {
  return line('Objective', objective && words(objective, 800));
}

export function modeLine({ mode }: State): string | undefined {
  const meaning =
    'enforce (a patch to a file needs an intent that covers it, and no claim about it left stale from before the turn)';
  return mode && line('Mode', mode.name === 'enforce' ? meaning : mode.name, labelled('kind', mode.kind, 60));
}

export function intentLine({ intent }: State): string | undefined {
  return (
    intent &&
    line(
      'Intent for this turn',
      words(intent.reason, 200),
      listed('paths', intent.paths),
      listed('rules', intent.invariant_ids),
    )
  );
}

export function frontierLine({ graph_frontier: frontier = {} }: State): string | undefined {
  return line(
    'In focus',
    listed('nodes', frontier.active_node_ids),
    listed('edges', frontier.active_edge_ids),
    listed('questions', frontier.open_question_ids),
    listed('gaps', frontier.open_gap_ids),
    listed('changed under the map', frontier.dirty_paths),
  );
}

export function checkpointLine({ graph_checkpoint: checkpoint }: State): string | undefined {
  if (!checkpoint) return undefined;
  const { checkpoint_id: id, graph_revision: revision, summary, frontier_node_ids: nodes } = checkpoint;
  return line(
    'Checkpoint',
    `${name(id)} at version ${revision}`,
    summary && words(summary, 200),
    listed('in focus then', nodes, 4),
  );
}

export function scratchLine({ scratch = {} }: State): string | undefined {
  const { summary, hypothesis, next_probe: next } = scratch;
  return line(
    'Scratch',
    summary && words(summary, 200),
    labelled('hypothesis', hypothesis),
    labelled('next probe', next),
  );
}

export function churnLine({ churn = {} }: State): string | undefined {
  return line(
    'Warning signs',
    churn.warning && words(churn.warning.replace(/^Churn: /, ''), 200),
    labelled('understanding', churn.understanding_status, 100),
    labelled('size of the change', churn.diff_pressure),
    churn.graph_freshness === 'stale' && 'map: stale',
    labelled('unexplained writes', churn.unexplained_writes?.toString()),
  );
}
