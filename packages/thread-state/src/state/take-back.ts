import { EpiphanyError } from '@epiphany/protocol';
import { replay } from '@epiphany/rollout';
import type { Thread } from '../thread.js';

/** Reverses one revision of the user's, as a new one, and returns that. A removed record comes back whole, in its place. */
export async function takeBack({ log, state }: Pick<Thread, 'log' | 'state'>, revision: number): Promise<number> {
  await log.catchUp();
  const all = log.rollout.readAll();
  const at = all.findIndex(({ type, payload }) => type === 'epiphany_patch' && payload.revision === revision);
  const record = all[at];
  const before =
    record?.type === 'epiphany_patch' && record.payload.origin === 'user' && replay(all.slice(0, at)).state;
  if (!before)
    throw new EpiphanyError('notFound', `Revision ${revision} is no change of yours to this thread's state.`);
  const after = replay(all.slice(0, at + 1)).state;
  return (await state.carry(after, before)).revision;
}
