import {
  focusedSubgoalId,
  type Invariant,
  type LedgerCheck,
  type EpiphanyThreadState as State,
} from '@epiphany/protocol';
import { type Entry, MAX_ENTRIES, prioritise, RANK, type Section, section } from './layout.js';
import { checkLine, invariantLine, marked, name, requestLine, subgoalLine, words } from './lines.js';

/** How much may go ahead of the user's rules. Without a limit, the model could crowd them out with violations of its own. */
const URGENT_VIOLATION_BYTES = 1000;
const URGENT_REQUEST_BYTES = 1500;

/** In order. Room goes to the steps nearest the active one, and of two as near, to the later. */
export function subgoalSection(state: State): Section {
  const [{ subgoals = [] }, activeId] = [state, focusedSubgoalId(state)];
  const candidates = [
    subgoals.findIndex(({ id }) => id === activeId),
    subgoals.findIndex(({ status }) => status === 'active'),
    subgoals.findIndex(({ status }) => status === 'pending' || status === 'blocked'),
  ];
  const centre = candidates.find((index) => index >= 0) ?? subgoals.length - 1;
  const nearestFirst = subgoals
    .map((subgoal, index) => ({ subgoal, index }))
    .sort((a, b) => Math.abs(a.index - centre) - Math.abs(b.index - centre) || b.index - a.index);
  const line = ({ subgoal, index }: (typeof nearestFirst)[number]): string => {
    const inHand = subgoal.id === activeId && subgoal.status !== 'active' ? ', in focus' : '';
    return subgoalLine(subgoal, `${index + 1} of ${subgoals.length}${inHand}`);
  };
  return section('Plan, in order:', nearestFirst, line, { work: 20, place: ({ index }) => index });
}

export function invariantSection(
  invariants: readonly Invariant[],
  checks: readonly LedgerCheck[],
): Section & { userRules: Entry[] } {
  const group = (ofUser: boolean, violated: boolean): Entry[] =>
    invariants
      .filter(({ origin, status }) => (origin === 'user') === ofUser && (status === 'violated') === violated)
      .slice(0, MAX_ENTRIES)
      .map((invariant, index) => ({
        line: invariantLine(invariant, checks),
        rule: { lean: invariantLine(invariant, checks, true), name: name(invariant.id) },
        rank: ofUser ? RANK.userRule : index / 2,
      }));
  const [brokenRules, broken, rules, others] = [
    group(true, true),
    group(false, true),
    group(true, false),
    group(false, false),
  ];
  prioritise(broken, URGENT_VIOLATION_BYTES);
  const entries = [...brokenRules, ...broken, ...rules, ...others];
  return {
    heading: 'Rules:',
    entries,
    omitted: invariants.length - entries.length,
    userRules: [...brokenRules, ...rules],
  };
}

/** With a conversation's id, only its own requests. */
export function requestSection({ ledger }: State, conversationId: string | undefined): Section {
  const order = { open: 0, interrupted: 1, failed: 1, answered: 2 };
  const requests = (ledger?.requests ?? [])
    .filter((request) => conversationId === undefined || request.conversation_id === conversationId)
    .reverse()
    .sort((a, b) => order[a.status] - order[b.status]);
  const built = section(
    "The user's requests, unfinished ones first, then newest first:",
    requests,
    (request) => requestLine(request, request.conversation_id !== conversationId),
    { work: 10 },
  );
  prioritise(
    built.entries.filter((_, index) => requests[index]?.status !== 'answered'),
    URGENT_REQUEST_BYTES,
  );
  return built;
}

export function scratchNoteSection({ scratch }: State): Section {
  const notes = scratch?.notes?.toReversed() ?? [];
  return section('Scratch notes, newest first:', notes, (note) => marked(['note'], words(note, 400)), { work: 10 });
}

export function fileSection({ ledger }: State): Section {
  const files = ledger?.files?.toReversed() ?? [];
  const line = ({ change, path }: (typeof files)[number]): string => marked([change], words(path, 200));
  return section('Files that this thread changed, newest first:', files, line, { work: 20, most: 60 });
}

export function uncertainFileSection({ ledger }: State): Section {
  const files = ledger?.uncertain_files?.toReversed() ?? [];
  const line = ({ change, path, command }: (typeof files)[number]): string =>
    marked([change], `${words(path, 200)} changed while \`${words(command, 80)}\` ran`);
  return section('Files that a command or someone else changed, it is not known which:', files, line, { most: 15 });
}

export function checkSection({ ledger }: State): Section {
  const checks = (ledger?.checks ?? [])
    .toReversed()
    .sort((a, b) => Number(a.exit_code === 0) - Number(b.exit_code === 0));
  return section('Latest result of each check:', checks, checkLine, { work: 20 });
}
