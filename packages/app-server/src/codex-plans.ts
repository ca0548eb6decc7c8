import { randomUUID } from 'node:crypto';
import type { Session } from '@epiphany/core';
import { type Turn, textOf, type UserInput } from '@epiphany/protocol';
import { acceptPlan, proposedPlan } from '@epiphany/thread-state';
import type { Connection } from './connection.js';

// Codex's clients have no method to accept a plan. Given a `plan` item, they ask the user, and then send these words.

const ACCEPTANCE = 'Implement the plan.';

/** Kept, since such a client may leave plan mode before it answers. */
const offered = new WeakMap<Session, string[]>();

/** Just before a turn's end is announced. */
export function offerPlanToCodex(session: Session, clients: Iterable<Connection>, turn: Turn): void {
  const steps = turn.status === 'completed' ? proposedPlan(session) : [];
  offered.set(session, steps);
  if (steps.length === 0) return;
  const text = steps.map((step, index) => `${index + 1}. ${step}`).join('\n');
  const item = { type: 'plan', id: randomUUID(), text };
  const params = { threadId: session.id, turnId: turn.id, item, completedAtMs: Date.now() };
  for (const client of clients) if (client.capabilities?.isCodex) client.send({ method: 'item/completed', params });
}

/** Just before a turn starts outside plan mode. */
export async function acceptPlanOfCodex(session: Session, client: Connection, input: UserInput[]): Promise<void> {
  const steps = offered.get(session);
  if (steps?.length && client.capabilities?.isCodex && textOf({ content: input }) === ACCEPTANCE)
    await session.runner.exclusively(() => acceptPlan(session, steps));
}
