import { resolve } from 'node:path';
import { patchInShellCommand } from '@epiphany/apply-patch';
import { defineTool, type Step, type Tool, type ToolContext } from '@epiphany/protocol';
import { endsInBackground, isReadOnlyCommand, looksBlocked } from '@epiphany/sandbox';
import { checkFolder } from '@epiphany/settings';
import type { Thread } from '@epiphany/thread-state';
import * as z from 'zod';
import type { Patience, Terminals } from './terminal.js';

/** For a command that is not meant to end. */
const SERVER_WAIT_MS = 3000;

const patience = {
  yield_time_ms: z.number().optional().describe('How long to wait for it to end'),
  max_output_tokens: z.number().optional(),
};

const patienceOf = (args: z.infer<z.ZodObject<typeof patience>>, waitMs: number): Patience => ({
  waitMs: args.yield_time_ms ?? waitMs,
  maxTokens: args.max_output_tokens,
});

const command = z.object({
  cmd: z.string(),
  workdir: z.string().optional(),
  tty: z.boolean().optional().describe('Run in a terminal, so that you can type into it'),
  login: z.boolean().optional().describe("Read the user's profile first"),
  ...patience,
  sandbox_permissions: z.enum(['use_default', 'require_escalated']).optional(),
  justification: z.string().optional().describe('With require_escalated: why, for the user'),
  prefix_rule: z.array(z.string()).optional().describe('With require_escalated: first words to approve from now on'),
});
const typing = z.object({ session_id: z.int(), chars: z.string().optional(), ...patience });

export interface Shell {
  terminals: Terminals;
  confinement: Thread['commands']['confinement'];
  /** A command that looks blocked is offered again outside the sandbox. */
  asksOnFailure: boolean;
  /** Takes a patch that a command hands to `apply_patch`. Without it, such a command runs as it is. */
  patch?: (text: string, cwd: string, context: ToolContext) => Promise<Step>;
}

export function commandTools({ terminals, confinement, asksOnFailure, patch }: Shell): Tool[] {
  const exec = defineTool({
    name: 'exec_command',
    description:
      'Run a shell command. If it is still running after the wait (30 s by default), you get a session id for write_stdin.',
    input: command,
    onlyReads: ({ cmd, tty, login }) => !tty && !login && isReadOnlyCommand(cmd),
    prepare(args, context) {
      const { cmd, tty, login, prefix_rule: prefix } = args;
      const cwd = checkFolder(resolve(context.cwd, args.workdir ?? '.'));
      const inline = patchInShellCommand(cmd);
      if (inline && patch) return patch(inline.patch, resolve(cwd, inline.workdir ?? '.'), context);

      const attempt = async (wish: string | undefined): Promise<Step> => {
        const { policy, escalation } = await confinement(wish);
        // The sandbox would end such a server at once, so it goes on as a session.
        const lingers = policy.type !== 'dangerFullAccess' && (await endsInBackground(cmd));
        const { waitMs, maxTokens } = patienceOf(args, 30_000);
        const step = await terminals.start(
          { command: cmd, cwd, policy, tty, login, lingers },
          context,
          { waitMs: lingers ? Math.min(waitMs, SERVER_WAIT_MS) : waitMs, maxTokens },
          {
            escalation,
            prefix,
          },
        );
        const retry: Step['retry'] = async ({ ended, output }) => {
          if (!asksOnFailure || policy.type === 'dangerFullAccess' || !ended || !looksBlocked(ended.exitCode, output))
            return undefined;
          const again = await attempt('The sandbox seems to have blocked this. Run it again outside the sandbox?');
          return { step: again, ifRefused: 'It was not run again outside the sandbox.' };
        };
        return { ...step, retry };
      };
      const escalates = args.sandbox_permissions === 'require_escalated';
      return attempt(escalates ? args.justification || 'The model asks to run this outside the sandbox.' : undefined);
    },
  });
  const write = defineTool({
    name: 'write_stdin',
    description:
      'Type into a running command that has a terminal, or with no chars just wait; returns its new output. "\\u0003" stops it.',
    input: typing,
    prepare: ({ chars = '', ...args }, context) =>
      terminals.attend(args.session_id, chars, context, patienceOf(args, chars ? 1000 : 10_000)),
  });
  return [exec, write];
}
