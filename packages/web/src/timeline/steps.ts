import type { AppServerClient, Result } from '@epiphany/app-server-protocol';
import { describeFields, type Origin, type TimelineEntry } from '@epiphany/protocol';
import { CircleX } from 'lucide-react';
import type { Status } from '../ui/status.js';
import { turnStatus } from '../ui/statuses.js';
import { humanise } from '../ui/wording.js';

export const authors: Record<Origin, string> = { user: 'you', model: 'the model', harness: 'the harness' };

/** Updates between turns have no turn to be named by, so they go by their first revision. */
export const stepIdOf = ({ turnId, rewind, revisions }: TimelineEntry): string =>
  turnId ?? (rewind ? `before-${rewind.beforeTurnId}` : `r${revisions[0]?.revision}`);

/** A turn that ran to its end has not gone well if its finish line says otherwise. */
export const outcomeOf = ({ status, finish }: TimelineEntry): Status =>
  status === 'completed' && finish?.verdict === 'failed'
    ? { label: 'Ended, not passing', icon: CircleX, tone: 'bad' }
    : turnStatus[status];

export function stepTitle({ kind, requests, revisions, checks }: TimelineEntry): string {
  if (kind === 'compaction') return 'The transcript was compacted';
  if (kind === 'rewind') return requests[0] ? `Rewound to before “${requests[0]}”` : 'Rewound';
  if (kind !== 'update') return requests[0] ?? humanise(kind);
  if (checks.length > 0 && checks.length === revisions.length)
    return `Checked: ${[...new Set(checks.map(({ command }) => command))].join(', ')}`;
  if (revisions.length === 1 && revisions[0]?.source === 'harness' && revisions[0].revision === 1)
    return 'Started from the workspace’s map';
  const fields = revisions.flatMap((revision) => revision.changedFields).filter((field) => field !== 'ledger');
  return `Updated the ${describeFields(fields) || 'state'}`;
}

/** The newest `count` steps, and as many more as it takes to reach `stepId`. */
export async function loadSteps(client: AppServerClient, threadId: string, count: number, stepId?: string) {
  const steps: TimelineEntry[] = [];
  let cursor: string | null = null;
  let found = stepId === undefined;
  do {
    const limit = Math.max(count - steps.length, found ? 0 : steps.length);
    const page: Result<'thread/epiphany/timeline'> = await client.request('thread/epiphany/timeline', {
      threadId,
      cursor,
      limit,
      withRewinds: true,
    });
    steps.push(...page.data);
    found ||= page.data.some((step) => stepIdOf(step) === stepId);
    cursor = page.nextCursor;
  } while (cursor && (steps.length < count || !found));
  return { steps, hasOlder: cursor !== null };
}
