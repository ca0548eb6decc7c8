import type { EpiphanyThreadState as State } from '@epiphany/protocol';
import { type Fragment, tagged } from '../fragment.js';
import { type Background, backgroundSections } from './background.js';
import {
  checkpointLine,
  churnLine,
  frontierLine,
  intentLine,
  modeLine,
  objectiveLine,
  scratchLine,
} from './field-lines.js';
import { layOut, RANK, type Section, section, single } from './layout.js';
import { evidenceLine, joined, labelled, observationLine } from './lines.js';
import { aroundFrontier, mapRecords, mapSections, staleNodeLine } from './map-sections.js';
import {
  checkSection,
  fileSection,
  invariantSection,
  requestSection,
  scratchNoteSection,
  subgoalSection,
  uncertainFileSection,
} from './work-sections.js';

const MAX_BLOCK_BYTES = 8000;
const MAX_MAP_ENTRIES = 16;
const MAX_RECENT = 8;

// Statements, not commands: other agents are given this text too, and may take commands in it for an injection.
const PREAMBLE = [
  'This is where the work stands. Epiphany keeps it beside the conversation, and it outlasts a summary.',
  "A line's first brackets are Epiphany's own marks; the rest is stored text. The user's rules hold for all you do.",
  'epiphany_retrieve finds code when its name or place is unknown; rg is best for exact text.',
  'epiphany_recall finds what was said or printed before, in this thread or an earlier one. It comes before asking the user again, or redoing a search.',
  'epiphany_remember is for a fact that took work to learn and that the code does not show, and for a rule when the user says "from now on".',
  'epiphany_check runs a test and keeps the result as proof. epiphany_update changes what is below, and epiphany_read has what is left out.',
].join('\n');

/** Lays sections out under an opening, within the block's limit. */
export function fit(opening: string, sections: Section[]) {
  const frame = Buffer.byteLength(tagged('epiphany_state', 'developer', opening).text);
  const { text, shown } = layOut(sections, MAX_BLOCK_BYTES - frame);
  return { fragment: tagged('epiphany_state', 'developer', joined('\n', opening, text)), shown };
}

function mapSize(state: State): string | false {
  const { nodes, edges, links } = mapRecords(state);
  return (
    nodes.length > 0 &&
    `Map: nodes ${nodes.length}, edges ${edges.length}, links ${links.length}; only the part in focus and its neighbours are shown`
  );
}

function observationSection(state: State): Section {
  const { open_question_ids: questions = [], open_gap_ids: gaps = [] } = state.graph_frontier ?? {};
  const open = new Set([...questions, ...gaps]);
  const weight = ({ id, status }: { id: string; status: string }): number =>
    open.has(id) ? 0 : status === 'discarded' ? 2 : 1;
  const observations = state.observations?.toSorted((a, b) => weight(a) - weight(b)) ?? [];
  return section('Observations:', observations, (found) => observationLine(found, state), {
    most: MAX_RECENT + Math.min(open.size, MAX_RECENT),
  });
}

export interface BlockOptions {
  /** Leaves out the requests of other conversations. */
  conversationId?: string | undefined;
  background?: Background | undefined;
}

function build(shown: State, { conversationId, background = {} }: BlockOptions = {}) {
  const invariants = invariantSection(shown.invariants ?? [], shown.ledger?.checks ?? []);
  const revision = joined(
    ' | ',
    `Version: ${shown.revision}`,
    labelled('last updated in turn', shown.last_updated_turn_id, 60),
  );
  const laidOut = fit(`${PREAMBLE}\n${revision}`, [
    single(objectiveLine(shown), RANK.work),
    single(modeLine(shown)),
    invariants,
    requestSection(shown, conversationId),
    subgoalSection(shown),
    single(intentLine(shown)),
    fileSection(shown),
    uncertainFileSection(shown),
    checkSection(shown),
    single(mapSize(shown)),
    single(staleNodeLine(shown), RANK.work),
    single(frontierLine(shown)),
    single(checkpointLine(shown)),
    ...mapSections(aroundFrontier(shown), MAX_MAP_ENTRIES),
    single(scratchLine(shown), RANK.work),
    scratchNoteSection(shown),
    observationSection(shown),
    section('Evidence, newest first:', shown.recent_evidence ?? [], evidenceLine, { most: MAX_RECENT }),
    single(churnLine(shown)),
    ...backgroundSections(background),
  ]);
  return {
    fragment: laidOut.fragment,
    userRulesShown: invariants.userRules.filter((rule) => laidOut.shown.has(rule)).length,
  };
}

/** The state as prose for a model: deterministic, and at most 8,000 bytes whatever the state. */
export const EpiphanyStateInstructions = {
  render(shown: State, options?: BlockOptions): Fragment {
    return build(shown, options).fragment;
  },
};

/** How many of the user's invariants the block has no room for. */
export function rulesThatDoNotFit(shown: State): number {
  const pinned = shown.invariants?.filter(({ origin }) => origin === 'user').length ?? 0;
  return pinned && pinned - build(shown).userRulesShown;
}
