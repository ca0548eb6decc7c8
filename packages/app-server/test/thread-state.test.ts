import { readFileSync, writeFileSync } from 'node:fs';
import { refusal } from '@epiphany/test-kit';
import { shell } from '@epiphany/test-kit/model';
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

test('a search from a subfolder puts that folder first', async () => {
  const rig = await startRig({ files: { '.epiphany/config.toml': '', 'a/x.txt': 'apple\n', 'b/x.txt': 'apple\n' } });
  const cwd = `${rig.cwd}/b`;
  const threadId = (await rig.request('thread/start', { cwd })).thread.id;
  for (const { results } of [
    await rig.request('thread/epiphany/retrieve', { threadId, query: 'apple' }),
    await rig.request('workspace/epiphany/retrieve', { cwd, query: 'apple' }),
  ])
    expect(results.map(({ path }) => path)).toEqual(['b/x.txt', 'a/x.txt']);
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
