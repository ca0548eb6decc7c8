import {
  anchoredRecords,
  type EpiphanyThreadState as State,
  type Evidence,
  focusedSubgoalId,
} from '@epiphany/protocol';
import type { Fragment } from '../fragment.js';
import { fit } from './block.js';
import { churnLine, frontierLine, intentLine, modeLine, objectiveLine, scratchLine } from './field-lines.js';
import { flagNews } from './focus.js';
import { section, type Section, single } from './layout.js';
import { evidenceLine, labelled, listed, observationLine, subgoalLine } from './lines.js';
import { aroundFrontier, type MapRecords, mapRecords, mapSections } from './map-sections.js';
import { invariantSection } from './work-sections.js';

const MAX_CHANGES = 6;
const MAX_FLAGS = 12;

export interface StateUpdate {
  /** The stored state that the model last saw, with its own changes since. */
  seen: State;
  /** The stored state now. */
  now: State;
  /** `focusOf(now)`, with its derived fields. */
  shownFocus: State;
  /** `flagsOf` the focus when the model was last told. */
  toldFlags: readonly string[];
}

function differ(a: unknown, b: unknown): boolean {
  return a !== b && JSON.stringify(a) !== JSON.stringify(b);
}

function changed<T extends { id: string }>(before: readonly T[] = [], after: readonly T[] = []): T[] {
  if (before === after) return [];
  const known = new Map(before.map((record) => [record.id, record]));
  return after.filter((record) => differ(known.get(record.id), record));
}

function fieldSections(seen: State, now: State): Section[] {
  const field = (part: (state: State) => unknown, line: string | false | undefined, otherwise: string): Section =>
    single(differ(part(seen), part(now)) && (line || otherwise));
  return [
    field((state) => state.objective, objectiveLine(now), 'Objective: none'),
    field((state) => state.mode, modeLine(now), 'Mode: observe'),
    field(focusedSubgoalId, labelled('Active step', focusedSubgoalId(now)), 'Active step: none'),
    field((state) => state.graph_frontier, frontierLine(now), 'In focus: none'),
    field((state) => state.scratch, scratchLine(now), now.scratch ? 'Scratch: its notes changed' : 'Scratch: none'),
    // The harness's own warnings and counts reach the model in tool results.
    field(
      ({ churn }) => [
        churn?.understanding_status,
        churn?.diff_pressure,
        churn?.warning?.startsWith('Churn: ') ? undefined : churn?.warning,
      ],
      churnLine(now),
      'Warning signs: none',
    ),
    single(differ(seen.intent, now.intent) && intentLine(now)),
  ];
}

/** The records of the map that changed, and those that a move of the frontier brought into view. */
function mapChanges(seen: State, now: State): MapRecords {
  if (seen.graphs === now.graphs && seen.graph_frontier === now.graph_frontier)
    return { nodes: [], edges: [], links: [] };
  const recordsOf = ({ nodes, edges, links }: MapRecords) => [...nodes, ...edges, ...links].map(({ record }) => record);
  const all = mapRecords(now);
  const inView = new Set(recordsOf(aroundFrontier(seen)).map(({ id }) => id));
  const newInView = differ(seen.graph_frontier, now.graph_frontier)
    ? recordsOf(aroundFrontier(now)).filter(({ id }) => !inView.has(id))
    : [];
  const news = new Set([...changed(recordsOf(mapRecords(seen)), recordsOf(all)), ...newInView]);
  const isNews = ({ record }: MapRecords[keyof MapRecords][number]): boolean => news.has(record);
  return { nodes: all.nodes.filter(isNews), edges: all.edges.filter(isNews), links: all.links.filter(isNews) };
}

function removedIds(seen: State, now: State): string[] {
  const lists = ['subgoals', 'invariants', 'graphs', 'observations', 'recent_evidence'] as const;
  if (lists.every((list) => seen[list] === now[list])) return [];
  const idsOf = (state: State): string[] => [...anchoredRecords(state), ...(state.subgoals ?? [])].map(({ id }) => id);
  const remaining = new Set(idsOf(now));
  return idsOf(seen).filter((id) => !remaining.has(id));
}

/** A short note of what changed without the model seeing it, or undefined if the transcript already shows it all. */
export function renderStateUpdate({ seen, now, shownFocus, toldFlags }: StateUpdate): Fragment | undefined {
  const checks = shownFocus.ledger?.checks ?? [];
  const withCurrent = (evidence: Evidence): Evidence => ({
    ...evidence,
    current: checks.find(
      (run) => run.command === evidence.command && run.workspace_digest === evidence.workspace_digest,
    )?.current,
  });
  const few = { most: MAX_CHANGES };
  const sections = [
    ...fieldSections(seen, now),
    invariantSection(changed(seen.invariants, now.invariants), checks),
    section('Plan:', changed(seen.subgoals, now.subgoals), (subgoal) => subgoalLine(subgoal), {
      most: 2 * MAX_CHANGES,
    }),
    ...mapSections(mapChanges(seen, now), MAX_CHANGES),
    section('Observations:', changed(seen.observations, now.observations), (found) => observationLine(found, now), few),
    section(
      'Evidence:',
      changed(seen.recent_evidence, now.recent_evidence),
      (found) => evidenceLine(withCurrent(found)),
      few,
    ),
    single(listed('Removed', removedIds(seen, now), 20)),
    section('The code changed under:', flagNews(shownFocus, toldFlags), (line) => line, { most: MAX_FLAGS }),
  ];
  if (sections.every(({ entries }) => entries.length === 0)) return undefined;
  const opening = `The thread's state has changed, and is at version ${now.revision}. What is not listed here stands as before.`;
  return { ...fit(opening, sections).fragment, kind: 'epiphany_state_update' };
}
