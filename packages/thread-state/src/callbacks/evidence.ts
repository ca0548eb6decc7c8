import type { Callbacks, CommandRun } from '@epiphany/protocol';
import type { Look } from '../checks/content.js';
import type { Thread } from '../thread.js';

/** Makes evidence of the checks that the model runs as ordinary commands. One set serves all the turns of a thread. */
export function evidenceCallbacks(thread: Pick<Thread, 'view' | 'workspace' | 'checks'>): Callbacks {
  /** The digest of the content that each such command started on. */
  const started = new WeakMap<CommandRun, { before: Look | undefined }>();

  /** A command counts as a check if it is an invariant's, or has been run as one before. */
  const isKnownCheck = ({ command, cwd }: CommandRun): boolean => {
    const { state } = thread.view;
    if (!state || cwd !== thread.workspace.root) return false;
    const ranBefore = state.ledger?.checks?.some((check) => check.command === command.trim());
    return ranBefore || Boolean(state.invariants?.some(({ check }) => check?.trim() === command.trim()));
  };

  return {
    async beforeTool({ effect }) {
      // What the model typed may be why it passed.
      if (effect?.type === 'attend' && effect.typed) started.delete(effect.run);
      if (effect?.type !== 'command' || effect.isCheck || !isKnownCheck(effect.run)) return undefined;
      started.set(effect.run, { before: await thread.workspace.content.lookBeforeCheck() });
      thread.checks.runs.add(effect.run);
      return { pipefail: true };
    },
    async afterTool({ effect }, outcome) {
      const run = effect?.type === 'command' || effect?.type === 'attend' ? effect.run : undefined;
      const [start, ended] = [run && started.get(run), outcome.ok && outcome.result.ended];
      if (!run || !start || !ended) return undefined;
      const { evidence, notes } = await thread.checks.record(
        { command: run.command, run, ...ended, ...start },
        { seen: true },
      );
      return [`Recorded as the check ${evidence.id}.`, ...notes];
    },
  };
}
