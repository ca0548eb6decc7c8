import { resolve } from 'node:path';
import { patchInShellCommand } from '@epiphany/apply-patch';
import { EpiphanyError } from '@epiphany/protocol';
import { isReadOnlyCommand, looksBlocked } from '@epiphany/sandbox';
import * as z from 'zod';
import { checkFolder } from '../config/settings.js';
import { refuseSentMasks } from '../secrets/refusals.js';
import { patchFiles } from './apply-patch.js';
import { type Patience, Terminal } from './terminal.js';
import { defineTool } from './tool.js';

const patience = {
  yield_time_ms: z.number().optional().describe('How long to wait for it to end'),
  max_output_tokens: z.number().optional(),
};

const patienceOf = (args: z.infer<z.ZodObject<typeof patience>>, waitMs: number): Patience => ({
  waitMs: args.yield_time_ms ?? waitMs,
  maxTokens: args.max_output_tokens,
});

export const execCommandTool = defineTool({
  name: 'exec_command',
  description:
    'Run a shell command. If it is still running after the wait (30 s by default), you get a session id for write_stdin.',
  input: z.object({
    cmd: z.string(),
    workdir: z.string().optional(),
    tty: z.boolean().optional().describe('Run in a terminal, so that you can type into it'),
    login: z.boolean().optional().describe("Read the user's profile first"),
    ...patience,
    sandbox_permissions: z.enum(['use_default', 'require_escalated']).optional(),
    justification: z.string().optional().describe('With require_escalated: why, for the user'),
    prefix_rule: z.array(z.string()).optional().describe('With require_escalated: first words to approve from now on'),
  }),
  onlyReads: ({ cmd, tty, login }) => !tty && !login && isReadOnlyCommand(cmd),
  async run(turn, args) {
    const { session, signal } = turn;
    const { cmd: command, tty, login, prefix_rule: prefix } = args;
    const cwd = checkFolder(resolve(session.workspace.root, args.workdir ?? '.'));
    const patch = patchInShellCommand(command);
    if (patch && turn.kind !== 'review') return patchFiles(turn, patch.patch, resolve(cwd, patch.workdir ?? '.'));
    refuseSentMasks(session.masks, command);
    turn.visitedFolders.add(cwd);

    const attempt = async (escalation: string | undefined): Promise<{ output: string; blocked: boolean }> => {
      const terminal = new Terminal(turn, command, cwd);
      const policy = await session.approvals
        .forCommand({ command, cwd, login, itemId: terminal.itemId, escalation, prefix, signal })
        .catch(async (error: unknown) => {
          await terminal.completeItem('declined');
          throw error;
        });
      const output = await terminal.start({ policy, tty, login }, patienceOf(args, 30_000));
      const { exitCode } = terminal;
      return {
        output,
        blocked: policy.type !== 'dangerFullAccess' && exitCode !== undefined && looksBlocked(exitCode, output),
      };
    };

    const escalates = args.sandbox_permissions === 'require_escalated';
    const first = await attempt(
      escalates ? args.justification || 'The model asks to run this outside the sandbox.' : undefined,
    );
    if (!first.blocked || session.settings.approvalPolicy !== 'on-failure') return { output: first.output };
    try {
      return {
        output: (await attempt('The sandbox seems to have blocked this. Run it again outside the sandbox?')).output,
      };
    } catch (error) {
      if (!(error instanceof EpiphanyError && error.code === 'notApproved')) throw error;
      return { output: `${first.output}\nIt was not run again outside the sandbox. ${error.message}` };
    }
  },
});

export const writeStdinTool = defineTool({
  name: 'write_stdin',
  description:
    'Type into a running command that has a terminal, or with no chars just wait; returns its new output. "\\u0003" stops it.',
  input: z.object({ session_id: z.int(), chars: z.string().optional(), ...patience }),
  async run(turn, args) {
    const { chars = '' } = args;
    refuseSentMasks(turn.session.masks, chars);
    return {
      output: await Terminal.find(turn, args.session_id).resume(turn, chars, patienceOf(args, chars ? 1000 : 10_000)),
    };
  },
});
