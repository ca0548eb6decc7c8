import { listedRuleSchema, noteSchema, recallHitSchema, ruleSchema } from '@epiphany/protocol';
import * as z from 'zod';
import { experimental, request } from '../entry.js';
import { ofThread, ofWorkspace, optionalText, workspaceOnly } from '../shapes.js';

/** A search, or else the `id` of a hit, whose whole text is then the one result's `excerpt`. */
const recalling = () => ({ query: optionalText(), limit: z.int().min(1).nullish(), id: optionalText() });
const recalled = () => z.object({ results: z.array(recallHitSchema) });
const oneNote = () => z.object({ note: noteSchema });

/** What a project remembers. Paths in params start at `cwd`, and those in results at the top of the worktree. */
export const memoryMethods = experimental({
  'workspace/epiphany/rules': request(workspaceOnly, () =>
    z.object({ data: z.array(listedRuleSchema), warnings: z.array(z.string()) }),
  ),
  /** For all the project's threads or, with a `threadId`, for that one. The same words again change that rule. */
  'workspace/epiphany/pin': request(
    () =>
      ofWorkspace({
        description: z.string(),
        check: optionalText(),
        protect: z.array(z.string()).nullish(),
        threadId: optionalText(),
      }),
    () => z.object({ rule: ruleSchema, warnings: z.array(z.string()) }),
  ),
  /** From the project, the map and every thread. */
  'workspace/epiphany/unpin': request(
    () => ofWorkspace({ id: z.string() }),
    () => z.object({ rule: listedRuleSchema }),
  ),
  /** Oldest first, each `ref` with its freshness. */
  'workspace/epiphany/notes': request(workspaceOnly, () =>
    z.object({ data: z.array(noteSchema), warnings: z.array(z.string()) }),
  ),
  /** Adds a note of the user's. With an `id`, it rewords that one, and accepts its code as it now is. */
  'workspace/epiphany/saveNote': request(
    () => ofWorkspace({ id: optionalText(), text: z.string(), path: optionalText(), symbol: optionalText() }),
    oneNote,
  ),
  'workspace/epiphany/deleteNote': request(() => ofWorkspace({ id: z.string() }), oneNote),
  /** Copies the notes into the map, for the team. */
  'workspace/epiphany/shareNotes': request(workspaceOnly, () => z.object({ added: z.int() })),
  'workspace/epiphany/recall': request(() => ofWorkspace(recalling()), recalled),
  'thread/epiphany/recall': request(() => ofThread(recalling()), recalled),
});
