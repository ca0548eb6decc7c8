import { freeId, staleClaimIds } from '@epiphany/state';
import type { Thread } from '@epiphany/thread-state';
import type { Assignment } from './crew.js';
import { latestChanges } from './report.js';
import { findTask } from './tasks.js';

export type Chore = 'verify' | 'map';

const MAX_NAMED = 50;

const staleClaims = async ({ state }: Thread): Promise<string[]> =>
  staleClaimIds((await state.read()) ?? { revision: 0 });

/** The task that does a chore. `focus` is what the user adds to it. */
export async function assignmentFor(thread: Thread, chore: Chore, focus = ''): Promise<Assignment> {
  const name = freeId(chore, { has: (taken) => findTask(thread.view, taken) !== undefined });
  if (chore === 'map') {
    const stale = await staleClaims(thread);
    const named = stale.length > 0 ? ` These claims are stale: ${stale.slice(0, MAX_NAMED).join(', ')}.` : '';
    return { name, role: 'mapper', message: `Bring the map up to date with the code.${named}\n${focus}`.trim() };
  }
  const turnId = (await latestChanges(thread)).turnId;
  const requests =
    thread.view.state?.ledger?.requests?.flatMap((request) => (request.turn_id === turnId ? request.text : [])) ?? [];
  const message = turnId
    ? `Verify that the latest change does what was asked, and breaks nothing. The request was:\n${requests.join('\n')}`
    : 'Verify the changes that are not committed yet: that they do what they seem meant to, and break nothing.';
  return { name, role: 'verifier', message: `${message}\n${focus}`.trim() };
}

/** The chores that the config wants done before this turn ends. */
export async function choresDue(thread: Thread, turnId: string): Promise<Chore[]> {
  const { wake_mapper, wake_verifier } = thread.config.agents ?? {};
  if (!wake_mapper && !wake_verifier) return [];
  const latest = await latestChanges(thread);
  if (latest.turnId !== turnId || latest.changes.length === 0) return [];
  const isStale = wake_mapper && (await staleClaims(thread)).length > 0;
  return [...(wake_verifier ? (['verify'] as const) : []), ...(isStale ? (['map'] as const) : [])];
}
