import { type CodeRef, EpiphanyError } from '@epiphany/protocol';
import { resolveInside } from '@epiphany/workspace';
import type { Workspace } from './workspace.js';

/** A ref's text when it was anchored and now, for a client. Only of files that the workspace lists: no secrets that git ignores. */
export async function codeAt(
  workspace: Workspace,
  stored: CodeRef,
): Promise<{ ref: CodeRef; before: string | null; now: string | null }> {
  if (!resolveInside(workspace.root, stored.path)) {
    throw new EpiphanyError('invalidParams', `ref.path: ${stored.path} is outside the workspace.`);
  }
  const { ref, before, now } = await workspace.anchors.explain(stored);
  if (![stored.path, ref.path].every(workspace.quotable())) {
    throw new EpiphanyError('notFound', `${ref.path} is not among the workspace's files to show: it may hold secrets.`);
  }
  const masks = workspace.masks.refresh();
  const code = { ref, before: before && masks.mask(before), now: now && masks.mask(now) };
  if (code.now === null || (await workspace.listedFiles()).includes(code.ref.path)) return code;
  throw new EpiphanyError('notFound', `${code.ref.path} is not among the workspace's files: it may be ignored by git.`);
}
