import * as z from 'zod';
import { experimental, request } from '../entry.js';
import { empty } from '../shapes.js';

const MAX_DRAFT_LENGTH = 4 * 1024 * 1024;

/** What a client keeps in the home: a browser's own storage is lost with the server's port. */
export const draftMethods = experimental({
  'drafts/epiphany/read': request(empty, () => z.object({ drafts: z.record(z.string(), z.string()) })),
  /** An empty text removes the draft. One whose key starts with a thread's id is deleted with the thread. */
  'drafts/epiphany/write': request(
    () =>
      z.object({
        key: z
          .string()
          .max(5000)
          .regex(/^[^\n]+$/),
        text: z.string().max(MAX_DRAFT_LENGTH),
      }),
    empty,
  ),
});
