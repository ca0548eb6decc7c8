import { codeRefSchema, indexReportSchema, retrievalSchema, threadStateSchema } from '@epiphany/protocol/internal';
import * as z from 'zod';
import { experimental, request } from '../entry.js';
import { mapStatus, optionalText, searchQuery } from '../shapes.js';

/** An object with a `cwd`, which defaults to the server's, and these fields. */
const ofWorkspace = <Shape extends z.ZodRawShape>(shape: Shape) => z.object({ cwd: optionalText(), ...shape });

/** What needs no thread. */
export const workspaceMethods = experimental({
  /** Also subscribes to `workspace/epiphany/mapUpdated`. */
  'workspace/epiphany/read': request(
    () => ofWorkspace({}),
    () => z.object({ ...mapStatus(), modelConfigured: z.boolean() }),
  ),
  /** Drafts a map and writes it. Never overwrites one. */
  'workspace/epiphany/init': request(
    () => ofWorkspace({}),
    () => z.object({ map: threadStateSchema }),
  ),
  /** Accepts the code as it now is, under these records of the map or under all. */
  'workspace/epiphany/reanchor': request(
    () => ofWorkspace({ ids: z.array(z.string()).nullish() }),
    () => z.object({ map: threadStateSchema, reanchoredIds: z.array(z.string()) }),
  ),
  'workspace/epiphany/retrieve': request(
    () => ofWorkspace(searchQuery()),
    () => retrievalSchema,
  ),
  /** Builds the index, and embeds what has no vector. A dry run only tries the services and counts. */
  'workspace/epiphany/index': request(
    () => ofWorkspace({ prune: z.boolean().nullish(), dryRun: z.boolean().nullish() }),
    () => indexReportSchema,
  ),
  /** A ref's text when it was anchored, and now. */
  'workspace/epiphany/code': request(
    () => ofWorkspace({ ref: codeRefSchema }),
    () => z.object({ ref: codeRefSchema, before: z.string().nullable(), now: z.string().nullable() }),
  ),
});
