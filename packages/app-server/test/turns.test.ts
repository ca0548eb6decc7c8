import { eventually, refusal, text } from '@epiphany/test-kit';
import { shell } from '@epiphany/test-kit/model';
import { describe, expect, test } from 'vitest';
import { startRig } from './rig.js';

const typesOf = ({ items }) => items.map(({ type }) => type);

describe('a turn', () => {
  test('streams its items in order, after its result, and a restart finds the same ones', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    const turn = await rig.turn(threadId, 'go', { reasoning: 'Hm', ...shell('echo hi') }, { text: ['Al', 'l done'] });
    expect(turn.status).toBe('completed');
    expect(typesOf(turn)).toEqual(['userMessage', 'reasoning', 'commandExecution', 'agentMessage']);
    expect(rig.client.paramsOf('item/started').map(({ item }) => item.id)).toEqual(turn.items.map(({ id }) => id));
    expect(rig.client.paramsOf('item/agentMessage/delta').map(({ delta }) => delta)).toEqual(['Al', 'l done']);
    expect(turn.items[2]).toMatchObject({ exitCode: 0, aggregatedOutput: 'hi\n', status: 'completed' });
    expect((await rig.restart(threadId)).turns).toEqual([turn]);
  });

  test('that fails says why, and leaves the thread usable', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    const failed = await rig.turn(threadId, 'one', { status: 401, body: { error: { message: 'Bad key' } } });
    expect(failed).toMatchObject({ status: 'failed', error: { codexErrorInfo: 'unauthorized' } });
    expect((await rig.read(threadId)).status).toEqual({ type: 'systemError' });
    expect((await rig.turn(threadId, 'two')).status).toBe('completed');
  });
});

describe('steering and interrupting', () => {
  test("a steer that races the turn's end is either answered or refused", async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    // Each of these comes a step nearer to the end.
    for (const cue of ['item/agentMessage/delta', 'item/completed', 'thread/tokenUsage/updated', 'turn/completed']) {
      const accepted = new Promise((resolve) => {
        const stop = rig.client.on(cue, ({ item, turn, turnId = turn.id }) => {
          if (item?.type === 'userMessage') return;
          stop();
          const steer = rig.request('turn/steer', { threadId, expectedTurnId: turnId, input: text(cue) });
          resolve(steer.then(Boolean, () => false));
        });
      });
      await rig.turn(threadId, 'go');
      expect(rig.sent().includes(cue)).toBe(await accepted);
    }
    const { turns } = await rig.read(threadId);
    expect(turns.map(({ items }) => items.at(-1).type)).toEqual(Array(4).fill('agentMessage'));
  });

  test('a running turn refuses another turn, a rewind, and requests that name another turn', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    await rig.begin(threadId, 'go', { stall: true });
    const refusals = [
      ['turn/start', { input: text('more') }, 'threadBusy'],
      ['thread/rollback', { numTurns: 1 }, 'threadBusy'],
      ['turn/steer', { expectedTurnId: 'other', input: text('more') }, 'turnNotFound'],
      ['turn/interrupt', { turnId: 'other' }, 'turnNotFound'],
    ];
    for (const [method, params, code] of refusals)
      await expect(rig.request(method, { threadId, ...params })).rejects.toMatchObject(refusal(code));
  });
});

describe('a review', () => {
  const target = { type: 'uncommittedChanges' };

  test("detached runs on a fork with the parent's state, while the parent works", async () => {
    const rig = await startRig();
    const threadId = await rig.thread({ objective: 'Aim' });
    await rig.begin(threadId, 'go', { stall: true });
    await eventually(() => rig.model.requests.length === 1);
    const { reviewThreadId } = await rig.request('review/start', { threadId, target, delivery: 'detached' });
    await rig.client.until('turn/completed', (event) => event.threadId === reviewThreadId);
    const { thread } = rig.client.paramsOf('thread/started').at(-1);
    expect(thread).toMatchObject({ id: reviewThreadId, forkedFromId: threadId, epiphanyState: { objective: 'Aim' } });
    expect((await rig.read(threadId)).turns).toMatchObject([{ status: 'inProgress' }]);
  });
});
