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
import { realPath, relativeInside, tryLstat } from '@epiphany/workspace';
import { type Call, folderOf, type Handlers, workspaceOf } from './handler.js';

const projectOf = (call: Call, cwd: string | null | undefined): Project =>
  call.harness.projectOf(workspaceOf(call, cwd));

const warningsOf = ({ memory }: Project): string[] => (memory.damage ? [memory.damage] : []);

/** Threads of other processes take the change up before their next request or call. */
async function tellLoaded({ harness }: Call): Promise<void> {
  await Promise.allSettled([...harness.sessions.values()].map(({ state }) => state.syncRules()));
}

/** A path is taken from the folder at hand, unless only the top has it, as `epiphany rules` would print it. */
function fromTop({ workspace }: Project, folder: string, path: string): string {
  const [here, atTop] = [resolve(realPath(folder), path), resolve(workspace.root, path)];
  const meant = !tryLstat(here) && !/^\.\.?(\/|$)/.test(path) && tryLstat(atTop) ? atTop : here;
  const inside = path.trim() ? relativeInside(workspace.root, meant) : undefined;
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
    const absent = (paths ?? [])
      .filter((path) => !tryLstat(resolve(project.workspace.root, path)))
      .map((path) => `The project has no ${path}, so the rule only keeps it from being made. Check the spelling.`);
    if (!threadId) {
      const pinned = await pinRule(project, pinning).finally(() => tellLoaded(call));
      const below = pinning.check && relativeInside(project.workspace.root, realPath(folderOf(call, cwd)));
      if (below && !pinning.check?.startsWith('cd '))
        pinned.warnings.push(
          `The check runs at the top of the project. To run it here, pin it again starting with: cd ${shellWord(below)} &&`,
        );
      return { ...pinned, warnings: [...pinned.warnings, ...absent] };
    }
    return call.harness.withThread(threadId, async ({ state }) => {
      const known = (await state.read())?.invariants?.filter(({ origin }) => origin === 'user') ?? [];
      const { code_refs: _refs, ...rule } = checkedRule(pinning, known);
      const status = known.some(({ id }) => id === rule.id) ? {} : { status: 'assumed' };
      const { warnings } = await state.update({ invariants: [{ ...rule, ...status }] });
      return { rule, warnings: [...warnings, ...absent] };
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
