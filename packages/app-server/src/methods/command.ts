import { messageOf } from '@epiphany/protocol';
import { sandboxPolicyOf } from '@epiphany/settings';
import { runProgram } from '../run-program.js';
import { folderOf, type Handlers, joined, sandboxOfProfile } from './handler.js';

export const commandHandlers: Handlers<'thread/shellCommand' | 'thread/backgroundTerminals/clean' | 'command/exec'> = {
  async 'thread/shellCommand'({ threadId, command }, call) {
    const session = joined(call, threadId);
    // Codex's terminal client exits if this is refused.
    await session
      .startUserCommand(command)
      .catch((error: unknown) => session.warn(`The command was not run. ${messageOf(error)}`));
    return {};
  },

  async 'thread/backgroundTerminals/clean'({ threadId }, { live }) {
    await live.session(threadId).commands.killAll();
    return {};
  },

  'command/exec'({ command, cwd, env, sandboxPolicy, permissionProfile, timeoutMs }, call) {
    const policy = sandboxPolicy ?? sandboxPolicyOf(call.harness.config.load(), sandboxOfProfile(permissionProfile));
    return runProgram(call.harness, { argv: command, cwd: folderOf(call, cwd), env, policy, timeoutMs });
  },
};
