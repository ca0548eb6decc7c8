import { readFileSync, writeFileSync } from 'node:fs';
import { refusal, text, writeFiles } from '@epiphany/test-kit';
import { call, shell } from '@epiphany/test-kit/model';
import { describe, expect, onTestFinished, test } from 'vitest';
import { AppServer } from '../src/index.js';
import { connect, startRig } from './rig.js';

const STATE_UPDATED = 'thread/epiphany/stateUpdated';
const review = (threadId, delivery) => ({ threadId, delivery, target: { type: 'uncommittedChanges' } });

async function secondClient({ home, cwd }, capabilities) {
  const server = new AppServer({ home, cwd });
  onTestFinished(() => server.close());
  return connect(server, capabilities);
}

describe('Thread.epiphanyState', () => {
  /** The thread as each method that carries a state gives it. */
  async function everywhere(rig, threadId) {
    const threadOf = async (method, params) => (await rig.request(method, { threadId, ...params })).thread;
    await rig.turn(threadId, 'one');
    await rig.turn(threadId, 'two');
    const seen = [await threadOf('thread/read'), await threadOf('thread/fork')];
    const { reviewThreadId } = await rig.request('review/start', review(threadId, 'detached'));
    seen.push((await rig.client.until('thread/started', ({ thread }) => thread.id === reviewThreadId)).thread);
    await rig.restart();
    seen.push(await threadOf('thread/read'));
    await rig.request('thread/archive', { threadId });
    seen.push(await threadOf('thread/unarchive'), await threadOf('thread/resume'));
    return [...seen, await threadOf('thread/rollback', { numTurns: 1 })];
  }

  test('is in read, fork, a detached review, unarchive, resume and rollback, and in no list', async () => {
    const rig = await startRig();
    const threads = await everywhere(rig, await rig.thread({ objective: 'An aim' }));
    expect(threads.map(({ epiphanyState }) => epiphanyState.objective)).toEqual(Array(7).fill('An aim'));
    const { data } = await rig.request('thread/list', {});
    expect(data.map((thread) => 'epiphanyState' in thread)).toEqual([false, false, false]);
  });

  test('is nowhere for a plain thread', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    for (const thread of await everywhere(rig, threadId)) expect(thread).not.toHaveProperty('epiphanyState');
    expect(await rig.state(threadId)).toBeNull();
  });

  test('has the index summary in a live read, which builds no index and takes no revision', async () => {
    const rig = await startRig({ files: { 'a.txt': 'apple\n' } });
    const threadId = await rig.thread({ objective: 'An aim' });
    const read = async () => (await rig.request('thread/read', { threadId })).thread.epiphanyState;
    expect(await read()).toMatchObject({ revision: 1, retrieval: { workspace_root: rig.cwd, indexed_file_count: 0 } });
    await rig.request('thread/epiphany/retrieve', { threadId, query: 'apple' });
    expect(await read()).toMatchObject({ revision: 1, retrieval: { status: 'ready', indexed_file_count: 1 } });
  });
});

test("Epiphany's methods need experimentalApi, and all but read and update a loaded thread", async () => {
  const rig = await startRig();
  const threadId = await rig.thread({ objective: 'An aim' });
  const stable = await secondClient(rig, { experimentalApi: false });
  await expect(stable.request('thread/epiphany/read', { threadId })).rejects.toThrow('experimentalApi');

  await rig.restart();
  expect((await rig.update(threadId, { objective: 'Another' })).revision).toBe(2);
  const params = { threadId, query: 'a', name: 'a', relation: 'definitions', command: 'true', observationId: 'a' };
  for (const name of ['retrieve', 'symbols', 'check', 'promote']) {
    await expect(rig.request(`thread/epiphany/${name}`, params)).rejects.toMatchObject(refusal('threadNotLoaded'));
  }
  expect((await rig.request('thread/loaded/list', {})).data).toEqual([]);
});

test('a refused update names each bad field, and changes nothing', async () => {
  const rig = await startRig();
  const threadId = await rig.thread();
  const code_refs = [{ path: '../outside' }];
  const bad = { objective: 'Fine', colour: 1, active_subgoal_id: 'none', invariants: [{ id: 'a', code_refs }] };
  const error = await rig.update(threadId, bad).catch((thrown) => thrown);
  for (const path of ['colour', 'active_subgoal_id', 'invariants[0].description', 'invariants[0].code_refs[0].path']) {
    expect(error).toMatchObject(refusal('invalidPatch', path));
  }
  for (const empty of [{}, null, 'text', { objective: 'x'.repeat(9 << 20) }]) {
    await expect(rig.update(threadId, empty)).rejects.toMatchObject(refusal('invalidPatch'));
  }
  expect([await rig.state(threadId), rig.client.paramsOf(STATE_UPDATED)]).toEqual([null, []]);
});

test('of updates that expect one revision only one applies, and a rollback does not bring that revision back', async () => {
  const rig = await startRig();
  const threadId = await rig.thread({ objective: 'First' });
  await rig.turn(threadId, 'one');
  const other = await secondClient(rig);
  const params = { threadId, patch: { objective: 'Second' }, expectedRevision: 1 };
  const outcomes = await Promise.allSettled(
    [rig.client, other, rig.client, other].map((client) => client.request('thread/epiphany/update', params)),
  );
  expect(outcomes.flatMap(({ reason }) => reason?.data.code ?? [])).toEqual(Array(3).fill('revisionConflict'));

  await rig.request('thread/rollback', { threadId, numTurns: 1 });
  await expect(rig.request('thread/epiphany/update', params)).rejects.toMatchObject(refusal('revisionConflict', '3'));
});

test('each revision can be read, also one that was rolled back', async () => {
  const rig = await startRig();
  const threadId = await rig.thread();
  await rig.turn(threadId, 'one');
  await rig.update(threadId, { objective: 'First' });
  await rig.update(threadId, { objective: 'Second' });
  await rig.request('thread/rollback', { threadId, numTurns: 1 });
  await rig.update(threadId, { objective: 'Third' });
  await rig.restart();
  const read = async (revision) => (await rig.request('thread/epiphany/read', { threadId, revision })).epiphanyState;
  expect(await Promise.all([0, 1, 2, 3, 4].map(read))).toMatchObject([
    null,
    { revision: 1, objective: 'First' },
    { revision: 2, objective: 'Second' },
    null,
    { revision: 4, objective: 'Third' },
  ]);
  await expect(read(5)).rejects.toMatchObject(refusal('notFound', 'latest is 4'));
});

test('each user turn of an active thread ends with one state record, and no other turn has any', async () => {
  const rig = await startRig();
  const threadId = await rig.thread({ objective: 'An aim' });
  await rig.turn(threadId, 'answered', shell('true'), call('epiphany_update', { patch: { objective: 'Another' } }));
  await rig.compact(threadId);
  await rig.turn(threadId, 'failed', { status: 400 });
  await rig.run('review/start', review(threadId, 'inline'), []);
  await rig.turn(threadId, 'interrupted', async () => {
    const { id } = rig.client.paramsOf('turn/started').at(-1).turn;
    await rig.request('turn/steer', { threadId, expectedTurnId: id, input: text('a steer') });
    await rig.request('turn/interrupt', { threadId, turnId: id });
    return { stall: true };
  });

  const { path, epiphanyState } = (await rig.request('thread/read', { threadId })).thread;
  const records = readFileSync(path, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  const outline = records.flatMap(({ type, payload }) =>
    type === 'turn_started' ? payload.kind : type === 'epiphany_state' ? 'state' : [],
  );
  expect(outline.join(' ')).toBe('user state compaction user state review user state');
  expect(epiphanyState.ledger.requests.map(({ text: words, status }) => `${words}: ${status}`)).toEqual([
    'answered: answered',
    'failed: failed',
    'interrupted: interrupted',
    'a steer: interrupted',
  ]);
});

describe('stateUpdated', () => {
  test('tells of each revision first with its source, in order, even while bookkeeping is being announced', async () => {
    const rig = await startRig();
    const threadId = await rig.thread({ objective: 'An aim' });
    const { id } = await rig.turn(
      threadId,
      'one',
      call('epiphany_update', { patch: { scratch: { summary: 'Mine' } } }),
    );
    for (let n = 0; n < 60; n++) await rig.update(threadId, { objective: `Aim ${n}` });
    await rig.request('thread/rollback', { threadId, numTurns: 1 });
    await rig.client.until(STATE_UPDATED, ({ revision }) => revision === 63);

    const firsts = rig.client
      .paramsOf(STATE_UPDATED)
      .filter(({ revision }, at, all) => revision !== all[at - 1]?.revision);
    expect(firsts.map(({ source }) => source)).toEqual(['user', 'model', ...Array(61).fill('user')]);
    expect(firsts[1]).toMatchObject({ changedFields: ['scratch'], epiphanyState: { last_updated_turn_id: id } });
    expect(firsts.at(-1)).toMatchObject({ threadId, epiphanyState: { revision: 63, objective: 'An aim' } });
  });

  test('follows an outside edit with no new revision, and the model is told at its next request', async () => {
    const rig = await startRig({ files: { 'a.js': 'export const answer = compute(42);\n' } });
    const nodes = [{ id: 'answer', title: 'The answer', code_refs: [{ path: 'a.js', start_line: 1, end_line: 1 }] }];
    const threadId = await rig.thread({
      graphs: { architecture: { nodes } },
      graph_frontier: { active_node_ids: ['answer'] },
    });
    await rig.request('thread/epiphany/check', { threadId, command: 'true' });
    await rig.turn(threadId, 'one');

    writeFiles(rig.cwd, { 'a.js': 'export const answer = compute(43);\n' });
    const outdated = ({ epiphanyState: state }) =>
      !state.ledger?.checks[0].current && state.churn?.graph_freshness === 'stale';
    expect(await rig.client.until(STATE_UPDATED, outdated)).toMatchObject({
      revision: 2,
      source: 'harness',
      epiphanyState: { graph_frontier: { dirty_paths: ['a.js'] }, recent_evidence: [{ current: false }] },
    });
    await rig.turn(threadId, 'two');
    expect(rig.sent().at(-2)).toMatch(/\[stale\] answer/);
    await rig.request('thread/epiphany/update', { threadId, patch: { reanchor: ['answer'] }, expectedRevision: 2 });
  });
});

test("a second server's update reaches the first one's clients, and its model in the middle of a turn", async () => {
  const rig = await startRig();
  const threadId = await rig.thread({ objective: 'First aim' });
  const other = await secondClient(rig);
  await expect(other.request('thread/resume', { threadId })).rejects.toMatchObject(refusal('threadHeld'));
  await rig.turn(threadId, 'one', async () => {
    await other.request('thread/epiphany/update', { threadId, patch: { objective: 'Second aim' } });
    return shell('true');
  });
  expect(rig.sent().at(-1)).toContain('Second aim');

  await other.request('thread/epiphany/update', { threadId, patch: { objective: 'Third aim' } });
  expect(await rig.client.until(STATE_UPDATED, ({ revision }) => revision === 3)).toMatchObject({ source: 'user' });
  const { thread } = await other.request('thread/fork', { threadId });
  expect(thread.epiphanyState).toMatchObject({ objective: 'Third aim', revision: 3 });
});

test('pinning warns when the rules no longer fit in the block', async () => {
  const rig = await startRig();
  const threadId = await rig.thread();
  const pin = (id) =>
    rig.update(threadId, { invariants: [{ id, description: 'word '.repeat(900), status: 'assumed' }] });
  expect((await pin('one')).warnings).toEqual([]);
  expect((await pin('two')).warnings).toEqual([expect.stringContaining('1 of your rules')]);
});

test('after a crash, a stored read shows the state that a resume gives', async () => {
  const rig = await startRig();
  const threadId = await rig.thread({ intent: { reason: 'Lexing', paths: ['src'] } });
  const { path } = await rig.read(threadId);
  let midTurn;
  await rig.turn(threadId, 'Lex it', () => {
    midTurn = readFileSync(path);
    return 'Done';
  });
  await rig.restart();
  writeFileSync(path, midTurn);

  const stored = await rig.state(threadId);
  expect(stored.ledger.requests).toMatchObject([{ text: 'Lex it', status: 'interrupted' }]);
  expect(stored).not.toHaveProperty('intent');
  expect((await rig.restart(threadId)).epiphanyState).toMatchObject(stored);
});
