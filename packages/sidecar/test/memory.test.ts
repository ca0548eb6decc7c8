import { join } from 'node:path';
import { git, makeFolder, makeRepository, writeFiles } from '@epiphany/test-kit';
import { addNote, pinRule, recall, stateTools, Stores, Thread, workspaceThreadId } from '@epiphany/thread-state';
import { expect, onTestFinished, test } from 'vitest';
import { answerHook } from '../src/hook.js';
import { HostTools } from '../src/host.js';

const TAX = 'export function taxOf(amount) {\n  return amount * 0.2;\n}\n';

function newHost() {
  const [cwd, home] = [makeRepository({ 'src/tax.js': TAX }), makeFolder()];
  const stores = new Stores({ home, cwd });
  onTestFinished(() => stores.close());
  async function send(name, more = {}, options = {}) {
    const { answer, problems } = await answerHook(
      { hook_event_name: name, session_id: 'a', cwd, ...more },
      { home, ...options },
    );
    expect(problems).toEqual([]);
    return answer?.hookSpecificOutput?.additionalContext;
  }
  async function withThread(use, folder = cwd) {
    const thread = new Thread(stores, await stores.openLog(await workspaceThreadId(stores, folder)));
    return use(thread).finally(() => thread.close());
  }
  const state = (folder) => withThread((thread) => thread.state.read(), folder);
  return { cwd, home, send, state, withThread, project: stores.projectOf(stores.workspace(cwd)) };
}

test("a rule that is pinned meanwhile reaches a conversation's next prompt, and a subagent gets it without the requests", async () => {
  const { send, project } = newHost();
  await send('SessionStart', { source: 'startup' });
  expect(await send('UserPromptSubmit', { prompt: 'Rename the rate' })).toBeUndefined();
  await pinRule(project, { description: 'Leave db/ alone' });
  const forSubagent = await send('SubagentStart', { agent_id: 'sub', agent_type: 'Explore' });
  expect(forSubagent).toContain('Leave db/ alone');
  expect(forSubagent).not.toContain('Rename the rate');
  expect(await send('UserPromptSubmit', { prompt: 'Go on' })).toContain('Leave db/ alone');
});

test('a note is given once to each agent that meets its code, and again after a compaction', async () => {
  const { cwd, send, project } = newHost();
  await addNote(project, { text: 'The rate is set by law', author: 'user', symbol: 'taxOf' });
  const read = {
    tool_name: 'Read',
    tool_input: { file_path: join(cwd, 'src/tax.js') },
    tool_response: { file: { content: TAX } },
  };
  const cat = { tool_name: 'Bash', tool_input: { command: 'cat src/tax.js' }, tool_response: TAX };
  const grep = { tool_name: 'Grep', tool_response: { content: 'src/tax.js:2:  return amount * 0.2;' } };
  const shows = async (event) => (await send('PostToolUse', event))?.includes('set by law') ?? false;
  expect([await shows(read), await shows(cat), await shows({ ...cat, agent_id: 'sub' })]).toEqual([true, false, true]);
  await send('SessionStart', { source: 'compact' });
  expect(await shows(grep)).toBe(true);
  const inOneFile = { tool_input: { path: 'src/tax.js' }, tool_response: { content: '2:  return amount * 0.2;' } };
  expect(await shows({ ...grep, ...inOneFile, agent_id: 'other' })).toBe(true);
});

test("the host's prompts and answers can be recalled, and a machine's prompt is no request", async () => {
  const { send, state, project } = newHost();
  await send('UserPromptSubmit', { prompt: 'Why is the rate 0.2?', prompt_id: 'p1', source: 'user' });
  await send('Stop', { last_assistant_message: 'The finance act of 2011 raised it.' });
  await send('UserPromptSubmit', { prompt: 'A finance task has ended', prompt_id: 'p2', source: 'system' });
  expect((await state()).ledger.requests).toMatchObject([{ turn_id: 'p1', status: 'answered' }]);
  expect(await recall(project, 'which finance act')).toMatchObject([{ kind: 'answer', turnId: 'p1' }]);
});

test('a Stop with tasks in the background keeps the intent, and the next without any ends it', async () => {
  const { send, state, withThread } = newHost();
  await send('UserPromptSubmit', { prompt: 'One' });
  await withThread((thread) => thread.state.update({ intent: { reason: 'Asked', paths: ['src'] } }));
  await send('Stop', { background_tasks: [{ id: 't', type: 'subagent', status: 'running' }] });
  expect((await state()).intent).toMatchObject({ reason: 'Asked' });
  await send('Stop', { background_tasks: [] });
  expect((await state()).intent).toBeUndefined();
});

test("an event in another worktree goes to that worktree's thread, and one outside the project to the project's", async () => {
  const { cwd, send, state } = newHost();
  const worktree = join(cwd, '.claude/worktrees/fix');
  git(cwd, 'worktree', 'add', '-q', worktree);
  await send('UserPromptSubmit', { prompt: 'There', cwd: join(worktree, 'src') }, { projectFolder: cwd });
  await send('UserPromptSubmit', { prompt: 'Here', cwd: makeRepository({}) }, { projectFolder: cwd });
  const texts = async (folder) => (await state(folder)).ledger.requests.map(({ text }) => text);
  expect([await texts(worktree), await texts(cwd)]).toEqual([['There'], ['Here']]);
});

test("each of the hosts' ways to plan becomes the subgoals", async () => {
  const { send, state } = newHost();
  const plan = async (tool_name, tool_input, more) => {
    await send('PostToolUse', { tool_name, tool_input, ...more });
    return (await state()).subgoals?.map(({ title, status }) => `${title}: ${status}`);
  };
  expect(await plan('update_plan', { plan: [{ step: 'Read', status: 'in_progress' }] })).toEqual(['Read: active']);
  expect(await plan('TodoWrite', { todos: [{ content: 'Edit', status: 'pending' }] })).toEqual(['Edit: pending']);
  expect(await plan('TodoWrite', { todos: [] }, { agent_id: 'sub' })).toEqual(['Edit: pending']);
  await plan('TaskCreate', { subject: 'Test' }, { tool_response: { task: { id: '1', subject: 'Test' } } });
  expect(await plan('TaskUpdate', { taskId: '1', status: 'completed' })).toEqual(['Edit: pending', 'Test: done']);
  expect(await plan('TaskUpdate', { taskId: '1', status: 'deleted' })).toEqual(['Edit: pending']);
});

test("a host's test run settles a rule only with its own exit code, on content that stood still", async () => {
  const { cwd, send, state, project } = newHost();
  await pinRule(project, { description: 'The tests pass', check: 'npm test' });
  const passed = { tool_response: { stdout: 'ok', stderr: '', interrupted: false } };
  async function run(command, ending, meanwhile = () => {}) {
    const call = { tool_name: 'Bash', tool_input: { command }, tool_use_id: 'call' };
    await send('PreToolUse', call);
    meanwhile();
    await send(ending.error ? 'PostToolUseFailure' : 'PostToolUse', { ...call, ...ending });
    const { invariants, recent_evidence } = await state();
    return [recent_evidence[0].status, invariants[0].current ? invariants[0].status : 'not current'];
  }
  expect(await run('npm test | tail', passed)).toEqual(['partial', 'not current']);
  expect(await run('npm test', { tool_response: 'Codex gives only the text' })).toEqual(['partial', 'not current']);
  expect(await run('npm test', passed, () => writeFiles(cwd, { 'src/tax.js': '' }))).toEqual(['ok', 'not current']);
  expect(await run('npm test 2>&1', passed)).toEqual(['ok', 'verified']);
  expect(await run('npm test', { error: 'Exit code 1\n1 failing' })).toEqual(['failed', 'violated']);
});

test("with no source, a task's notice and a timer's prompt are still no requests", async () => {
  const { send, state } = newHost();
  await send('UserPromptSubmit', { prompt: 'Explain <task-notification>', prompt_id: 'p1' });
  await send('UserPromptSubmit', { prompt: '<task-notification>\n<task-id>a</task-id>', prompt_id: 'p1' });
  await send('Stop', { session_crons: [{ prompt: 'Poll the build' }, { prompt: 'Watch… [+9 chars]' }] });
  await send('UserPromptSubmit', { prompt: 'Poll the build', prompt_id: 'p2' });
  await send('UserPromptSubmit', { prompt: 'Watch the logs', prompt_id: 'p3' });
  expect((await state()).ledger.requests).toMatchObject([{ text: 'Explain <task-notification>' }]);
});

test('a turn that enters a worktree takes its request and our tools along, and is blamed only for its edits', async () => {
  const { cwd, home, send, state, project } = newHost();
  await pinRule(project, { description: 'Leave the rate alone', protect: ['src/tax.js'] });
  const options = { home, projectFolder: cwd };
  await send('UserPromptSubmit', { prompt: 'Add a fee', prompt_id: 'p1' }, options);
  const worktree = join(cwd, '.claude/worktrees/fix');
  git(cwd, 'worktree', 'add', '-q', worktree);
  const there = { cwd: worktree, prompt_id: 'p1' };
  const write = { ...there, tool_name: 'Write', tool_input: { file_path: join(worktree, 'fee.js') } };
  await send('PreToolUse', write, options);
  writeFiles(worktree, { 'fee.js': 'export const fee = 1;\n' });
  await send('PostToolUse', write, options);

  const tools = new HostTools({ home, cwd });
  onTestFinished(() => tools.close());
  const remember = stateTools.find(({ name }) => name === 'epiphany_remember');
  const save = (id) => tools.call(remember, { text: 'Flat', path: 'fee.js' }, new AbortController().signal, id);
  await send('PreToolUse', { ...there, tool_name: 'mcp__epiphany__epiphany_remember', tool_use_id: 'c1' }, options);
  expect(await save('c1')).toMatch(/^Saved/);
  await expect(save('c2')).rejects.toThrow(/has no file or folder/);

  const { answer } = await answerHook({ hook_event_name: 'Stop', session_id: 'a', ...there }, options);
  expect(answer.systemMessage).toMatch(/^Epiphany: Changed fee\.js\.[^\n]*$/);
  expect(answer.systemMessage).not.toContain('Broken');
  for (const folder of [cwd, worktree])
    expect((await state(folder)).ledger.requests).toMatchObject([{ text: 'Add a fee', status: 'answered' }]);
});

test("a command that Codex runs in a folder outside the project is still held to the project's rules", async () => {
  const { cwd, home, send, project } = newHost();
  await pinRule(project, { description: 'Leave the rate alone', protect: ['src/tax.js'] });
  await send('UserPromptSubmit', { prompt: 'Go', turn_id: 't1' });
  const call = { tool_name: 'Bash', tool_input: { command: `echo x >> ${cwd}/src/tax.js` }, cwd: makeFolder() };
  const { answer } = await answerHook({ hook_event_name: 'PreToolUse', session_id: 'a', ...call }, { home });
  expect(answer.hookSpecificOutput.permissionDecision).toBe('deny');
});

test("a subagent in a worktree of its own is told the rules of its parent's thread", async () => {
  const { cwd, send, withThread } = newHost();
  await send('UserPromptSubmit', { prompt: 'Go' });
  const rule = { id: 'tabs', description: 'Indent with tabs', status: 'assumed' };
  await withThread((thread) => thread.state.update({ invariants: [rule] }));
  const worktree = join(cwd, '.claude/worktrees/agent');
  git(cwd, 'worktree', 'add', '-q', worktree);
  const block = await send('SubagentStart', { agent_id: 'sub', cwd: worktree }, { projectFolder: cwd });
  expect(block).toContain("user's rule] tabs: Indent with tabs");
});
