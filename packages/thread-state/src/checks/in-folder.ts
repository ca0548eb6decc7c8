import type { FinishCheck } from '@epiphany/protocol';
import { ruleChecks } from '@epiphany/state';
import { Commands } from '../commands.js';
import type { Thread } from '../thread.js';
import { blockOf, runToEnd } from './checks.js';

export type FolderCheck = Pick<FinishCheck, 'command' | 'ruleIds' | 'cause'> & {
  result: 'passed' | 'failed' | 'blocked';
  output: string;
};

/**
 * Runs the checks of a thread's rules at the top of another workspace, such as a copy, under the thread's sandbox.
 * Nobody is asked, so what would need approval is not run. It makes no evidence: that is of the thread's own files.
 */
export async function checkRulesIn(
  thread: Pick<Thread, 'view' | 'config' | 'settings' | 'masks' | 'workspaceAt'>,
  folder: string,
  { signal }: { signal?: AbortSignal } = {},
): Promise<FolderCheck[]> {
  const { view, config, settings, masks } = thread;
  const workspace = thread.workspaceAt(folder);
  const cwd = workspace.root;
  const commands = new Commands({ view, config, masks, workspace, settings: { ...settings, cwd } });
  const { policy, escalation } = await commands.confinement();
  const refusal = escalation ?? (settings.approvalPolicy === 'untrusted' ? 'It needs approval.' : undefined);
  const results: FolderCheck[] = [];
  try {
    for (const [command, rules] of ruleChecks(view.state)) {
      const launch = { command, cwd, policy };
      const ended = refusal
        ? undefined
        : await runToEnd(commands, await commands.start({ ...launch, pipefail: true }), signal);
      const cause = ended ? blockOf(config, launch, ended) : refusal;
      const result = cause ? 'blocked' : ended?.exitCode === 0 ? 'passed' : 'failed';
      results.push({ command, ruleIds: rules.map(({ id }) => id), result, output: ended?.output ?? '', cause });
    }
    return results;
  } finally {
    await commands.killAll();
  }
}
