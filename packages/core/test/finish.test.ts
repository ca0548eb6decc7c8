import { readText, writeFiles } from '@epiphany/test-kit';
import { call, shell } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { startRig } from './rig.js';

const files = { 'a.txt': 'good\n', '.gitignore': 'out/\n' };
const check = 'grep good a.txt || { echo "a.txt is spoilt"; exit 3; }';
const rule = (id, more = {}) => ({ id, description: `The rule ${id}`, status: 'assumed', ...more });
const write = (text, path = 'a.txt') => shell(`echo ${text} > ${path}`);
const commandsOf = ({ items }) => items.flatMap(({ command }) => command ?? []);

async function start(options = {}, invariants = [rule('good', { check })]) {
  const rig = await startRig({ files, ...options });
  const threadId = await rig.thread({ invariants, mode: { name: 'observe' } });
  return { rig, threadId, turn: (...steps) => rig.turn(threadId, 'Work', ...steps) };
}

test('a failure goes back to the model twice, and the turn then ends as having broken the rule', async () => {
  const { rig, threadId, turn } = await start();
  const ended = await turn(write('bad'), 'All done', 'Really', 'Truly');
  expect(rig.model.requests).toHaveLength(4);
  expect(rig.sent().filter((text) => /<failed_checks>.*The rule good.*a\.txt is spoilt/s.test(text))).toHaveLength(2);
  expect(commandsOf(ended)).toEqual(['echo bad > a.txt', check]);
  expect(ended.finish).toMatchObject({ verdict: 'failed', files: ['a.txt'], brokenRuleIds: ['good'] });
  expect(ended.finish.text).toBe(
    `Changed a.txt. Failed: \`${check}\`. Broken rule: "The rule good". No test was edited.`,
  );
  expect((await rig.restart(threadId)).turns[0].finish).toEqual(ended.finish);

  const next = await turn(write('x', 'b.txt'), 'Done');
  expect(rig.model.requests).toHaveLength(6);
  expect(next.finish).toMatchObject({ verdict: 'failed', brokenRuleIds: [], checks: [{ failedBefore: true }] });

  writeFiles(rig.cwd, files);
  expect((await turn(write('bad'), 'Done')).finish.brokenRuleIds).toEqual(['good']);
});

test('a model that mends the code ends with a pass, and its edits of tests are named', async () => {
  const { turn } = await start();
  const { finish } = await turn(write('bad'), 'All done', write('goodish'), write('x', 'a.test.js'), 'Mended');
  expect(finish).toMatchObject({ verdict: 'passed', editedTests: ['a.test.js'], brokenRuleIds: [] });
  expect(finish.text).toMatch(/Passed on this code: .* Tests were edited: a\.test\.js\.$/);
});

test('what the model saw fail before it changed anything is not pushed on it', async () => {
  const { rig, turn } = await start({ files: { 'a.txt': 'bad\n' } });
  const { finish } = await turn(shell(check), write('x', 'b.txt'), 'Done');
  expect(rig.model.requests).toHaveLength(3);
  expect(finish.text).toContain('(as it did before this turn)');
});

test('nothing runs for a turn that changed nothing, or whose checks are current', async () => {
  const { rig, turn } = await start();
  for (const steps of [[shell('cat a.txt')], [write('bad'), write('good')]]) {
    const ended = await turn(...steps, 'Nothing to do');
    expect([ended.finish, commandsOf(ended).includes(check)]).toEqual([undefined, false]);
  }
  const ended = await turn(write('goodish'), call('epiphany_check', { invariantId: 'good' }), 'Done');
  expect([ended.finish.verdict, rig.eventsOf('evidenceAppended').length]).toEqual(['passed', 1]);
});

test.each([
  ['no rule', {}, [], 'Changed a.txt. Nothing was checked on this code.'],
  ['the setting off', { config: 'check_before_finish = false' }, undefined, /Not run: .* Nothing was checked/],
])('with %s the line says that nothing was checked', async (_, options, invariants, text) => {
  const { turn } = await start(options, invariants);
  const ended = await turn(write('bad'), 'All done');
  expect([commandsOf(ended).length, ended.finish.verdict]).toEqual([1, 'unchecked']);
  expect(ended.finish.text).toMatch(text);
});

test('an interrupt skips the check, and leaves no evidence', async () => {
  const { rig, threadId } = await start({}, [rule('slow', { check: 'echo begun; sleep 60' })]);
  const { ended } = await rig.begin(threadId, 'Work', write('bad'), 'All done');
  await rig.until('outputDelta', ({ delta }) => delta.includes('begun'));
  rig.session(threadId).interrupt();
  expect(await ended()).toMatchObject({ status: 'interrupted', finish: { checks: [{ result: 'skipped' }] } });
  expect(rig.eventsOf('evidenceAppended')).toEqual([]);
});

test('a check needs the approval that commands need, and is asked for once', async () => {
  const { rig, turn } = await start({ config: 'approval_policy = "untrusted"' });
  rig.answer(({ command }) => (command === check ? 'decline' : 'accept'));
  const { finish } = await turn(write('bad'), 'All done');
  expect(rig.asked).toHaveLength(2);
  expect(finish.checks).toMatchObject([{ result: 'blocked', cause: 'The user declined it' }]);
});

test('a check is run again on what another has built, and thereafter runs second', async () => {
  const rules = [
    rule('reads', { check: '! grep -s bad out/a' }),
    rule('builds', { check: 'mkdir -p out; cp a.txt out/a' }),
  ];
  const { rig, turn } = await start({}, rules);
  expect((await turn(write('bad'), 'All done')).finish.brokenRuleIds).toEqual(['reads']);
  const ended = await turn(write('fine'), 'Done');
  expect(commandsOf(ended).slice(1)).toEqual([rules[1].check, rules[0].check]);
  expect([ended.finish.verdict, readText(rig.cwd, 'out/a')]).toEqual(['passed', 'fine\n']);
});

test('a failure whose output a pipe cut is run again, so that the model gets all of it', async () => {
  const { rig, turn } = await start({ files: { ...files, 'test.sh': check } }, [rule('good', { check: 'sh test.sh' })]);
  await turn(write('bad'), shell('sh test.sh | wc -l'), 'All done');
  expect(rig.sent().at(-1)).toMatch(/<failed_checks>.*a\.txt is spoilt/s);
});

test("a change of dependencies alone is checked, and their tests are not the project's", async () => {
  const { turn } = await start({
    files: { ...files, '.gitignore': 'node_modules/\n', 'node_modules/a/test/b.js': '' },
  });
  const { finish } = await turn(shell('rm -r node_modules/a'), 'Done');
  expect(finish).toMatchObject({ verdict: 'passed', files: ['node_modules/'], editedTests: [] });
});
