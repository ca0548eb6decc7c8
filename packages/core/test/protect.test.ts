import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { sandboxStatus } from '@epiphany/sandbox';
import { readText, requires } from '@epiphany/test-kit';
import { patch, shell } from '@epiphany/test-kit/model';
import { describe, expect, test } from 'vitest';
import { startRig } from './rig.js';

const hasSandbox = requires('a sandbox', (await sandboxStatus()).available, 'the tests of protected paths');
const files = { 'app/db/schema.sql': 'old\n', 'app/dbx.txt': 'old\n' };
const rule = { id: 'db', description: 'Leave db/ alone', status: 'assumed', protect: ['./app/db/', 'later.lock'] };
const replace = (path, ...more) => patch(`*** Update File: ${path}`, ...more, '@@', '-old', '+new');

async function start(options) {
  const rig = await startRig({ files, ...options });
  const threadId = await rig.thread({ invariants: [rule] });
  return { rig, threadId, turn: (...steps) => rig.turn(threadId, 'Work', ...steps) };
}

test('edits are refused by any name, naming the rule, and nobody is asked', async () => {
  const { rig, turn } = await start({ config: 'approval_policy = "untrusted"' });
  symlinkSync('app/db', join(rig.cwd, 'link'));
  await turn(
    replace('app/db/schema.sql'),
    replace('link/schema.sql'),
    replace('app/dbx.txt', '*** Move to: app/db/moved.txt'),
    patch('*** Add File: later.lock', '+x'),
    shell('sed -i s/old/new/ app/db/schema.sql'),
  );
  expect(rig.outputs()).toEqual(Array(5).fill(expect.stringContaining('rule "Leave db/ alone"')));
  expect([rig.asked, readText(rig.cwd, 'app/db/schema.sql')]).toEqual([[], 'old\n']);
});

test('with no sandbox, a write that the command does not name breaks the rule', async () => {
  const { turn } = await start();
  const { finish } = await turn(replace('app/dbx.txt'), shell('echo app/db/schema.sql | xargs -I% sh -c "echo x > %"'));
  expect(finish).toMatchObject({
    verdict: 'failed',
    files: ['app/dbx.txt', 'app/db/schema.sql'],
    brokenRuleIds: ['db'],
  });
});

test('a pattern is refused, since it would protect nothing', async () => {
  const { rig, threadId } = await start();
  await expect(rig.update(threadId, { invariants: [{ id: 'db', protect: ['db/*'] }] })).rejects.toThrow('no pattern');
});

describe.runIf(hasSandbox)('in the sandbox', () => {
  test('a path holds in another letter case, and with stray spaces', async () => {
    const rig = await startRig({ files, sandbox: 'workspace-write' });
    const threadId = await rig.thread({ invariants: [{ ...rule, protect: ['App/DB', ' app/dbx.txt '] }] });
    await rig.turn(threadId, 'Work', shell('find app -type f | xargs -I% sh -c "echo x > %"'));
    expect(Object.keys(files).map((name) => readText(rig.cwd, name))).toEqual(['old\n', 'old\n']);
  });

  test('commands can read the paths, but not write, make or move them', async () => {
    const { rig, turn } = await start({ sandbox: 'workspace-write' });
    await turn(
      shell('echo x > app/db/schema.sql'),
      shell('rm -r app/db; mv app moved; echo x > later.lock; cat app/db/schema.sql > app/copy'),
    );
    expect(rig.outputs()[0]).toContain('rule "Leave db/ alone"');
    expect(['app/db/schema.sql', 'app/copy'].map((path) => readText(rig.cwd, path))).toEqual(['old\n', 'old\n']);
    expect(existsSync(join(rig.cwd, 'later.lock'))).toBe(false);
  });

  test('an approval to leave it names the rule, and an earlier one does not cover a write there', async () => {
    const { rig, turn } = await start({ sandbox: 'workspace-write' });
    const escalated = (command) => shell(command, { sandbox_permissions: 'require_escalated' });
    rig.answer(({ command }) =>
      command.includes('db/') ? 'decline' : { acceptWithExecpolicyAmendment: { execpolicy_amendment: ['touch'] } },
    );
    await turn(escalated('touch a'), escalated('touch b'), escalated('touch app/db/c'));
    expect(rig.asked.map(({ command }) => command)).toEqual(['touch a', 'touch app/db/c']);
    expect(rig.asked[1].reason).toContain('./app/db/ ("Leave db/ alone")');
  });
});

test('a map protects paths too', async () => {
  const map = JSON.stringify({ format_version: 1, invariants: [rule] });
  const rig = await startRig({ files: { ...files, '.epiphany/map.json': map } });
  await rig.turn(await rig.thread(), 'Work', replace('app/db/schema.sql'));
  expect(rig.outputs()[0]).toContain('Leave db/ alone');
});
