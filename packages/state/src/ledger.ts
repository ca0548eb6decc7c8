import {
  activeSubgoal,
  clip,
  type EpiphanyThreadState as State,
  type LedgerFile,
  type LedgerRequest,
} from '@epiphany/protocol';
import { keepBest } from './bounds.js';
import { rewriteWarnings, withWarning } from './churn.js';
import { outsideIntent, reportWrites } from './gates.js';
import { amend, amendAt } from './json.js';
import { isTestPath, mapPaths, type Naming } from './paths.js';

const MAX_REQUEST_LENGTH = 2000;
const MAX_REQUESTS_PER_STATUS = 50;
const MAX_FILES = 300;
const MAX_UNCERTAIN_FILES = 100;
const MAX_COMMAND_LENGTH = 80;

/** Each status has room of its own, so no number of answered requests pushes out an unfinished one. */
function withRequests(state: State, requests: LedgerRequest[]): State {
  const counts = { open: 0, answered: 0, interrupted: 0, failed: 0 };
  const kept = requests.toReversed().filter(({ status }) => ++counts[status] <= MAX_REQUESTS_PER_STATUS);
  return amendAt(state, ['ledger', 'requests'], kept.reverse());
}

/** Records what the user asked. A further request in the same turn is a steer. */
export function openRequest(state: State, request: { turnId: string; text: string; conversationId?: string }): State {
  const requests = state.ledger?.requests ?? [];
  const earlier = requests.findLast(({ turn_id }) => turn_id === request.turnId);
  return withRequests(state, [
    ...requests,
    {
      turn_id: request.turnId,
      text: clip(request.text.trim(), MAX_REQUEST_LENGTH) || '(no text)',
      status: 'open',
      ...(earlier && { steer: (earlier.steer ?? 0) + 1 }),
      ...(request.conversationId && { conversation_id: request.conversationId }),
    },
  ]);
}

/** Ends a turn: its open requests take this status, and the intent lapses. */
export function closeRequests(state: State, turnId: string, status: Exclude<LedgerRequest['status'], 'open'>): State {
  const requests = (state.ledger?.requests ?? []).map((request) =>
    request.turn_id === turnId && request.status === 'open' ? { ...request, status } : request,
  );
  return amend(withRequests(state, requests), { intent: undefined });
}

/** The change since the thread began, after one more write. */
function netChange(earlier: LedgerFile['change'] | undefined, latest: LedgerFile['change']): LedgerFile['change'] {
  if (earlier === undefined || latest === 'deleted') return latest;
  return earlier === 'added' ? 'added' : 'modified';
}

/** Records files that the thread changed, and counts those that nothing explains. Warnings are for model and user. */
export function recordWrites(
  state: State,
  turnId: string,
  changes: readonly { path: string; change: LedgerFile['change'] }[],
  name?: Naming,
): { state: State; warnings: string[] } {
  const files = new Map(state.ledger?.files?.map((file) => [file.path, file]));
  const written = changes.map(({ path, change }) => {
    const earlier = files.get(path);
    const file = {
      path,
      change: netChange(earlier?.change, change),
      turn_id: turnId,
      writes: (earlier?.writes ?? 0) + 1,
    };
    // Deleting it first moves it to the end, among the newest.
    files.delete(path);
    files.set(path, file);
    return file;
  });
  // Edited tests go last, so that a flood of other writes cannot keep them out of a later check's evidence.
  const kept = keepBest([...files.values()].reverse(), MAX_FILES, ({ path }) => Number(isTestPath(path)));
  let next = amendAt(state, ['ledger', 'files'], kept.reverse());

  const paths = written.map(({ path }) => path);
  const unexplained = state.mode?.name !== 'enforce' && activeSubgoal(state) ? 0 : outsideIntent(state, paths).length;
  if (unexplained > 0) {
    next = amendAt(next, ['churn', 'unexplained_writes'], (state.churn?.unexplained_writes ?? 0) + unexplained);
  }
  const rewrites = rewriteWarnings(name ? mapPaths(written, name) : written);
  return { state: withWarning(next, rewrites), warnings: [...reportWrites(state, paths, name), ...rewrites] };
}

/** Records files that changed while a command ran, and that it is not known to have written. */
export function recordUncertain(
  state: State,
  turnId: string,
  command: string,
  changes: readonly { path: string; change: LedgerFile['change'] }[],
): State {
  const latest = changes.map((file) => ({ ...file, turn_id: turnId, command: clip(command, MAX_COMMAND_LENGTH) }));
  const paths = new Set(changes.map(({ path }) => path));
  const earlier = state.ledger?.uncertain_files?.filter(({ path }) => !paths.has(path)) ?? [];
  return amendAt(state, ['ledger', 'uncertain_files'], [...earlier, ...latest].slice(-MAX_UNCERTAIN_FILES));
}

/** Notes where the work stands, before a compaction. */
export function checkpoint(state: State, id: string): State {
  const { graph_frontier: frontier } = state;
  const active = activeSubgoal(state);
  const bare: NonNullable<State['graph_checkpoint']> = { checkpoint_id: id, graph_revision: state.revision };
  return amend(state, {
    graph_checkpoint: amend(bare, {
      summary: active && `The active step was ${active.id}`,
      frontier_node_ids: frontier?.active_node_ids,
      open_question_ids: frontier?.open_question_ids,
      open_gap_ids: frontier?.open_gap_ids,
    }),
  });
}
