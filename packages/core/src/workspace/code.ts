import { type CodeRef, EpiphanyError } from '@epiphany/protocol';
import { listFiles, resolveInside } from '@epiphany/workspace';
import type { Workspace } from './workspace.js';

/** A ref's text when it was anchored and now, for a client. Only of files that the workspace lists: no secrets that git ignores. */
export async function codeAt(
  workspace: Workspace,
  stored: CodeRef,
): Promise<{ ref: CodeRef; before: string | null; now: string | null }> {
  if (!resolveInside(workspace.root, stored.path)) {
    throw new EpiphanyError('invalidParams', `ref.path: ${stored.path} is outside the workspace.`);
  }
  const code = await workspace.anchors.explain(stored);
  if (code.now === null || (await listFiles(workspace.root)).files.includes(code.ref.path)) return code;
  throw new EpiphanyError('notFound', `${code.ref.path} is not among the workspace's files: it may be ignored by git.`);
}
