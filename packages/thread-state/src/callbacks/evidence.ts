import type { Callbacks, CommandRun } from '@epiphany/protocol';
import type { Look } from '../checks/content.js';
import { type Recognised, Recogniser } from '../checks/recognise.js';
import type { Thread } from '../thread.js';

/** The exit codes of a command that was stopped from outside: by `timeout`, an interrupt, a kill or a closed pipe. */
const CUT_SHORT = new Set([124, 130, 137, 141, 143]);

/** Makes evidence of the checks that the model runs as ordinary commands. One set serves all the turns of a thread. */
export function evidenceCallbacks(thread: Pick<Thread, 'view' | 'workspace' | 'checks'>): Callbacks {
  const recogniser = new Recogniser();
  const started = new WeakMap<CommandRun, { checks: Recognised[]; before: Look | undefined }>();

  return {
    async beforeTool({ effect }) {
      // What the model typed may be why it passed.
      if (effect?.type === 'attend' && effect.typed) started.delete(effect.run);
      const { state } = thread.view;
      if (effect?.type !== 'command' || effect.isCheck || !state) return undefined;
      const checks = await recogniser.checksIn(state, thread.workspace, effect.run);
      if (checks.length === 0) return undefined;
      started.set(effect.run, { checks, before: await thread.workspace.content.lookBeforeCheck() });
      if (!checks.some(({ edits }) => edits?.before || edits?.after)) thread.checks.runs.add(effect.run);
      const measured = checks.flatMap(({ index }) => index ?? []);
      return measured.length > 0 ? { measured } : { pipefail: true };
    },
    async afterTool({ effect }, outcome) {
      const run = effect?.type === 'command' || effect?.type === 'attend' ? effect.run : undefined;
      const [start, ended] = [run && started.get(run), outcome.ok && outcome.result.ended];
      if (!run || !start || !ended) return undefined;
      const told: string[] = [];
      for (const { index, ...check } of start.checks) {
        const exitCode = index === undefined ? ended.exitCode : run.process?.exitCodeOf(index);
        if (exitCode === undefined || (index !== undefined && CUT_SHORT.has(exitCode))) continue;
        const startedAt = index === undefined ? undefined : run.process?.startOf(index);
        const finished = { ...check, startedAt, run, exitCode, output: ended.output, before: start.before };
        const { evidence, notes } = await thread.checks.record(finished, { seen: true });
        if (exitCode !== 0 && ended.exitCode === 0)
          told.push(`\`${check.command}\` failed with exit code ${exitCode}. A pipe or a later command hid that.`);
        told.push(`Recorded as the check ${evidence.id}.`, ...notes);
      }
      return told;
    },
  };
}
