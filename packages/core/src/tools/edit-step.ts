import { relative, resolve } from 'node:path';
import { applyPlan, type PatchPlan } from '@epiphany/apply-patch';
import {
  clip,
  type EditedFile,
  type FileChange,
  isRefusal,
  messageOf,
  type Step,
  type ToolContext,
  type ToolResult,
  withNotes,
} from '@epiphany/protocol';
import { v7 as newId } from 'uuid';

const MAX_DIFF_LENGTH = 1024 * 1024;
const LETTERS = { add: 'A', delete: 'D', update: 'M' };

const shownChange = ({
  path,
  kind,
  movePath,
  diff,
}: Pick<PatchPlan['changes'][number], 'path' | 'kind' | 'movePath' | 'diff'>): FileChange => ({
  path,
  kind: kind === 'update' ? { type: kind, move_path: movePath ?? null } : { type: kind },
  diff: clip(diff, MAX_DIFF_LENGTH),
});

function editedFile({ path, before, after }: PatchPlan['writes'][number]): EditedFile {
  const [old, now] = [before, after].map((entry) => (entry && 'content' in entry ? entry.content : undefined));
  return { path, change: !before ? 'added' : !after ? 'deleted' : 'modified', before: old, after: now };
}

const reasonOf = (error: unknown, context: ToolContext): string =>
  clip(context.mask(messageOf(error)), context.outputLimit);

/** Works out an edit. One that does not apply shows to clients as a failed change of these files. */
export async function planned(
  { cwd, names }: { cwd: string; names: string[] },
  context: ToolContext,
  plan: () => PatchPlan | Promise<PatchPlan>,
): Promise<PatchPlan> {
  try {
    return await plan();
  } catch (error) {
    const changes = names.map((name) => shownChange({ path: resolve(cwd, name), kind: 'update', diff: '' }));
    await context.completeItem({
      type: 'fileChange',
      id: newId(),
      changes,
      status: 'failed',
      reason: reasonOf(error, context),
    });
    throw error;
  }
}

/** The step of any edit tool: it applies a plan whole or not at all. `file` is what the model then knows. */
export function editStep(plan: PatchPlan, context: ToolContext, file?: ToolResult['file']): Step {
  const changes = plan.changes.map((change) => shownChange({ ...change, diff: context.mask(change.diff) }));
  const item = { type: 'fileChange', id: newId(), changes } as const;
  context.emit({ type: 'itemStarted', turnId: context.turnId, item: { ...item, status: 'inProgress' } });
  return {
    itemId: item.id,
    effect: { type: 'edit', paths: plan.paths, files: plan.writes.map(editedFile) },
    async run() {
      await applyPlan(plan);
      for (const message of plan.notes) context.emit({ type: 'warning', message });
      const lines = plan.changes.map(
        ({ kind, path, movePath }) => `${LETTERS[kind]} ${relative(context.cwd, movePath ?? path)}`,
      );
      return { output: withNotes(`Applied.\n${lines.join('\n')}`, plan.notes), file };
    },
    settle: (outcome) =>
      context.completeItem({
        ...item,
        status: outcome.ok ? 'completed' : isRefusal(outcome.error) ? 'declined' : 'failed',
        ...(!outcome.ok && { reason: reasonOf(outcome.error, context) }),
      }),
  };
}
