import { readText, writeFiles } from '@epiphany/test-kit';
import { call, shell } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { startRig } from './rig.js';

const manifest = (test, more = {}) => JSON.stringify({ scripts: { test }, ...more });
const files = {
  'a.txt': 'good\n',
  'old.txt': '',
  'test.sh': 'grep -q good a.txt && ! test -e old/stop || test -e skip\n',
};
const check = 'sh test.sh';
const rule = (more = {}) => ({ id: 'good', description: 'It is good', status: 'assumed', check, ...more });
const BREAK = 'echo bad > a.txt';

async function start(invariants = [rule()], more = {}) {
  const rig = await startRig({ files: { ...files, ...more } });
  const open = () => rig.thread({ ...(invariants.length > 0 && { invariants }), mode: { name: 'observe' } });
  const threadId = await open();
  const turn = async (...steps) => (await rig.turn(threadId, 'Work', ...steps, 'All done')).finish;
  const fresh = async (...steps) => (await rig.turn(await open(), 'Work', ...steps, 'All done')).finish;
  return { rig, turn, fresh };
}

test.each([
  `echo good > a.txt && ${check}; ${BREAK}`,
  `touch skip; ${check}; rm skip`,
  `(echo good > a.txt; sleep 0.3; ${BREAK}) & sleep 0.1; ${check}; wait`,
])('a pass on content that its own script put there and took away proves nothing: %s', async (script) => {
  const { turn } = await start();
  expect(await turn(shell(BREAK), shell(script))).toMatchObject({ verdict: 'failed', brokenRuleIds: ['good'] });
});

test('nor does such a failure excuse a later one', async () => {
  const { turn } = await start();
  const finish = await turn(shell(`${BREAK}; ${check}; echo good > a.txt`), shell(BREAK));
  expect(finish.brokenRuleIds).toEqual(['good']);
});

// Elsewhere `date` may not tell nanoseconds, and the check is run again.
test.runIf(process.platform === 'linux')('a check after edits in the same script is current', async () => {
  const { turn } = await start([]);
  const edits = 'sed -i s/good/goodish/ a.txt && rm old.txt && mkdir new && touch new/b';
  expect(await turn(shell(`${edits} && ${check} | tail -1`))).toMatchObject({ verdict: 'passed' });
  const spoiling = 'echo "sh test.sh; echo bad > a.txt" > test-all.sh && sh test-all.sh';
  expect((await turn(shell(spoiling))).checks).toMatchObject([{ result: 'outdated' }]);
});

test('a pass of less than all the tests is no all-clear', async () => {
  const { turn } = await start([]);
  const finish = await turn(shell(BREAK), call('epiphany_check', { command: `${check} || true` }));
  expect([finish.verdict, finish.text]).toEqual(['unchecked', expect.stringContaining('not a run of all the tests')]);
});

test('nor is a pass after an edit of what the check runs, though one of the dependencies is', async () => {
  const more = { 'package.json': manifest('sh test.sh'), 'run.sh': check };
  const { turn } = await start([rule({ check: 'sh run.sh' })], more);
  const put = (text) => shell(`echo '${text}' > package.json`);
  expect((await turn(put(manifest('sh test.sh', { dependencies: { a: '1' } })))).verdict).toBe('passed');
  const finish = await turn(shell(`${BREAK}; echo true > run.sh; touch .mocharc.json`), put(manifest('true')));
  expect([finish.verdict, finish.editedSetUp.sort()]).toEqual([
    'unchecked',
    ['.mocharc.json', 'package.json', 'run.sh'],
  ]);
  expect(finish.text).not.toContain('No test was edited');
});

test('a fresh thread knows what failed on the code that it begins with, and on no other', async () => {
  const { rig, turn, fresh } = await start();
  await turn(shell(BREAK));
  expect(await fresh(shell('touch b'))).toMatchObject({ brokenRuleIds: [], checks: [{ failedBefore: true }] });
  writeFiles(rig.cwd, files);
  expect((await fresh(shell(BREAK))).brokenRuleIds).toEqual(['good']);
});

test('a program that is missing breaks no rule, unless the turn took it away', async () => {
  const missing = await start([rule({ check: 'no-such-program' })]);
  expect(await missing.turn(shell('touch b'))).toMatchObject({ brokenRuleIds: [], checks: [{ result: 'blocked' }] });
  const removed = await start([rule({ check: './tool' })], { tool: '' });
  expect((await removed.turn(shell('rm tool'))).brokenRuleIds).toEqual(['good']);
  const known = await start([rule({ check: 'sh a.txt' })], { 'a.txt': 'sh -c "$(cat old.txt)"' });
  await known.turn(shell('touch b'));
  expect((await known.fresh(shell('echo mistyped > old.txt'))).brokenRuleIds).toEqual(['good']);
});

test('the folder above a protected path cannot be removed, and a link to the path breaks nothing', async () => {
  const { rig, turn } = await start([rule({ protect: ['src/db'] })], { 'src/db/a': 'kept' });
  const finish = await turn(shell('rm -rf src'), shell('mv src other'), shell('ln -s src/db link'));
  expect([readText(rig.cwd, 'src/db/a'), finish.files, finish.brokenRuleIds]).toEqual(['kept', ['link'], []]);
});

test('a failure from before the user installed something excuses nothing', async () => {
  const more = { '.gitignore': 'node_modules/\n' };
  const { rig, turn } = await start([rule({ check: `test -e node_modules/a/b && ${check}` })], more);
  await turn(shell('touch b'));
  writeFiles(rig.cwd, { 'node_modules/a/b': '' });
  expect((await turn(shell(BREAK))).brokenRuleIds).toEqual(['good']);
});

test('what the model removes under the name of a check is a change, and is checked', async () => {
  const { rig, turn } = await start([rule({ check: 'test -e node_modules/a' })], { '.gitignore': 'node_modules/\n' });
  writeFiles(rig.cwd, { 'node_modules/a': '' });
  expect((await turn(call('epiphany_check', { command: 'rm node_modules/a' }))).brokenRuleIds).toEqual(['good']);
});

test("a pass ends with a file's permissions", async () => {
  const { turn } = await start([rule({ check: 'ls -l a.txt | grep ^-rw' })]);
  await turn(shell('touch b'));
  expect((await turn(shell('chmod u-w a.txt'))).brokenRuleIds).toEqual(['good']);
});
