import { appendFileSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatLines, replay, RolloutFile, stamp, timelineOf } from '@epiphany/rollout';
import { makeFolder, makeRepository, writeFiles } from '@epiphany/test-kit';
import { patchText } from '@epiphany/test-kit/model';
import { Stores, Thread, workspaceThreadId } from '@epiphany/thread-state';
import { describe, expect, test } from 'vitest';
import { answerHook } from '../src/hook.js';

const TAX = 'export function taxOf(amount: number): number {\n  return amount * 0.2;\n}\n';
const rule = (id: string, more = {}) => ({ id, description: `The rule ${id}`, status: 'assumed', ...more });

function newHost(files = {}) {
  const cwd = makeRepository({ 'src/tax.ts': TAX, ...files });
  const home = makeFolder();
  const fire = (name: string, more = {}) =>
    answerHook({ hook_event_name: name, session_id: 'a', cwd, ...more }, { home });
  async function send(name: string, more = {}) {
    const { answer, problems } = await fire(name, more);
    expect(problems).toEqual([]);
    return answer?.hookSpecificOutput;
  }
  async function withThread(use) {
    const stores = new Stores({ home });
    const loaded = new Thread(stores, await stores.openLog(await workspaceThreadId(stores, cwd)));
    return use(loaded).finally(() => loaded.close().then(() => stores.close()));
  }
  const state = () => withThread(async ({ view }) => view.state);
  return {
    cwd,
    fire,
    send,
    state,
    withThread,
    prompt: (prompt: string, more = {}) => send('UserPromptSubmit', { prompt, ...more }),
    block: async (more = {}) => (await send('SessionStart', { source: 'compact', ...more })).additionalContext,
    update: (patch) => withThread((session) => session.state.update(patch)),
    requests: async () => (await state()).ledger.requests.map(({ text, status }) => `${text}: ${status}`),
    path: () => withThread(async ({ log }) => log.rollout.path),
  };
}

describe('requests', () => {
  test('after a compaction the block has the pinned rule and the open request', async () => {
    const host = newHost();
    await host.update({ invariants: [rule('db')] });
    await host.prompt('Rename the rate');
    expect(await host.block()).toMatch(/The rule db.*\[open\] Rename the rate/s);
  });

  test.each([
    ['Stop', 'answered'],
    ['Interrupt', 'interrupted'],
    ['SessionEnd', 'interrupted'],
    ['StopFailure', 'failed'],
  ])('%s leaves the request %s, and ends the intent', async (event, status) => {
    const host = newHost();
    await host.prompt('One');
    await host.update({ intent: { reason: 'Asked', paths: ['src'] } });
    expect(await host.send(event)).toBeUndefined();
    expect(await host.requests()).toEqual([`One: ${status}`]);
    expect((await host.state()).intent).toBeUndefined();
  });

  test('a request that the host never finished is interrupted by the next, but not by a steer', async () => {
    const host = newHost();
    await host.prompt('One', { turn_id: 't1' });
    await host.prompt('Two', { turn_id: 't2' });
    await host.prompt('And this', { prompt_id: 't2' });
    await host.prompt('For a subagent', { turn_id: 't3', agent_id: 'sub' });
    await host.send('Stop', { turn_id: 't2' });
    expect(await host.requests()).toEqual(['One: interrupted', 'Two: answered', 'And this: answered']);
  });

  test("two conversations neither see nor close each other's requests", async () => {
    const host = newHost();
    await host.prompt('Mine');
    await host.prompt('Theirs', { session_id: 'b' });
    expect(await host.block()).not.toContain('Theirs');
    await host.send('Stop', { session_id: 'b' });
    expect(await host.requests()).toEqual(['Mine: open', 'Theirs: answered']);
  });

  test('a rule that is pinned in the middle of a conversation comes with its next prompt, once', async () => {
    const host = newHost();
    await host.block();
    expect(await host.prompt('One')).toBeUndefined();
    await host.update({ invariants: [rule('db')] });
    expect((await host.prompt('Two')).additionalContext).toContain('The rule db');
    expect(await host.prompt('Three')).toBeUndefined();
  });

  test("the block fits both hosts' caps whatever the state", async () => {
    const host = newHost();
    const invariants = Array.from({ length: 200 }, (_, n) => rule(`r${n}`, { description: '規則'.repeat(100) }));
    await host.update({ invariants });
    await host.prompt('長'.repeat(50_000));
    const block = await host.block();
    expect(Buffer.byteLength(block)).toBeLessThan(10_000);
    expect(block).toMatch(/<\/epiphany_state>$/);
  });

  test("the timeline has the host's turns", async () => {
    const host = newHost();
    await host.prompt('One');
    await host.send('PostToolUse', { tool_name: 'Edit', tool_input: { file_path: 'src/tax.ts' } });
    await host.send('Stop');
    await host.prompt('Two');
    expect(await host.withThread(async ({ log }) => timelineOf(log.rollout.readAll(), false))).toMatchObject([
      { kind: 'update' },
      { requests: ['One'], status: 'completed', files: [{ path: 'src/tax.ts', change: 'modified' }] },
      { requests: ['Two'], status: 'inProgress', files: [] },
    ]);
  });
});

describe('edits', () => {
  const edit = { tool_name: 'Edit', tool_input: { file_path: 'src/tax.ts' } };

  test.each([
    ['Edit', { file_path: 'src/tax.ts' }],
    ['Write', { file_path: 'src/new/file.ts' }],
    ['MultiEdit', { file_path: 'src/tax.ts' }],
    ['NotebookEdit', { notebook_path: 'src/a.ipynb' }],
    ['apply_patch', { command: patchText('*** Delete File: src/tax.ts') }],
  ])(
    'under enforce, %s is denied until an intent covers it, and then gets no answer',
    async (tool_name, tool_input) => {
      const host = newHost();
      const ask = () => host.send('PreToolUse', { tool_name, tool_input });
      expect(await ask()).toBeUndefined();
      await host.update({ mode: { name: 'enforce' } });
      const denial = await ask();
      expect(denial).toMatchObject({ hookEventName: 'PreToolUse', permissionDecision: 'deny' });
      await host.update(JSON.parse(/\{.*/.exec(denial.permissionDecisionReason)[0]).patch);
      expect(await ask()).toBeUndefined();
    },
  );

  test('a claim that was stale before the turn stops an edit, and one that the turn made stale does not', async () => {
    const host = newHost();
    const intent = { reason: 'Asked', paths: ['src'] };
    const invariants = [rule('rate', { code_refs: [{ path: 'src/tax.ts', start_line: 1, end_line: 3 }] })];
    await host.update({ mode: { name: 'enforce' }, intent, invariants });
    await host.prompt('One');
    writeFiles(host.cwd, { 'src/tax.ts': TAX.replace('0.2', '0.25') });
    expect((await host.send('PostToolUse', edit)).additionalContext).toContain('Rule rate is about code');
    expect(await host.send('PreToolUse', edit)).toBeUndefined();

    await host.send('Stop');
    await host.prompt('Two');
    await host.update({ intent });
    expect((await host.send('PreToolUse', edit)).permissionDecisionReason).toContain('"reanchor":["rate"]');
  });

  test('edited files are recorded by their place in the worktree, however the host names them', async () => {
    const host = newHost();
    const link = join(makeFolder(), 'link');
    symlinkSync(host.cwd, link);
    const command = patchText('*** Update File: tax.ts', '*** Move to: tax é.ts', '@@', '-a', '+b');
    await host.send('PostToolUse', { cwd: join(link, 'src'), tool_name: 'apply_patch', tool_input: { command } });
    for (const file_path of [join(link, 'new.ts'), join(link, '../outside.ts')]) {
      await host.send('PostToolUse', {
        tool_name: 'Write',
        tool_input: { file_path },
        tool_response: { type: 'create' },
      });
    }
    await host.send('PostToolUse', { tool_name: 'Read', tool_input: { file_path: 'read.ts' } });
    expect((await host.state()).ledger.files.map(({ change, path }) => `${change} ${path}`)).toEqual([
      'deleted src/tax.ts',
      'added src/tax é.ts',
      'added new.ts',
    ]);
  });
});

describe('the reverse scan', () => {
  async function scan(path: string) {
    const rollout = new RolloutFile(path, { stateOnly: true });
    const { records } = await rollout.locked(async (news) => news).finally(() => rollout.close());
    return { count: records.length, state: replay(records).state };
  }

  async function afterTurns(turns: number) {
    const host = newHost();
    await host.update({ scratch: { notes: ['a note. '.repeat(200)] } });
    for (let turn = 0; turn < turns; turn++) {
      await host.prompt(`Turn ${turn} quotes "type":"epiphany_state","payload":{"revision":1,"state":{}}`);
      await host.send('Stop');
    }
    return { ...host, rollout: await host.path() };
  }

  test('gives the state of a whole replay, from few records', async () => {
    const { rollout, state } = await afterTurns(120);
    const scanned = await scan(rollout);
    expect(scanned.state).toEqual(await state());
    expect(scanned.count).toBeLessThan(60);
  });

  test('passes over a whole state that is damaged or torn', async () => {
    const { rollout, state } = await afterTurns(12);
    const expected = await state();
    const text = readFileSync(rollout, 'utf8');
    const at = text.lastIndexOf('"state":{"') + 10;
    writeFileSync(rollout, `${text.slice(0, at)}\0${text.slice(at)}${text.slice(at - 100, at)}`);
    expect((await scan(rollout)).state).toEqual(expected);
  });

  test('reads everything when a rollback reaches past the whole state', async () => {
    const { rollout, state } = await afterTurns(3);
    const before = await state();
    const entries = [
      { type: 'turn_started', payload: { turn_id: 't', kind: 'user' } },
      { type: 'epiphany_state', payload: { revision: 3, state: { revision: 3, objective: 'Dropped' } } },
      { type: 'rolled_back', payload: { before_turn_id: 't', revision: 4 } },
    ];
    appendFileSync(rollout, formatLines(stamp(entries)));
    expect((await scan(rollout)).state).toEqual({ ...before, revision: 4 });
  });
});

test('a broken map is reported, to the user too at the start, and decides nothing', async () => {
  const host = newHost({ '.epiphany/map.json': '{' });
  const problems = [expect.stringContaining('map.json')];
  expect(await host.fire('SessionStart')).toEqual({ answer: { systemMessage: problems[0] }, problems });
  expect(await host.fire('PreToolUse')).toEqual({ problems });
});
