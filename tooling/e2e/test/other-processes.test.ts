import { execFileSync } from 'node:child_process';
import { eventually, text } from '@epiphany/test-kit';
import { call, gate, patch } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { executable, makeSetting, startServer } from './server.js';

const requestsIn = ({ ledger }) => ledger.requests.map(({ text: words, status }) => `${words}: ${status}`);

test('both reads of a thread show its request as open while it runs, and as interrupted after SIGKILL', async () => {
  const setting = await makeSetting();
  const [runner, reader] = await Promise.all([startServer(setting), startServer(setting)]);
  const threadId = await runner.thread({ intent: { reason: 'Lexing', paths: ['src'] } });
  setting.model.play({ stall: true });
  await runner.request('turn/start', { threadId, input: text('Lex it') });
  await eventually(() => setting.model.requests.length > 0);
  async function expectBothReads(turnStatus, request) {
    const { thread } = await reader.request('thread/read', { threadId, includeTurns: true });
    // Only a loaded thread has a summary of the index.
    const { retrieval: _, ...state } = await reader.state(threadId);
    expect({ ...thread.epiphanyState, retrieval: undefined }).toEqual(state);
    expect([thread.turns[0].status, ...requestsIn(state)]).toEqual([turnStatus, request]);
  }
  await expectBothReads('inProgress', 'Lex it: open');
  await runner.kill();
  await expectBothReads('interrupted', 'Lex it: interrupted');
});

test("a host's Stop during a chat turn on the workspace thread leaves no request open", async () => {
  const setting = await makeSetting();
  const { home, cwd, model } = setting;
  const hook = (hook_event_name, more) =>
    execFileSync(process.execPath, [executable, 'hook'], {
      cwd,
      env: { PATH: process.env.PATH, HOME: home, EPIPHANY_HOME: home },
      input: JSON.stringify({ hook_event_name, session_id: 'host', cwd, ...more }),
    });
  hook('UserPromptSubmit', { prompt: 'Of the host' });
  const server = await startServer(setting);
  const [{ id: threadId }] = (await server.request('thread/list')).data;
  await server.request('thread/resume', { threadId });
  const { step, open } = gate();
  const turn = server.turn(threadId, 'Of the chat', step);
  await eventually(() => model.requests.length > 0);

  hook('Stop');
  expect(requestsIn(await server.state(threadId))).toEqual(['Of the host: answered', 'Of the chat: open']);
  open();
  await turn;
  const answered = ['Of the host: answered', 'Of the chat: answered'];
  expect(requestsIn(await server.state(threadId))).toEqual(answered);
  await server.kill();
  expect(requestsIn(await (await startServer(setting)).state(threadId))).toEqual(answered);
});

test("a follower hears a turn's plan, diff and usage as the process that runs it does", async () => {
  const setting = await makeSetting({ files: { 'a.txt': 'one\n' }, config: 'model_context_window = 50000' });
  const [runner, follower] = await Promise.all([startServer(setting), startServer(setting)]);
  const threadId = await runner.thread({ objective: 'Count' });
  await follower.request('thread/epiphany/follow', { threadId });
  const edit = (from, to) => patch('*** Update File: a.txt', '@@', `-${from}`, `+${to}`);
  const plan = call('update_plan', { plan: [{ step: 'Edit', status: 'in_progress' }] });
  const answer = { text: 'Done.', usage: { input: 700, output: 7 } };
  await runner.turn(threadId, 'go', plan, edit('one', 'two'), edit('two', 'three'), answer);
  await follower.until('turn/completed');

  const [plans, diffs, usages] = ['turn/plan/updated', 'turn/diff/updated', 'thread/tokenUsage/updated'].map(
    (method) => {
      expect(follower.paramsOf(method).at(-1)).toEqual(runner.paramsOf(method).at(-1));
      return follower.paramsOf(method);
    },
  );
  expect(plans).toMatchObject([{ plan: [{ step: 'Edit', status: 'inProgress' }] }]);
  expect(diffs.at(-1).diff).toMatch(/\+\+\+ b\/a\.txt\n@@.*\n-one\n\+three\n$/);
  expect(usages.at(-1).tokenUsage).toMatchObject({ last: { inputTokens: 700 }, modelContextWindow: 50_000 });
});
