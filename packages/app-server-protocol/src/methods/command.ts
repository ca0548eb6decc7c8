import { sandboxPolicySchema } from '@epiphany/protocol';
import * as z from 'zod';
import { request } from '../entry.js';
import { empty, ofThread, optionalText, page, threadOnly } from '../shapes.js';

/** Commands that are the user's or the client's, and not the model's. */
export const commandMethods = {
  /** Runs shell text outside the sandbox, as a turn of its own. */
  'thread/shellCommand': request(() => ofThread({ command: z.string().min(1) }), empty),
  /** The thread's commands that are running, oldest first. */
  'thread/backgroundTerminals/list': request(threadOnly, () =>
    page(z.object({ itemId: z.string(), processId: z.string(), command: z.string(), cwd: z.string() })),
  ),
  /** Ends one of them. The turn goes on. */
  'thread/backgroundTerminals/terminate': request(
    () => ofThread({ processId: z.string() }),
    () => z.object({ terminated: z.boolean() }),
  ),
  /** Ends every command that the thread has left running. */
  'thread/backgroundTerminals/clean': request(threadOnly, empty),
  /** Runs a short program in the sandbox, with no thread, terminal or streaming. */
  'command/exec': request(
    () =>
      z.object({
        command: z.array(z.string()).min(1),
        cwd: optionalText(),
        env: z.record(z.string(), z.string().nullable()).nullish(),
        sandboxPolicy: sandboxPolicySchema.nullish(),
        permissionProfile: optionalText(),
        timeoutMs: z.int().min(0).nullish(),
      }),
    () => z.object({ exitCode: z.int(), stdout: z.string(), stderr: z.string() }),
  ),
};
