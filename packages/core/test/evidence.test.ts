import { createServer } from 'node:net';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { standingOf } from '@epiphany/protocol';
import { sandboxStatus } from '@epiphany/sandbox';
import { makeFolder, requires, writeFiles } from '@epiphany/test-kit';
import { call, patch, shell } from '@epiphany/test-kit/model';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { startRig, statuses } from './rig.js';

const hasSandbox = requires('a sandbox', (await sandboxStatus()).available, 'the tests of blocked checks');
const files = {
  '.gitignore': 'node_modules/\n.env.test\n',
  'lib/x.txt': 'good\n',
  'app/test.sh': 'grep -q good ../lib/x.txt\n',
  'test.sh': 'echo ran; [ "$1" = one ] || { grep -q good lib/x.txt && test -f node_modules/dep/deep/index.js; }\n',
};
const rule = (check) => ({ id: 'green', description: 'The tests pass', status: 'assumed', check });

async function start({ check = 'sh test.sh', cwd, ...options } = {}) {
  const rig = await startRig({ files, config: 'check_before_finish = false', ...options });
  writeFiles(rig.cwd, { 'node_modules/dep/deep/index.js': '', '.env.test': 'a\n' });
  const threadId = await rig.thread({ invariants: [rule(check)] }, { cwd });
  const state = () => rig.state(threadId);
  return {
    rig,
    threadId,
    turn: (...steps) => rig.turn(threadId, 'Work', ...steps),
    check: () => rig.session(threadId).check({ invariantId: 'green' }),
    standing: async () => standingOf((await state()).invariants[0]),
    runs: async () => (await state()).ledger.checks?.map(({ command, exit_code }) => `${command}: ${exit_code}`),
  };
}

describe('an ordinary command', () => {
  test('is evidence by its own exit code, and the model hears of a failure that a pipe hid', async () => {
    const { rig, turn, standing, runs } = await start();
    await turn(shell('cd app && cd .. && timeout 60 sh test.sh 2>&1 | grep nothing'));
    expect(await standing()).toBe('verified');
    await turn(shell('echo bad > lib/x.txt'), shell('sh test.sh | tail -1'));
    expect(rig.outputs().at(-1)).toMatch(/^Exit code: 0\nOutput:\nran\n`sh test.sh` failed with exit code 1\. A pipe/);
    expect([await standing(), await runs()]).toEqual(['violated', ['sh test.sh: 1']]);
  });

  test('that is narrower, or runs elsewhere, proves only itself', async () => {
    const { turn, standing, runs } = await start();
    await turn(
      shell('sh test.sh one'),
      shell('sh test.sh', { workdir: 'app' }),
      shell('SKIP=1 sh test.sh'),
      shell('ls'),
    );
    expect(await runs()).toEqual(['sh test.sh one: 0', 'cd app && sh test.sh: 0', 'SKIP=1 sh test.sh: 0']);
    expect(await standing()).toBe('assumed');
  });
});

describe('a pass', () => {
  test.each([
    ['a command', shell('rm node_modules/dep/deep/index.js')],
    ['the rest of its own command', shell('sh test.sh && rm -r node_modules/dep/deep')],
    ['another check', call('epiphany_check', { command: 'rm -r node_modules' })],
    ['a patch', patch('*** Delete File: .env.test')],
  ])('ends when %s writes an ignored file, and no rewind or restart brings it back', async (_, step) => {
    const { rig, threadId, turn, check, standing } = await start();
    await check();
    await turn(shell('cat lib/*.txt node_modules/dep/deep/index.js 2>/dev/null | wc -l'));
    expect(await standing()).toBe('verified');
    await turn(step);
    expect(await standing()).not.toBe('verified');
    await rig.rewind(threadId, { numTurns: 1 });
    await rig.restart(threadId);
    expect(await standing()).toBe('outdated');
  });

  test('ends for every thread, whichever one wrote', async () => {
    const { rig, check, standing } = await start();
    await check();
    await rig.turn(await rig.thread(undefined, { plain: true }), 'Tidy', shell('rm .env.test'));
    expect(await standing()).toBe('outdated');
  });

  test("in a subfolder ends with a change beside it, and is not that of the top's rule", async () => {
    const { rig, threadId, turn, standing } = await start({ cwd: 'app' });
    await turn(call('epiphany_check', { command: 'sh test.sh' }));
    const evidence = async () => (await rig.state(threadId)).recent_evidence[0];
    expect([await evidence(), await standing()]).toMatchObject([{ status: 'ok', current: true }, 'assumed']);
    writeFiles(rig.cwd, { 'lib/x.txt': 'bad\n' });
    expect((await evidence()).current).toBe(false);
  });

  test.each(['while it runs', 'afterwards'])(
    'proves nothing if a file was saved under it, and changed back %s',
    async (when) => {
      const signs = makeFolder();
      const wait = (name) => `touch ${signs}/${name}; until test -e ${signs}/${name}-ok; do sleep 0.02; done`;
      const { rig, check, standing } = await start({
        check: `${wait('a')}; grep -q best lib/x.txt && { ${wait('b')}; }`,
      });
      const running = check();
      const saves = { a: 'best\n', b: when === 'afterwards' ? undefined : 'good\n' };
      for (const [name, text] of Object.entries(saves)) {
        await vi.waitUntil(() => existsSync(join(signs, name)), { timeout: 30_000 });
        if (text) writeFiles(rig.cwd, { 'lib/x.txt': text });
        writeFiles(signs, { [`${name}-ok`]: '' });
      }
      expect(await running).toMatchObject({ exit_code: 0, current: false });
      writeFiles(rig.cwd, { 'lib/x.txt': 'good\n' });
      expect(await standing()).toBe('assumed');
    },
  );
});

describe.runIf(hasSandbox)('a check that the sandbox blocks', () => {
  test('could not run, and is not pushed on the model', async () => {
    const { rig, turn, standing } = await start({ check: 'touch .git/x', sandbox: 'workspace-write', config: '' });
    const { finish } = await turn(shell('echo more >> lib/x.txt'), 'Done');
    expect([await standing(), rig.model.requests.length, finish.verdict]).toEqual(['blocked', 2, 'unchecked']);
    expect(finish.text).toContain('Could not run: `touch .git/x` (the sandbox does not allow a write');
  });

  test("is the turn's doing only if it passed in the same sandbox", async () => {
    const check = 'grep -q good lib/x.txt || touch .git/x';
    const { rig, turn } = await start({ check, sandbox: 'workspace-write', config: '' });
    const spoil = shell('echo bad > lib/x.txt');
    const broken = async (ended) => (await ended).finish.brokenRuleIds;
    await turn(shell('touch a'));
    expect(await broken(turn(spoil))).toEqual(['green']);
    writeFiles(rig.cwd, files);
    const narrower = await rig.thread({ invariants: [{ ...rule(check), protect: ['app'] }] });
    expect(await broken(rig.turn(narrower, 'Work', spoil))).toEqual([]);
  });

  test.runIf(process.platform === 'linux')('from a server of the user’s says so', async () => {
    const server = createServer();
    await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
    onTestFinished(() => void server.close());
    const script = `require("net").connect(${server.address().port}, "127.0.0.1")`;
    const { check } = await start({ check: `${process.execPath} -e '${script}'`, sandbox: 'workspace-write' });
    expect(await check()).toMatchObject({ status: 'partial', blocked: expect.stringContaining('local server') });
  });
});

test("the model's refused promotion is a failed call", async () => {
  const { turn } = await start();
  expect(statuses(await turn(call('epiphany_promote', { observationId: 'none' })))).toEqual(['failed']);
});

test("a project's rule is checked at the top, also from a folder that has a map of its own", async () => {
  const mapped = { ...files, 'app/.epiphany/map.json': '{"format_version": 1}', 'test.sh': 'exit 4' };
  const { rig, threadId, turn, check, standing, runs } = await start({ files: mapped, cwd: 'app' });
  await rig.update(threadId, { invariants: [{ id: 'green', scope: 'project' }] });
  await turn(shell('sh test.sh'), call('epiphany_check', { command: 'sh test.sh' }));
  expect([await standing(), await runs()]).toEqual(['assumed', ['cd . && sh test.sh: 0']]);
  expect((await check()).exit_code).toBe(4);
  await turn(shell('cd .. && sh test.sh | cat'));
  expect(await runs()).toEqual(['cd . && sh test.sh: 0', 'sh test.sh: 4']);
});
