import { resolve } from 'node:path';
import type { ParsedParams, Result } from '@epiphany/app-server-protocol';
import { EpiphanyError, shellWord } from '@epiphany/protocol';
import {
  addNote,
  checkedRule,
  deleteNote,
  editNote,
  listRules,
  pinRule,
  type Project,
  recall,
  recallWhole,
  shareNotes,
  shownNotes,
  unpinRule,
} from '@epiphany/thread-state';
import { realPath, relativeInside } from '@epiphany/workspace';
import { type Call, folderOf, type Handlers, workspaceOf } from './handler.js';

const projectOf = (call: Call, cwd: string | null | undefined): Project =>
  call.harness.projectOf(workspaceOf(call, cwd));

const warningsOf = ({ memory }: Project): string[] => (memory.damage ? [memory.damage] : []);

/** Threads of other processes take the change up before their next request or call. */
async function tellLoaded({ harness }: Call): Promise<void> {
  await Promise.allSettled([...harness.sessions.values()].map(({ state }) => state.syncRules()));
}

function fromTop({ workspace }: Project, folder: string, path: string): string {
  const inside = path.trim() ? relativeInside(workspace.root, resolve(realPath(folder), path)) : undefined;
  if (inside !== undefined) return inside || '.';
  throw new EpiphanyError('invalidParams', `protect: ${JSON.stringify(path)} is no path inside ${workspace.root}.`);
}

async function recalled(
  project: Project,
  { query, limit, id }: Omit<ParsedParams<'workspace/epiphany/recall'>, 'cwd'>,
): Promise<Result<'workspace/epiphany/recall'>> {
  return {
    results: id ? [await recallWhole(project, id)] : await recall(project, query ?? '', { limit: limit ?? undefined }),
  };
}

export const memoryHandlers: Handlers<
  | `workspace/epiphany/${'rules' | 'pin' | 'unpin' | 'notes' | 'saveNote' | 'deleteNote' | 'shareNotes' | 'recall'}`
  | 'thread/epiphany/recall'
> = {
  async 'workspace/epiphany/rules'({ cwd }, call) {
    const project = projectOf(call, cwd);
    return {
      data: await listRules(project, workspaceOf(call, cwd)),
      warnings: warningsOf(project),
    };
  },

  async 'workspace/epiphany/pin'({ cwd, description, check, protect, threadId }, call) {
    const project = projectOf(call, cwd);
    const paths = protect?.map((path) => fromTop(project, folderOf(call, cwd), path));
    const pinning = { description, check: check?.trim() || undefined, protect: paths };
    if (!threadId) {
      const pinned = await pinRule(project, pinning).finally(() => tellLoaded(call));
      const below = pinning.check && relativeInside(project.workspace.root, realPath(folderOf(call, cwd)));
      if (below && !pinning.check?.startsWith('cd '))
        pinned.warnings.push(
          `The check runs at the top of the project. To run it here, pin it again starting with: cd ${shellWord(below)} &&`,
        );
      return pinned;
    }
    return call.harness.withThread(threadId, async ({ state }) => {
      const known = (await state.read())?.invariants?.filter(({ origin }) => origin === 'user') ?? [];
      const { code_refs: _refs, ...rule } = checkedRule(pinning, known);
      const status = known.some(({ id }) => id === rule.id) ? {} : { status: 'assumed' };
      return { rule, warnings: (await state.update({ invariants: [{ ...rule, ...status }] })).warnings };
    });
  },

  async 'workspace/epiphany/unpin'({ cwd, id }, call) {
    const project = projectOf(call, cwd);
    const loaded = [...call.harness.sessions.values()].filter((session) => session.project.id === project.id);
    const theirs = loaded.flatMap(({ view }) => view.state?.invariants ?? []);
    const rule = await unpinRule(project, workspaceOf(call, cwd), id, theirs);
    await tellLoaded(call);
    return { rule };
  },

  async 'workspace/epiphany/notes'({ cwd }, call) {
    const project = projectOf(call, cwd);
    return { data: await shownNotes(project, await project.notes()), warnings: warningsOf(project) };
  },

  async 'workspace/epiphany/saveNote'({ cwd, id, text, path, symbol }, call) {
    const project = projectOf(call, cwd);
    if (id) return { note: await editNote(project, id, text) };
    const place = { path: path ? resolve(folderOf(call, cwd), path) : undefined, symbol: symbol ?? undefined };
    return { note: await addNote(project, { text, author: 'user', ...place }) };
  },

  'workspace/epiphany/deleteNote': async ({ cwd, id }, call) => ({ note: await deleteNote(projectOf(call, cwd), id) }),

  'workspace/epiphany/shareNotes': async ({ cwd }, call) => ({ added: await shareNotes(projectOf(call, cwd)) }),

  'workspace/epiphany/recall': (params, call) => recalled(projectOf(call, params.cwd), params),

  'thread/epiphany/recall': (params, { harness }) =>
    harness.withThread(params.threadId, ({ project }) => recalled(project, params)),
};
