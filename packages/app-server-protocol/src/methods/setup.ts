import * as z from 'zod';
import { experimental, request } from '../entry.js';
import { ofWorkspace, workspaceOnly } from '../shapes.js';

const texts = () => z.array(z.string());

const trust = () =>
  z.object({
    /** What the project wants to run or to widen. Only what is trusted is in force. */
    wishes: z.array(
      z.object({
        kind: z.enum(['hook', 'server', 'setting']),
        name: z.string(),
        detail: z.string(),
        file: z.string(),
        answer: z.enum(['trusted', 'declined']).nullable(),
      }),
    ),
    /** Of those wishes, and of the scripts that they name. */
    digest: z.string(),
  });

/** The files in which the user and the project set Epiphany up. */
export const setupMethods = experimental({
  /** What a thread there would load. */
  'workspace/epiphany/setup': request(workspaceOnly, () =>
    z.object({
      instructions: texts(),
      skills: texts(),
      commands: texts(),
      hooks: texts(),
      servers: texts(),
      problems: texts(),
      unsupported: z.array(z.object({ file: z.string(), names: texts() })),
    }),
  ),
  'workspace/epiphany/trust/read': request(workspaceOnly, trust),
  /** `decline` answers for the wishes that have no answer yet. Refused unless `digest` is still the current one. */
  'workspace/epiphany/trust/set': request(
    () => ofWorkspace({ digest: z.string(), answer: z.enum(['trust', 'decline', 'revoke']) }),
    trust,
  ),
  /** The slash commands that files define, skills among them. */
  'workspace/epiphany/commands': request(workspaceOnly, () =>
    z.object({
      data: z.array(
        z.object({
          name: z.string(),
          description: z.string(),
          argumentHint: z.string().nullable(),
          path: z.string(),
          scope: z.enum(['user', 'project']),
          isSkill: z.boolean(),
        }),
      ),
    }),
  ),
  /** The message to send for `/name arguments`. Null if no file defines that command. */
  'workspace/epiphany/expand': request(
    () => ofWorkspace({ text: z.string() }),
    () => z.object({ text: z.string().nullable() }),
  ),
});
