import type { Callbacks, HistoryItem, Outcome, ToolUse } from '@epiphany/protocol';
import { bookkeeping } from '@epiphany/rollout';
import { followWork } from '@epiphany/state';
import { sightingOfCommand } from '../project/files-seen.js';
import { nodesOn, notesOn, type Reminder, remind, type Sighting } from '../project/reminders.js';
import type { Thread } from '../thread.js';

function sightingOf({ effect }: ToolUse, outcome: Outcome): Sighting | undefined {
  if (!outcome.ok) return undefined;
  const { output, found } = outcome.result;
  if (effect?.type === 'command' || effect?.type === 'attend') return sightingOfCommand(effect.run, output);
  const paths = effect?.type === 'read' ? effect.paths : found;
  return paths && { paths, output };
}

const holds = (item: HistoryItem, key: string): boolean =>
  item.type === 'tool_output'
    ? item.output.includes(key)
    : item.type === 'context' && item.sections.some(({ text }) => text.includes(key));

/** Shows notes and purposes when the model meets their code, and moves the frontier after it. It needs no call of our tools. */
export function memoryCallbacks(
  thread: Pick<Thread, 'log' | 'view' | 'cwd' | 'paths' | 'workspace' | 'project'>,
): Callbacks {
  /** Shown with outputs that may not be in the history yet. */
  const told = new Set<string>();
  const edits = new Map<ToolUse, Awaited<ReturnType<typeof look>>>();
  const knows = (key: string): boolean =>
    told.has(key) || thread.view.conversation.history.some((item) => holds(item, key));

  async function look(sighting: Sighting | undefined): Promise<{ nodeIds: string[]; reminders: Reminder[] }> {
    const { state } = thread.view;
    if (!state || !sighting?.paths.length) return { nodeIds: [], reminders: [] };
    const { nodeIds, reminders } = await nodesOn(thread.workspace, state, sighting, thread.paths);
    return { nodeIds, reminders: [...(await notesOn(thread.project, sighting, thread.cwd)), ...reminders] };
  }

  return {
    async beforeTool(use) {
      // Afterwards, all that it edits would be stale.
      if (use.effect?.type === 'edit') edits.set(use, await look({ paths: use.effect.paths }));
      return undefined;
    },
    async afterTool(use, outcome) {
      const { nodeIds, reminders } = edits.get(use) ?? (await look(sightingOf(use, outcome)));
      edits.delete(use);
      if (!outcome.ok) return undefined;
      const { text, keys } = remind(reminders, knows);
      for (const key of keys) told.add(key);
      // A search passes many files that the work is not on.
      if (nodeIds.length > 0 && !outcome.result.found)
        await thread.log.transact((view) => bookkeeping(view, (state) => followWork(state, nodeIds), { seen: true }));
      return text;
    },
    beforeCompaction: async () => told.clear(),
  };
}
