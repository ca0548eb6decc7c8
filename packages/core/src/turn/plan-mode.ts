import type { Callbacks, Effect } from '@epiphany/protocol';
import type { Thread } from '@epiphany/thread-state';
import { isHarmless } from '../session/harmless.js';
import { INTERRUPT_KEY } from '../tools/terminal.js';

/** Why the effect could change something that the read-only sandbox does not guard, if it could. */
async function wouldWrite(effect: Effect | undefined, cwd: string): Promise<string | undefined> {
  if (effect?.type === 'edit') return 'no file may be changed';
  if (effect?.type === 'remote' && !effect.readOnly) return 'only tools that are marked read-only may be called';
  if (effect?.type === 'attend' && effect.run.policy.type !== 'readOnly' && ![INTERRUPT_KEY, ''].includes(effect.typed))
    return 'nothing may be typed into a command that can write';
  if (effect?.type !== 'command' || effect.run.policy.type === 'readOnly') return undefined;
  // A machine with no sandbox still has to read. The user is asked for such a command, as ever.
  return (await isHarmless(effect, cwd))
    ? undefined
    : 'only commands that are known to just read may leave the sandbox';
}

/** In plan mode, refuses what could write. It stands before the approvals, so that no standing leave gets past it. */
export const planGate = (thread: Pick<Thread, 'settings' | 'cwd'>): Callbacks => ({
  async beforeTool({ effect }) {
    const why = thread.settings.planning && (await wouldWrite(effect, thread.cwd));
    return why ? { refusal: `In plan mode ${why}. Make it a step of your plan.` } : undefined;
  },
});
