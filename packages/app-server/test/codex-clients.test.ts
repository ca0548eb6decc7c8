import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { refusal, text } from '@epiphany/test-kit';
import { call, gate, patch, shell } from '@epiphany/test-kit/model';
import { describe, expect, test } from 'vitest';
import { connect, startRig } from './rig.js';

// What Codex's terminal client sends, in the order in which it does, and what it needs in return.

async function startAsCodex(options = {}) {
  const rig = await startRig(options);
  rig.client = await connect(rig.server, { experimentalApi: true }, 'codex-tui');
  return rig;
}

const idsOf = async (rig, query) => (await rig.request('thread/list', query)).data.map(({ id }) => id);

/** Pages backwards, as the client does to draw a thread, and returns what the user said, oldest first. */
async function drawnRequests(rig, threadId, { turnsBackwardsCursor, itemsBackwardsCursor } = {}) {
  const backwards = { threadId, sortDirection: 'desc' };
  const turns = await rig.request('thread/turns/list', {
    ...backwards,
    cursor: turnsBackwardsCursor,
    limit: 5,
    itemsView: 'notLoaded',
  });
  const entries = [];
  for (let cursor = itemsBackwardsCursor; cursor !== null; ) {
    const page = await rig.request('thread/items/list', { ...backwards, turnId: null, cursor, limit: 3 });
    entries.unshift(...page.data.toReversed());
    cursor = page.nextCursor;
  }
  expect(entries.at(-1).turnId).toBe(turns.data[0].id);
  return entries.flatMap(({ item }) => (item.type === 'userMessage' ? [item.content[0].text] : []));
}

test.each([
  ['plain', undefined],
  ['active', { objective: 'Tidy up' }],
])(
  'a sitting on a thread that is %s: start, work, steer, interrupt, compact, review, undo, fork, resume',
  async (_, state) => {
    const rig = await startAsCodex({ files: { 'a.txt': 'old\n' } });
    expect(await rig.request('account/read', {})).toEqual({ requiresOpenaiAuth: false });
    await expect(rig.request('hooks/list', {})).rejects.toMatchObject(refusal('unknownMethod'));
    expect((await rig.request('model/list', { modelProvider: null, includeHidden: true })).data).toMatchObject([
      { model: 'scripted', isDefault: true },
    ]);
    expect((await rig.request('config/read', { includeLayers: true, cwd: '.' })).config.model).toBe('scripted');
    expect(await rig.request('configRequirements/read')).toEqual({});
    const threadId = await rig.thread(state, {
      cwd: null,
      historyMode: 'paginated',
      threadSource: 'user',
      dynamicTools: [{ type: 'namespace' }],
    });

    const plan = call('update_plan', { plan: [{ step: 'Edit', status: 'in_progress' }] });
    const worked = await rig.run(
      'turn/start',
      { threadId, input: text('work'), clientUserMessageId: 'm1', serviceTier: 'default' },
      [{ reasoning: 'Hmm.', ...plan }, shell('cat a.txt'), patch('*** Update File: a.txt', '-old', '+new'), 'Done.'],
    );
    expect(worked.items).toMatchObject([
      { type: 'userMessage', clientId: 'm1' },
      { type: 'reasoning', summary: ['Hmm.'] },
      { type: 'commandExecution', aggregatedOutput: 'old\n' },
      { type: 'fileChange', changes: [{ diff: expect.stringMatching(/^@@ .*\n-old\n\+new\n$/) }] },
      { type: 'agentMessage', text: 'Done.' },
    ]);
    expect(rig.client.paramsOf('turn/plan/updated')).toMatchObject([
      { plan: [{ step: 'Edit', status: 'inProgress' }] },
    ]);

    const slow = await rig.begin(threadId, 'slow', gate().step);
    await rig.client.until('item/agentMessage/delta', ({ turnId }) => turnId === slow.turnId);
    await rig.request('turn/steer', { threadId, expectedTurnId: slow.turnId, input: text('steer') });
    await rig.request('turn/interrupt', { threadId, turnId: slow.turnId });
    expect((await slow.ended()).status).toBe('interrupted');

    expect((await rig.compact(threadId)).items).toMatchObject([{ type: 'contextCompaction' }]);
    const review = await rig.run(
      'review/start',
      { threadId, target: { type: 'uncommittedChanges' }, delivery: 'inline' },
      ['Fine.'],
    );
    expect(review.items.map(({ type }) => type)).toEqual(['enteredReviewMode', 'exitedReviewMode', 'agentMessage']);

    const regretted = await rig.turn(threadId, 'regretted');
    const reverted = await rig.request('thread/revert', { threadId, beforeTurnId: regretted.id });
    expect(await drawnRequests(rig, threadId, reverted)).toEqual(['work', 'slow', 'steer']);

    const fork = await rig.request('thread/fork', {
      threadId,
      lastTurnId: null,
      beforeTurnId: null,
      excludeTurns: true,
    });
    await rig.turn(fork.thread.id, 'forked');
    expect(await drawnRequests(rig, fork.thread.id)).toEqual(['work', 'slow', 'steer', 'forked']);

    await rig.restart();
    const picker = { sortKey: 'updated_at', sourceKinds: ['cli', 'vscode'], modelProviders: [], archived: false };
    expect(await idsOf(rig, picker)).toEqual([fork.thread.id, threadId]);
    const resumed = await rig.request('thread/resume', { threadId, excludeTurns: true, history: null, path: null });
    expect(resumed.thread.epiphanyState?.objective).toBe(state?.objective);
    expect(await drawnRequests(rig, threadId, resumed)).toEqual(['work', 'slow', 'steer']);
  },
);

test("Codex's clients get a command as words that they can split, in approvals, items and history alike", async () => {
  const rig = await startAsCodex({ config: 'approval_policy = "untrusted"' });
  const other = await connect(rig.server);
  const asked = [];
  rig.client.handle('item/commandExecution/requestApproval', ({ command, reason, proposedExecpolicyAmendment }) => {
    asked.push(command, reason);
    return { decision: { acceptWithExecpolicyAmendment: { execpolicy_amendment: proposedExecpolicyAmendment } } };
  });
  const threadId = await rig.thread();
  const script = "touch 'a b' && touch c";
  const words = String.raw`bash -c 'touch '\''a b'\'' && touch c'`;
  const { items } = await rig.turn(threadId, 'go', shell(script, { prefix_rule: ['touch'] }), shell('touch d'));

  expect(asked).toEqual([words, 'This runs outside the sandbox.']);
  expect(existsSync(join(rig.cwd, 'd'))).toBe(true);
  expect(items[1]).toMatchObject({ command: words, commandActions: [{ command: script }] });
  expect(rig.client.paramsOf('item/started')[1].item.command).toBe(words);
  expect((await rig.request('thread/items/list', { threadId })).data[1].item.command).toBe(words);
  expect((await other.request('thread/items/list', { threadId })).data[1].item.command).toBe(script);
});

test("no thread is listed as another's sub-agent, and a script's threads stay out of the picker", async () => {
  const rig = await startAsCodex();
  const [chat, script] = [await rig.thread(), await rig.thread(undefined, { source: 'exec' })];
  for (const threadId of [chat, script]) await rig.turn(threadId, 'hi');

  expect(await idsOf(rig, { sourceKinds: [] })).toEqual([script, chat]);
  expect(await idsOf(rig, { sourceKinds: ['cli', 'vscode'] })).toEqual([chat]);
  expect(await idsOf(rig, { sourceKinds: ['exec'] })).toEqual([script]);
  for (const key of ['ancestorThreadId', 'parentThreadId', 'attachedToThreadId']) {
    expect(await idsOf(rig, { [key]: chat })).toEqual([]);
  }
});

test('the hidden thread that writes a title gets no tools, and is not kept', async () => {
  const rig = await startAsCodex();
  const config = { 'features.shell_tool': false, 'features.plugins': false, mcp_servers: {} };
  const threadId = await rig.thread(undefined, { ephemeral: true, permissions: ':read-only', config });
  const titled = await rig.run('turn/start', { threadId, input: text('Name it'), outputSchema: { type: 'object' } }, [
    '{"title":"A"}',
  ]);

  expect(titled.items.at(-1).text).toBe('{"title":"A"}');
  expect(rig.model.requests[0].body.tools ?? []).toEqual([]);
  expect(await idsOf(rig, {})).toEqual([]);
});

test('/permissions and /model change the settings between turns, and the client hears that they did', async () => {
  const rig = await startAsCodex();
  const threadId = await rig.thread();
  const { data: profiles } = await rig.request('permissionProfile/list', {});
  expect(profiles.map(({ id }) => id)).toEqual([':read-only', ':workspace', ':danger-full-access']);

  const collaborationMode = { mode: 'default', settings: { model: 'other', reasoning_effort: 'high' } };
  await rig.request('thread/settings/update', {
    threadId,
    permissions: ':read-only',
    approvalPolicy: 'never',
    collaborationMode,
  });
  expect((await rig.client.until('thread/settings/updated')).threadSettings).toMatchObject({
    model: 'other',
    approvalPolicy: 'never',
    sandboxPolicy: { type: 'readOnly' },
    activePermissionProfile: { id: ':read-only' },
  });
  const { items } = await rig.turn(threadId, 'go', patch('*** Add File: a', '+a'));
  expect(items[1].status).toBe('declined');
  expect(rig.model.requests[0].body).toMatchObject({ model: 'other', reasoning: { effort: 'high' } });
});

describe("the user's own commands", () => {
  test('!command runs outside the sandbox with no request to the model, which hears of it later', async () => {
    const rig = await startAsCodex({ sandbox: 'read-only' });
    const threadId = await rig.thread({ objective: 'Tidy up' });
    const ran = await rig.run('thread/shellCommand', { threadId, command: 'echo $((6 * 7)) | tee made' }, []);

    expect(ran).toMatchObject({ status: 'completed', items: [{ type: 'userMessage' }, { aggregatedOutput: '42\n' }] });
    expect(existsSync(join(rig.cwd, 'made'))).toBe(true);
    expect(rig.model.requests).toEqual([]);
    await rig.turn(threadId, 'next');
    expect(rig.sent().join('\n')).toMatch(/!echo .*\n[^]*Output:\n42\n[^]*next$/);
  });

  test('!command during a turn costs a warning, since a refusal would end the client', async () => {
    const rig = await startAsCodex();
    const threadId = await rig.thread();
    await rig.begin(threadId, 'slow', gate().step);
    expect(await rig.request('thread/shellCommand', { threadId, command: 'touch made' })).toEqual({});
    expect((await rig.client.until('warning')).message).toContain('was not run');
  });

  test('/stop ends what the model has left running', async () => {
    const rig = await startAsCodex();
    const threadId = await rig.thread();
    await rig.turn(threadId, 'serve', shell('sleep 600', { yield_time_ms: 1 }));
    const session_id = Number(/session ID (\d+)/.exec(rig.outputs()[0])[1]);
    await rig.request('thread/backgroundTerminals/clean', { threadId });
    await rig.turn(threadId, 'look', call('write_stdin', { session_id, yield_time_ms: 1 }));
    expect(rig.outputs()[1]).toMatch(/^The user interrupted it/);
  });
});

describe('command/exec, behind /diff and the pickers of /review', () => {
  test('passes words and variables as they are, and keeps output and errors apart', async () => {
    const rig = await startAsCodex();
    const command = ['sh', '-c', 'printf "%s\\0%s\\n" "$0" "$A$HOME"; printf oops >&2; exit 3', "it's $(x)"];
    expect(await rig.request('command/exec', { command, env: { A: 'a b', HOME: null } })).toEqual({
      exitCode: 3,
      stdout: "it's $(x)\0a b\n",
      stderr: 'oops',
    });
  });

  test('stops a program that outlasts its time', async () => {
    const rig = await startAsCodex();
    await expect(rig.request('command/exec', { command: ['sleep', '600'], timeoutMs: 20 })).rejects.toMatchObject(
      refusal('limitExceeded', '20 ms'),
    );
  });

  test('never runs outside the configured sandbox', async () => {
    const rig = await startAsCodex({ sandbox: 'read-only' });
    const outcome = await rig.request('command/exec', { command: ['touch', 'made'] }).catch((error) => error);
    // Where there is no sandbox, it is refused.
    expect(outcome.exitCode ?? outcome.data.code).toBeOneOf([1, 'notApproved']);
    expect(existsSync(join(rig.cwd, 'made'))).toBe(false);
  });
});
