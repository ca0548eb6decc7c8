import type { Tool } from '@epiphany/protocol';
import type { ModelTarget } from '@epiphany/settings';
import { type Thread, updatePlanTool } from '@epiphany/thread-state';
import { applyPatchTool, patchStep } from './apply-patch.js';
import { commandTools } from './exec-command.js';
import { fileTools } from './files.js';
import type { Terminals } from './terminal.js';
import { viewImageTool } from './view-image.js';

const unlisted = (tool: Tool): Tool => ({ ...tool, unlisted: true });

/** The tools that every thread has. With `readOnly`, those that a reviewer needs. */
export function builtInTools(
  thread: Pick<Thread, 'view' | 'settings' | 'state' | 'commands' | 'blobs' | 'readGuard'>,
  terminals: Terminals,
  { editTool, readOnly }: { editTool: ModelTarget['editTool']; readOnly: boolean },
): Tool[] {
  const guard = (): ReturnType<Thread['readGuard']> => thread.readGuard();
  const shell = commandTools({
    terminals,
    confinement: (wish) => thread.commands.confinement(wish),
    asksOnFailure: thread.settings.approvalPolicy === 'on-failure',
    patch: readOnly ? undefined : (text, cwd, context) => patchStep(guard, text, cwd, context),
  });
  const [files, patch] = [fileTools(guard, () => thread.view.conversation.history), applyPatchTool(guard)];
  const image = viewImageTool(guard, thread.blobs);
  if (readOnly) return [...shell, editTool === 'edit_file' ? files[0] : unlisted(files[0]), image];
  const editing = editTool === 'edit_file' ? [...files, unlisted(patch)] : [patch, ...files.map(unlisted)];
  return [...shell, ...editing, updatePlanTool(thread), image];
}
