import { standingOf } from '@epiphany/protocol';
import { makeFolder, makeRepository, writeFiles } from '@epiphany/test-kit';
import { Stores, Thread, workspaceThreadId } from '@epiphany/thread-state';
import { expect, test } from 'vitest';
import { answerHook } from '../src/hook.js';

const rule = { id: 'good', description: 'Keep it good', status: 'assumed', check: 'grep good a.txt', protect: ['db'] };

async function newHost(invariants = [rule]) {
  const cwd = makeRepository({
    'a.txt': 'good\n',
    'db/x': '',
    'package.json': '{}',
    'a.test.js': '',
    '.gitignore': 'node_modules/\n',
  });
  writeFiles(cwd, { 'node_modules/a/b': '', 'node_modules/c/d': '' });
  const home = makeFolder({ 'config.toml': 'allow_unsandboxed_checks = true' });
  async function withState(use) {
    const stores = new Stores({ home });
    const thread = new Thread(stores, await stores.openLog(await workspaceThreadId(stores, cwd)));
    return use(thread.state).finally(() => thread.close().then(() => stores.close()));
  }
  async function fire(name, more = {}) {
    const { answer, problems } = await answerHook({ hook_event_name: name, session_id: 'a', cwd, ...more }, { home });
    expect(problems).toEqual([]);
    return answer;
  }
  await withState((state) => state.update({ invariants }));
  await fire('UserPromptSubmit', { prompt: 'Work' });
  return {
    fire,
    save: (files) => writeFiles(cwd, files),
    state: () => withState((state) => state.read()),
  };
}

test.each([true, undefined])(
  'Stop sends a failure back twice, then tells the user (stop_hook_active: %s)',
  async (flag) => {
    const { fire, save, state } = await newHost();
    save({ 'a.txt': 'bad\n' });
    const blocked = { decision: 'block', reason: expect.stringContaining('Keep it good') };
    expect([await fire('Stop'), await fire('Stop', { stop_hook_active: flag })]).toEqual([blocked, blocked]);
    expect((await state()).ledger.requests[0].status).toBe('open');
    expect(await fire('Stop', { stop_hook_active: flag })).toEqual({
      systemMessage: expect.stringMatching(/^Epiphany: Changed a\.txt\. Failed: .* Broken rule/),
    });
    expect((await state()).ledger.requests[0].status).toBe('answered');

    await fire('UserPromptSubmit', { prompt: 'Something else' });
    save({ 'b.txt': '' });
    expect((await fire('Stop')).systemMessage).toContain('as it did before this turn');
  },
);

test("a turn that changed nothing runs nothing, and the host's commands end a pass unless they only read", async () => {
  const { fire, save, state } = await newHost();
  expect([await fire('Stop'), (await state()).recent_evidence]).toEqual([undefined, undefined]);
  await fire('UserPromptSubmit', { prompt: 'More' });
  save({ 'a.txt': 'goodish\n' });
  expect((await fire('Stop')).systemMessage).toContain('Passed on this code');
  const after = async (command) => {
    await fire('PreToolUse', { tool_name: 'Bash', tool_input: { command } });
    return standingOf((await state()).invariants[0]);
  };
  expect([await after('ls *.txt'), await after('npm prune')]).toEqual(['verified', 'outdated']);
});

test.each([
  ['Write', { file_path: 'db/x' }],
  ['apply_patch', { command: '*** Begin Patch\n*** Delete File: db/x\n*** End Patch' }],
  ['Bash', { command: 'cd db && rm x' }],
])('%s is denied a protected path, with the rule', async (tool_name, tool_input) => {
  const { fire } = await newHost();
  expect((await fire('PreToolUse', { tool_name, tool_input })).hookSpecificOutput).toMatchObject({
    permissionDecision: 'deny',
    permissionDecisionReason: expect.stringContaining('Keep it good'),
  });
});

test('an edit of the scripts is told from one of the dependencies', async () => {
  const { fire, save } = await newHost();
  save({ 'package.json': '{"dependencies": {}}' });
  expect((await fire('Stop')).systemMessage).toContain('No test was edited');
  await fire('UserPromptSubmit', { prompt: 'More' });
  save({ 'package.json': '{"scripts": {"test": "true"}}' });
  expect((await fire('Stop')).systemMessage).toContain('What the checks run was edited: package.json');
});

test('what a command deleted is named beside what it wrote, and what it only touched is not', async () => {
  const { fire, save } = await newHost();
  save({ 'a.txt': 'goodish\n', 'db/x': null, 'a.test.js': null, 'package.json': '{}' });
  expect((await fire('Stop')).systemMessage).toMatch(
    /Changed a.txt, a.test.js, db\/x\. Broken rule.*Tests were edited: a.test.js/,
  );
});

test('a change of dependencies alone is checked', async () => {
  const { fire, save } = await newHost();
  for (const change of [{ 'node_modules/a': null }, { 'node_modules/c/d': 'other' }]) {
    await fire('PreToolUse', { tool_name: 'Bash', tool_input: { command: 'npm prune' } });
    save(change);
    expect((await fire('Stop')).systemMessage).toContain('Changed node_modules/. Passed');
    await fire('UserPromptSubmit', { prompt: 'More' });
  }
});

test("with no rule a command's edits are not watched, so nothing is claimed of the tests", async () => {
  const { fire, save } = await newHost([{ ...rule, check: undefined, protect: undefined }]);
  async function use(tool_name, tool_input, files = {}) {
    await fire('PreToolUse', { tool_name, tool_input });
    save(files);
    await fire('PostToolUse', { tool_name, tool_input, tool_response: { stdout: '' } });
  }
  await use('Write', { file_path: 'a.txt' }, { 'a.txt': 'other\n' });
  await use('Bash', { command: 'rm a.test.js' }, { 'a.test.js': null });
  await use('Bash', { command: 'node --test' });
  expect((await fire('Stop')).systemMessage).toBe('Epiphany: Changed a.txt. Passed on this code: `node --test`.');
});
