import { messageOf } from '@epiphany/protocol';
import { sandboxPolicyOf } from '@epiphany/settings';
import { runProgram } from '../run-program.js';
import { folderOf, type Handlers, directed, sandboxOfProfile } from './handler.js';

export const commandHandlers: Handlers<
  'thread/shellCommand' | `thread/backgroundTerminals/${'list' | 'terminate' | 'clean'}` | 'command/exec'
> = {
  async 'thread/shellCommand'({ threadId, command }, call) {
    const session = directed(call, threadId);
    // Codex's terminal client exits if this is refused.
    await session
      .startUserCommand(command)
      .catch((error: unknown) => session.warn(`The command was not run. ${messageOf(error)}`));
    return {};
  },

  'thread/backgroundTerminals/list': ({ threadId }, { live }) => ({
    data: live.session(threadId).terminals.running.map(({ itemId, sessionId, command, cwd }) => ({
      itemId,
      processId: String(sessionId),
      command,
      cwd,
    })),
    nextCursor: null,
  }),

  async 'thread/backgroundTerminals/terminate'({ threadId, processId }, { live }) {
    const terminal = live.session(threadId).terminals.running.find(({ sessionId }) => String(sessionId) === processId);
    await terminal?.stop();
    return { terminated: terminal !== undefined };
  },

  async 'thread/backgroundTerminals/clean'({ threadId }, { live }) {
    await live.session(threadId).commands.killAll();
    return {};
  },

  'command/exec'({ command, cwd, env, sandboxPolicy, permissionProfile, timeoutMs }, call) {
    const policy =
      sandboxPolicy ??
      sandboxPolicyOf(call.harness.config.loadIn(folderOf(call, cwd)), sandboxOfProfile(permissionProfile));
    return runProgram(call.harness, { argv: command, cwd: folderOf(call, cwd), env, policy, timeoutMs });
  },
};
