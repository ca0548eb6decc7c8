import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { sandboxStatus } from '@epiphany/sandbox';
import { makeFolder, requires } from '@epiphany/test-kit';
import { shell } from '@epiphany/test-kit/model';
import { describe, expect, test } from 'vitest';
import { connect, startRig, statuses } from './rig.js';

const COMMAND = 'item/commandExecution/requestApproval';
const PATCH = 'item/fileChange/requestApproval';
const confined = requires('a sandbox', (await sandboxStatus()).available, 'the tests of escalation');

/** A thread under workspace-write whose client gives these answers in turn, and a folder that it may not write to. */
async function startAsking(approvalPolicy, answers = [], options = {}) {
  const config = '[sandbox_workspace_write]\nexclude_slash_tmp = true\nexclude_tmpdir_env_var = true';
  const rig = await startRig({ sandbox: 'workspace-write', config, ...options });
  const asked = [];
  for (const method of [COMMAND, PATCH])
    rig.client.handle(method, (params) => (asked.push(params), { decision: answers.shift() ?? 'decline' }));
  const threadId = await rig.thread(undefined, { approvalPolicy });
  return { ...rig, asked, threadId, outside: makeFolder(), play: (...steps) => rig.turn(threadId, 'go', ...steps) };
}

const unconfined = { sandbox: 'danger-full-access' };
const escalated = (cmd, more) =>
  shell(cmd, { sandbox_permissions: 'require_escalated', justification: 'To commit', ...more });

describe('under the policy untrusted', () => {
  test('leave by prefix covers only plain commands that each start with it', async () => {
    const byPrefix = { acceptWithExecpolicyAmendment: { execpolicy_amendment: ['git', 'tag'] } };
    const rig = await startAsking('untrusted', [byPrefix], unconfined);
    const commands = [
      'git tag a',
      'git tag b && git tag c',
      'git tag d; touch x',
      'git tag $(touch x)',
      'git tag e > x',
      'rm -rf x',
    ];
    const turn = await rig.play(...commands.map((command) => shell(command)));
    expect(statuses(turn)).toEqual(['completed', 'completed', 'declined', 'declined', 'declined', 'declined']);
    const proposed = rig.asked.map((question) => question.proposedExecpolicyAmendment);
    expect(proposed).toEqual([['git', 'tag'], ['touch', 'x'], null, null, ['rm', '-rf', 'x']]);
  });

  test('cancel interrupts the turn, and an answer that cannot be read declines', async () => {
    const rig = await startAsking('untrusted', ['yes please', 'cancel'], unconfined);
    const turn = await rig.play(shell('touch a'), shell('touch b'));
    expect([turn.status, ...statuses(turn)]).toEqual(['interrupted', 'declined', 'declined']);
  });
});

describe.runIf(confined)('a command that the sandbox blocks', () => {
  test('runs outside it under on-request, only when the model asks and the user agrees', async () => {
    const rig = await startAsking('on-request', ['decline', 'accept']);
    const turn = await rig.play(
      shell('git tag a'),
      escalated('git tag a'),
      escalated('git tag a', { prefix_rule: ['git'] }),
    );
    expect(statuses(turn)).toEqual(['failed', 'declined', 'completed']);
    expect(rig.asked[1]).toMatchObject({
      reason: 'To commit',
      outsideSandbox: true,
      command: 'git tag a',
      proposedExecpolicyAmendment: ['git'],
    });
  });
});

describe('a question', () => {
  /** A turn that waits for an answer which its client never gives. */
  async function startWaiting() {
    const rig = await startRig();
    rig.client.handle(COMMAND, () => new Promise(() => {}));
    const threadId = await rig.thread(undefined, { approvalPolicy: 'untrusted' });
    const turn = await rig.begin(threadId, 'go', shell('touch a'));
    await rig.client.until(COMMAND);
    return { ...rig, ...turn, threadId };
  }

  test('also goes to a client that joins later, and the first answer settles it for all', async () => {
    const rig = await startWaiting();
    expect((await rig.read(rig.threadId)).status).toEqual({ type: 'active', activeFlags: ['waitingOnApproval'] });
    const late = await connect(rig.server);
    late.handle(COMMAND, () => ({ decision: 'accept' }));
    await late.request('thread/resume', { threadId: rig.threadId });
    await rig.client.until('serverRequest/resolved');
    await rig.ended();
    expect(existsSync(join(rig.cwd, 'a'))).toBe(true);
  });

  test('is withdrawn by an interrupt', async () => {
    const rig = await startWaiting();
    await rig.request('turn/interrupt', { threadId: rig.threadId, turnId: rig.turnId });
    expect((await rig.ended()).status).toBe('interrupted');
    expect(rig.client.paramsOf('serverRequest/resolved')).toHaveLength(1);
  });

  test('waits for a client, however long, and is given up only if the one that comes cannot answer', async () => {
    const rig = await startWaiting();
    rig.client.close();
    await rig.client.closed;
    const mute = await connect(rig.server);
    await mute.request('thread/resume', { threadId: rig.threadId });
    await mute.until(COMMAND);
    await mute.until('turn/completed');
    expect(rig.outputs()).toEqual([expect.stringContaining('nobody to ask')]);
  });
});
