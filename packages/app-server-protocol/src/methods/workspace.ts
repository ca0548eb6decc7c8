import {
  codeRefSchema,
  indexReportSchema,
  retrievalSchema,
  rewindReportSchema,
  symbolAnswerSchema,
  threadStateSchema,
} from '@epiphany/protocol';
import * as z from 'zod';
import { experimental, request } from '../entry.js';
import { mapStatus, ofWorkspace, optionalFlag, searchQuery, symbolQuery, workspaceOnly } from '../shapes.js';

/** What needs no thread. */
export const workspaceMethods = experimental({
  /** Also subscribes to `workspace/epiphany/mapUpdated`. */
  'workspace/epiphany/read': request(workspaceOnly, () =>
    z.object({ ...mapStatus(), modelConfigured: z.boolean(), modelError: z.string().nullable() }),
  ),
  /** Drafts a map and writes it. It fills in one that has no nodes, and never overwrites another. */
  'workspace/epiphany/init': request(workspaceOnly, () => z.object({ map: threadStateSchema })),
  /** Accepts the code as it now is, under these records of the map or under all. */
  'workspace/epiphany/reanchor': request(
    () => ofWorkspace({ ids: z.array(z.string()).nullish() }),
    () => z.object({ map: threadStateSchema, reanchoredIds: z.array(z.string()) }),
  ),
  'workspace/epiphany/retrieve': request(
    () => ofWorkspace(searchQuery()),
    // The map only adds node ids to the results, so a broken one does not stop a search.
    () => retrievalSchema.extend({ mapError: z.string().optional() }),
  ),
  'workspace/epiphany/symbols': request(
    () => ofWorkspace(symbolQuery()),
    () => symbolAnswerSchema,
  ),
  /** The thread that other agents share in this worktree. It is made on first use. */
  'workspace/epiphany/thread': request(workspaceOnly, () => z.object({ threadId: z.string() })),
  /** Builds the index, and embeds what has no vector. A dry run only tries the services and counts. */
  'workspace/epiphany/index': request(
    () => ofWorkspace({ prune: optionalFlag(), dryRun: optionalFlag() }),
    () => indexReportSchema,
  ),
  /** The versions of files that undo has replaced or removed in the last 30 days, the latest first. */
  'workspace/epiphany/setAside': request(workspaceOnly, () =>
    z.object({
      data: z.array(
        z.object({
          id: z.string(),
          /** Absolute. */
          path: z.string(),
          bytes: z.int(),
          /** `earlier` is how a file was before changes that an undo left in place. */
          cause: z.enum(['undo', 'redo', 'restore', 'earlier']),
          /** Unix seconds. */
          at: z.int(),
          /** The file is like this now. */
          current: z.boolean(),
        }),
      ),
    }),
  ),
  /** Brings those versions back. What they replace is set aside in turn. */
  'workspace/epiphany/restore': request(
    () => ofWorkspace({ ids: z.array(z.string()).min(1) }),
    () => rewindReportSchema,
  ),
  /** A file's whole text, or the files under a folder. */
  'workspace/epiphany/file': request(
    () => ofWorkspace({ path: z.string() }),
    () => z.union([z.object({ text: z.string() }), z.object({ files: z.array(z.string()) })]),
  ),
  /** A ref's text when it was anchored, and now. */
  'workspace/epiphany/code': request(
    () => ofWorkspace({ ref: codeRefSchema }),
    () => z.object({ ref: codeRefSchema, before: z.string().nullable(), now: z.string().nullable() }),
  ),
});
