import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { sandboxStatus } from '@epiphany/sandbox';
import { makeFolder, readText, requires } from '@epiphany/test-kit';
import { patch, shell } from '@epiphany/test-kit/model';
import { describe, expect, test } from 'vitest';
import { startRig, statuses } from './rig.js';

const confined = requires('a sandbox', (await sandboxStatus()).available, 'the tests of escalation');

/** A thread under workspace-write whose client gives these answers in turn, and a folder that it may not write to. */
async function startAsking(approvalPolicy, answers = [], options = {}) {
  const config = '[sandbox_workspace_write]\nexclude_slash_tmp = true\nexclude_tmpdir_env_var = true';
  const rig = await startRig({ sandbox: 'workspace-write', config, ...options });
  rig.answer(() => answers.shift() ?? 'decline');
  const threadId = await rig.thread(undefined, { approvalPolicy });
  return { ...rig, threadId, outside: makeFolder(), play: (...steps) => rig.turn(threadId, 'go', ...steps) };
}

const unconfined = { sandbox: 'danger-full-access' };
const escalated = (cmd, more) =>
  shell(cmd, { sandbox_permissions: 'require_escalated', justification: 'To commit', ...more });

describe('under the policy untrusted', () => {
  test('every edit, and every command not known to only read, waits for the answer', async () => {
    const rig = await startAsking('untrusted', ['decline', 'accept', 'decline'], unconfined);
    const turn = await rig.play(shell('ls'), shell('touch no'), shell('touch yes'), patch('*** Add File: no', '+x'));
    expect(statuses(turn)).toEqual(['completed', 'declined', 'completed', 'declined']);
    expect(rig.asked.map(({ itemId }) => itemId)).toEqual(turn.items.slice(2, 5).map(({ id }) => id));
    expect(['no', 'yes'].filter((name) => existsSync(join(rig.cwd, name)))).toEqual(['yes']);
    expect(rig.outputs()[1]).toContain('declined');
  });

  test('leave for the thread covers that command in that folder alone', async () => {
    const rig = await startAsking('untrusted', ['acceptForSession'], unconfined);
    const turn = await rig.play(
      shell('touch a'),
      shell('touch a'),
      shell('touch b'),
      shell('touch a', { workdir: rig.outside }),
    );
    expect(statuses(turn)).toEqual(['completed', 'completed', 'declined', 'declined']);
  });

  test.each([
    ['thread', 'declined'],
    ['project', 'completed'],
  ])('leave for the %s covers all the parts of a command at once', async (scope, later) => {
    const remember = { acceptAndRemember: { scope } };
    const rig = await startAsking('untrusted', [remember, remember], unconfined);
    const exact = shell('echo $PWD > here');
    const first = await rig.play(shell('git add -A && git tag a'), shell('git tag b; git add .'), exact, exact);
    expect(statuses(first)).toEqual(Array(4).fill('completed'));
    expect(rig.asked).toMatchObject([
      {
        outsideSandbox: true,
        proposedPrefixes: [
          ['git', 'add'],
          ['git', 'tag'],
        ],
      },
      { proposedPrefixes: [] },
    ]);

    const worktree = join(makeFolder(), 'other');
    execFileSync('git', ['worktree', 'add', '--quiet', '--detach', worktree], { cwd: rig.cwd });
    const inThread = async (cwd, ...steps) =>
      statuses(await rig.turn(await rig.thread(undefined, { approvalPolicy: 'untrusted', cwd }), 'go', ...steps));
    const elsewhere = shell('git tag d', { workdir: rig.outside });
    expect(await inThread(worktree, shell('git tag c'), exact, elsewhere)).toEqual([later, later, 'declined']);
    expect(await inThread(rig.outside, shell('git tag e'))).toEqual(['declined']);
  });

  test('no prefix is offered that would allow anything', async () => {
    const rig = await startAsking('untrusted', [], unconfined);
    await rig.play(shell('echo a | sh'), shell('bash -c true', { prefix_rule: ['bash'] }), shell('npm run lint -s'));
    expect(rig.asked.map(({ proposedPrefixes }) => proposedPrefixes)).toEqual([
      [],
      [['bash', '-c', 'true']],
      [['npm', 'run', 'lint']],
    ]);
  });

  test('an Add File over an existing file shows as an overwrite, before the question and in the diff', async () => {
    const rig = await startAsking('untrusted', ['accept'], { files: { 'a.txt': 'old\n' } });
    await rig.play(patch('*** Add File: a.txt', '+new'));
    const { item } = rig.eventsOf('itemStarted').find((started) => started.item.id === rig.asked[0].itemId);
    expect(item.changes).toMatchObject([{ kind: { type: 'update' }, diff: expect.stringContaining('-old\n+new') }]);
    expect(rig.eventsOf('diffUpdated')[0].diff).toContain('-old\n+new');
  });
});

describe('a patch beyond the writable roots', () => {
  const waysOut = ({ cwd, outside, home }) => {
    symlinkSync(outside, join(cwd, 'link'));
    const paths = [
      relative(cwd, join(outside, 'a')),
      'link/a',
      join(outside, 'a'),
      '.git/a',
      '.epiphany/a',
      join(home, 'a'),
    ];
    const move = patch('*** Update File: in.txt', '*** Move to: link/a', '@@', '-x', '+y');
    return [...paths.map((path) => patch(`*** Add File: ${path}`, '+x')), move];
  };

  test.each([
    ['never', 0],
    ['on-request', 7],
  ])('is not applied without leave under %s', async (policy, questions) => {
    const rig = await startAsking(policy, [], { files: { 'in.txt': 'x\n' } });
    const turn = await rig.play(...waysOut(rig), patch('*** Add File: inside', '+x'));
    expect(statuses(turn)).toEqual([...Array(7).fill('declined'), 'completed']);
    expect(rig.asked).toHaveLength(questions);
    expect(existsSync(join(rig.outside, 'a'))).toBe(false);
  });

  test('is applied with leave, or where the folder is a writable root', async () => {
    const rig = await startAsking('on-request', ['accept']);
    await rig.play(patch(`*** Add File: ${rig.outside}/a`, '+x'));
    rig.configure(`[sandbox_workspace_write]\nexclude_slash_tmp = true\nwritable_roots = ["${rig.outside}"]`);
    await rig.play(patch(`*** Add File: ${rig.outside}/b`, '+y'));
    expect(rig.asked).toMatchObject([{ reason: expect.stringContaining(rig.outside) }]);
    expect(readText(rig.outside, 'a') + readText(rig.outside, 'b')).toBe('x\ny\n');
  });

  test('is not covered by leave that was given while its path lay inside', async () => {
    const rig = await startAsking('untrusted', ['acceptForSession']);
    const folder = join(rig.cwd, 'out');
    mkdirSync(folder);
    await rig.play(patch('*** Add File: out/a', '+x'), patch('*** Add File: out/a', '+y'));
    rmSync(folder, { recursive: true });
    symlinkSync(rig.outside, folder);
    expect(statuses(await rig.play(patch('*** Add File: out/a', '+z')))).toEqual(['declined']);
    expect(rig.asked).toHaveLength(2);
  });

  test('is any patch under read-only', async () => {
    const rig = await startAsking('never', [], { sandbox: 'read-only' });
    expect(statuses(await rig.play(patch('*** Add File: a', '+x')))).toEqual(['declined']);
  });
});

describe.runIf(confined)('a command that the sandbox blocks', () => {
  test('is offered again under on-failure, while an ordinary failure is not', async () => {
    const rig = await startAsking('on-failure', ['accept']);
    expect(statuses(await rig.play(shell('exit 1'), shell('git tag a')))).toEqual(['failed', 'failed', 'completed']);
    expect(rig.asked).toHaveLength(1);
  });

  test('stays blocked under never, with no question', async () => {
    const rig = await startAsking('never', ['accept']);
    expect(statuses(await rig.play(shell('git tag a'), escalated('git tag a')))).toEqual(['failed', 'declined']);
    expect(rig.asked).toEqual([]);
  });

  test('is not let out by leave to run inside it', async () => {
    const rig = await startAsking('untrusted', ['acceptForSession']);
    expect(statuses(await rig.play(shell('git tag a'), escalated('git tag a')))).toEqual(['failed', 'declined']);
  });
});
