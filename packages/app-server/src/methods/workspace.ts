import type { ParsedParams } from '@epiphany/app-server-protocol';
import { messageOf } from '@epiphany/protocol';
import { defaultProviderId, resolveProvider } from '@epiphany/settings';
import {
  bringBack,
  codeAt,
  initMap,
  listSetAside,
  readPath,
  reanchorMap,
  type Workspace,
  workspaceThreadId,
} from '@epiphany/thread-state';
import { realPath } from '@epiphany/workspace';
import { mapStatusOf } from '../map-feeds.js';
import { type Call, folderOf, type Handlers, workspaceOf } from './handler.js';

export const searchOptionsOf = (params: {
  limit?: number | null;
  pathPrefixes?: string[] | null;
}): { limit?: number; pathPrefixes?: string[] } => ({
  limit: params.limit ?? undefined,
  pathPrefixes: params.pathPrefixes ?? undefined,
});

export const symbolQueryOf = ({ name, path, relation }: Omit<ParsedParams<'workspace/epiphany/symbols'>, 'cwd'>) => ({
  name: name ?? undefined,
  path: path ?? undefined,
  relation,
});

/** While `answer` waits for the index, the caller hears how far that is. */
function withProgress<T>({ connection }: Call, workspace: Workspace, answer: () => Promise<T>): Promise<T> {
  const tell = (progress: { done: number; total: number }): void =>
    connection.notify('workspace/epiphany/scanProgress', { cwd: workspace.root, ...progress });
  workspace.onIndexProgress.add(tell);
  return answer().finally(() => workspace.onIndexProgress.delete(tell));
}

/** Why no turn could start, if none could. */
function modelErrorOf({ harness, cwd }: Call): string | null {
  try {
    const config = harness.config.loadIn(cwd);
    resolveProvider(config, defaultProviderId(config));
    return null;
  } catch (error) {
    return messageOf(error);
  }
}

export const workspaceHandlers: Handlers<`workspace/epiphany/${'read' | 'init' | 'reanchor' | 'retrieve' | 'symbols' | 'thread' | 'index' | 'code' | 'file' | 'setAside' | 'restore'}`> =
  {
    async 'workspace/epiphany/read'({ cwd }, call) {
      const status = await call.maps.follow(call.connection, workspaceOf(call, cwd));
      const modelError = modelErrorOf(call);
      return { ...status, modelConfigured: modelError === null, modelError };
    },

    'workspace/epiphany/init': async ({ cwd }, call) => ({ map: await initMap(workspaceOf(call, cwd)) }),

    'workspace/epiphany/reanchor': ({ cwd, ids }, call) => reanchorMap(workspaceOf(call, cwd), ids),

    async 'workspace/epiphany/retrieve'(params, call) {
      const workspace = workspaceOf(call, params.cwd);
      const { map, mapError } = await mapStatusOf(workspace);
      const options = { ...searchOptionsOf(params), folder: realPath(folderOf(call, params.cwd)) };
      const found = await withProgress(call, workspace, () =>
        workspace.retrieve(params.query, options, map ?? undefined),
      );
      return mapError ? { ...found, mapError } : found;
    },

    'workspace/epiphany/symbols'(params, call) {
      const workspace = workspaceOf(call, params.cwd);
      return withProgress(call, workspace, () => workspace.symbols(symbolQueryOf(params)));
    },

    'workspace/epiphany/thread': async ({ cwd }, call) => ({
      threadId: await workspaceThreadId(call.harness, folderOf(call, cwd)),
    }),

    'workspace/epiphany/index'({ cwd, prune, dryRun }, call) {
      // A broken config would else pass for one with no embeddings.
      call.harness.config.load();
      const { index, root } = workspaceOf(call, cwd);
      return index.build({
        prune: prune ?? false,
        dryRun: dryRun ?? false,
        onProgress: (progress) =>
          call.connection.notify('workspace/epiphany/indexProgress', { cwd: root, ...progress }),
      });
    },

    'workspace/epiphany/setAside': async ({ cwd }, call) => ({ data: await listSetAside(workspaceOf(call, cwd)) }),

    'workspace/epiphany/restore': ({ cwd, ids }, call) =>
      bringBack(workspaceOf(call, cwd), realPath(folderOf(call, cwd)), ids),

    'workspace/epiphany/code': ({ cwd, ref }, call) => codeAt(workspaceOf(call, cwd), ref),

    'workspace/epiphany/file': ({ cwd, path }, call) => readPath(workspaceOf(call, cwd), path),
  };
