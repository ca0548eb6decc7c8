import { appendFileSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, makeFolder, refusal, text, writeFiles } from '@epiphany/test-kit';
import { gate, shell } from '@epiphany/test-kit/model';
import { describe, expect, onTestFinished, test } from 'vitest';
import { AppServer } from '../src/index.js';
import { connect, startRig } from './rig.js';

async function allPages(rig, method, params) {
  const pages = [];
  let cursor;
  do {
    const page = await rig.request(method, { ...params, cursor });
    pages.push(page.data);
    cursor = page.nextCursor;
  } while (cursor);
  return pages;
}

/** A client of another server on the same home, which stands for another process. */
function elsewhere({ home, cwd }) {
  const server = new AppServer({ home, cwd });
  onTestFinished(() => server.close());
  return connect(server);
}

async function threadWith(rig, words, params) {
  const threadId = await rig.thread(undefined, params);
  await rig.turn(threadId, words);
  return threadId;
}

const previews = async (rig, query = {}) =>
  (await rig.request('thread/list', query)).data.map(({ preview }) => preview);
const loaded = async (client) => (await client.request('thread/loaded/list', {})).data;

describe('lists', () => {
  test('page, sort and filter the threads that were used, with or without the cache', async () => {
    const rig = await startRig();
    const other = makeFolder();
    const first = await threadWith(rig, 'apple');
    await threadWith(rig, 'pear');
    await threadWith(rig, 'plum', { cwd: other });
    await threadWith(rig, 'unstored', { ephemeral: true });
    await rig.thread();
    await rig.request('thread/name/set', { threadId: first, name: ' Fruit ' });
    expect(rig.client.paramsOf('thread/name/updated')).toEqual([{ threadId: first, threadName: 'Fruit' }]);

    for (const cache of [{}, { 'cache/threads.json': '{"broken' }, { cache: null }]) {
      writeFiles(rig.home, cache);
      await rig.restart();
      const pages = await allPages(rig, 'thread/list', { limit: 2 });
      expect(pages.map((page) => page.map(({ preview }) => preview))).toEqual([['plum', 'pear'], ['apple']]);
      expect(await previews(rig, { sortDirection: 'asc', cwd: rig.cwd })).toEqual(['apple', 'pear']);
      expect(await previews(rig, { searchTerm: 'fruit' })).toEqual(['apple']);
    }
    await expect(rig.request('thread/list', { cursor: 'x' })).rejects.toMatchObject(refusal('invalidParams'));
  });

  test('show the first request that was not taken back', async () => {
    const rig = await startRig();
    const threadId = await threadWith(rig, 'a mistake');
    expect(await previews(rig)).toEqual(['a mistake']);
    await rig.request('thread/rollback', { threadId, numTurns: 1 });
    await rig.turn(threadId, 'what I meant');
    expect(await previews(rig)).toEqual(['what I meant']);
  });

  test('pass over what is named like a rollout and is none', async () => {
    const rig = await startRig();
    await threadWith(rig, 'real');
    writeFiles(rig.home, {
      'sessions/rollout-2026-01-01T1.jsonl': 'garbage\n',
      'sessions/rollout-2026-01-01T2.jsonl/a': '',
    });
    expect(await previews(rig)).toEqual(['real']);
  });

  test('page turns and items in either direction, loaded or not', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    const turns = [
      await rig.turn(threadId, 'one', shell('true')),
      await rig.turn(threadId, 'two'),
      await rig.turn(threadId, 'three'),
    ];
    const [one, two, three] = turns.map(({ id }) => id);
    for (let restarted = 0; restarted < 2; restarted++) {
      const pages = await allPages(rig, 'thread/turns/list', { threadId, limit: 2, itemsView: 'summary' });
      expect(pages.map((page) => page.map(({ id }) => id))).toEqual([[three, two], [one]]);
      expect(pages[1][0].items.map(({ type }) => type)).toEqual(['userMessage', 'agentMessage']);
      const items = async (params) =>
        (await allPages(rig, 'thread/items/list', { threadId, limit: 2, ...params })).flat().map(({ item }) => item);
      expect(await items()).toEqual(turns.flatMap((turn) => turn.items));
      expect(await items({ turnId: one, sortDirection: 'desc' })).toEqual(turns[0].items.toReversed());
      await rig.restart();
    }
    expect(await loaded(rig)).toEqual([]);
  });
});

describe('a thread', () => {
  test('that is archived stops, leaves the list, and comes back whole', async () => {
    const rig = await startRig();
    const threadId = await rig.thread({ objective: 'Aim' });
    const { ended } = await rig.begin(threadId, 'go', { stall: true });
    await rig.request('thread/archive', { threadId });
    expect((await ended()).status).toBe('interrupted');
    expect([await loaded(rig), await previews(rig), await previews(rig, { archived: true })]).toEqual([[], [], ['go']]);
    const { thread } = await rig.request('thread/unarchive', { threadId });
    expect([thread.epiphanyState.objective, await previews(rig)]).toEqual(['Aim', ['go']]);
  });

  test('forks from a turn, and then goes its own way', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    const first = await rig.turn(threadId, 'one');
    await rig.turn(threadId, 'two');
    const { thread } = await rig.request('thread/fork', { threadId, lastTurnId: first.id });
    await rig.turn(thread.id, 'other');
    expect(rig.sent().slice(-3)).toEqual(['one', 'ok', 'other']);
    expect((await rig.read(threadId)).turns).toHaveLength(2);
  });

  test('that is unknown, or not loaded, is refused by name', async () => {
    const rig = await startRig();
    const threadId = await threadWith(rig, 'one');
    await rig.restart();
    await expect(rig.turn(threadId, 'two')).rejects.toMatchObject(refusal('threadNotLoaded', 'thread/resume'));
    for (const unknown of ['../../config.toml', 'ffffffff-ffff-7fff-8fff-ffffffffffff'])
      await expect(rig.read(unknown)).rejects.toMatchObject(refusal('threadNotFound'));
  });
});

describe('a rollout', () => {
  async function stored() {
    const rig = await startRig();
    const threadId = await threadWith(rig, 'one\u2028line\u2029');
    const { path } = await rig.read(threadId);
    return { rig, threadId, path };
  }

  test('is private, and keeps U+2028 as text', async () => {
    const { rig, threadId, path } = await stored();
    expect([statSync(path).mode & 0o777, statSync(join(rig.home, 'sessions')).mode & 0o777]).toEqual([0o600, 0o700]);
    await rig.restart(threadId);
    await rig.turn(threadId, 'two');
    expect([rig.sent().at(-3), rig.warnings()]).toEqual(['one\u2028line\u2029', []]);
  });

  test('that ends in half a line goes on with a new one, and the damaged bytes are kept aside', async () => {
    const { rig, threadId, path } = await stored();
    await rig.restart();
    const torn = '{"timestamp":"2026-01-01T00:00:00.000Z","type":"turn_sta';
    appendFileSync(path, torn);
    await rig.restart(threadId);
    await rig.turn(threadId, 'two');
    expect(rig.warnings()).toEqual([expect.stringContaining(`${path}.torn`)]);
    expect(readFileSync(`${path}.torn`, 'utf8')).toBe(`${torn}\n`);
    expect((await rig.restart(threadId)).turns).toMatchObject([{ status: 'completed' }, { status: 'completed' }]);
    expect(rig.warnings()).toEqual([]);
  });

  test('of a later format is refused, and left as it is', async () => {
    const { rig, threadId, path } = await stored();
    await rig.restart();
    const later = `${readFileSync(path, 'utf8').replace('"format_version":1', '"format_version":2')}{"half`;
    writeFileSync(path, later);
    await expect(rig.restart(threadId)).rejects.toMatchObject(refusal('unsupportedFormat', 'Upgrade'));
    expect(readFileSync(path, 'utf8')).toBe(later);
  });

  test('that is deleted while in use takes no more writes, and a fork saves the thread', async () => {
    const { rig, threadId, path } = await stored();
    rmSync(path);
    await expect(rig.update(threadId, { objective: 'Lost' })).rejects.toMatchObject(
      refusal('storageFailed', 'deleted'),
    );
    expect((await rig.request('thread/fork', { threadId })).thread.turns).toHaveLength(1);
  });

  test('that cannot be made leaves no thread', async () => {
    const rig = await startRig();
    writeFiles(rig.home, { sessions: 'in the way' });
    await expect(rig.thread()).rejects.toMatchObject(refusal('storageFailed', 'sessions'));
    expect(await loaded(rig)).toEqual([]);
  });
});

describe('several clients', () => {
  test('run their threads at once, and each hears only of those that it has joined', async () => {
    const rig = await startRig();
    const other = await connect(rig.server);
    const { step, open } = gate();
    const slow = await rig.begin(await rig.thread(), 'slow', step);
    await eventually(() => rig.model.requests.length === 1);
    const { thread } = await other.request('thread/start', {});
    await other.request('turn/start', { threadId: thread.id, input: text('quick') });
    await other.until('turn/completed');
    open();
    await slow.ended();
    expect([rig.client, other].map((client) => client.paramsOf('turn/completed').length)).toEqual([1, 1]);
  });

  test("may leave during a turn, which ends by itself and then frees the thread's lock", async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    const { step, open } = gate();
    await rig.begin(threadId, 'go', step);
    rig.client.close();
    const [later, far] = [await connect(rig.server), await elsewhere(rig)];
    await expect(far.request('thread/resume', { threadId })).rejects.toMatchObject(refusal('threadHeld'));
    open();
    await eventually(async () => (await loaded(later)).length === 0);
    expect((await far.request('thread/resume', { threadId })).thread.turns).toMatchObject([{ status: 'completed' }]);
  });

  test('cannot change the folder or sandbox of a running turn by joining it', async () => {
    const rig = await startRig();
    const threadId = await rig.thread(undefined, { sandbox: 'read-only' });
    await rig.begin(threadId, 'go', { stall: true });
    const other = await connect(rig.server);
    const joined = await other.request('thread/resume', { threadId, cwd: makeFolder(), sandbox: 'danger-full-access' });
    expect(joined).toMatchObject({
      cwd: rig.cwd,
      sandbox: { type: 'readOnly' },
      thread: { turns: [{ status: 'inProgress' }] },
    });
  });

  test('never find a thread closing under a request, whenever its last client leaves', async () => {
    const rig = await startRig();
    const threadId = await threadWith(rig, 'one');
    const other = await connect(rig.server);
    for (const order of [
      [0, 1, 2],
      [1, 0, 2],
      [1, 2, 0],
      [2, 0, 1],
    ]) {
      const requests = [
        () => rig.request('thread/unsubscribe', { threadId }),
        () => other.request('thread/epiphany/update', { threadId, patch: { objective: order.join() } }),
        () => other.request('thread/resume', { threadId }),
      ];
      await rig.turn(threadId, 'leave something to stop', shell('sleep 60', { yield_time_ms: 0 }));
      await Promise.all(order.map((index) => requests[index]()));
      await rig.request('thread/resume', { threadId });
      await other.request('thread/unsubscribe', { threadId });
    }
    expect(await rig.state(threadId)).toMatchObject({ revision: 4, objective: '2,0,1' });
  });

  test('that start a turn at the same moment get one turn and one refusal', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    rig.model.play({ stall: true });
    const clients = [rig.client, await connect(rig.server)];
    const starts = await Promise.allSettled(
      clients.map((client) => client.request('turn/start', { threadId, input: text('go') })),
    );
    expect(starts).toMatchObject([{ status: 'fulfilled' }, { reason: refusal('threadBusy') }]);
  });

  test('do not keep a server from closing with a check, which is stopped and not recorded', async () => {
    const rig = await startRig();
    const threadId = await rig.thread({ objective: 'Aim' });
    const checking = rig
      .request('thread/epiphany/check', { threadId, command: 'touch begun; sleep 60' })
      .catch(() => 'stopped');
    await eventually(() => statSync(join(rig.cwd, 'begun'), { throwIfNoEntry: false }));
    const { epiphanyState } = await rig.restart(threadId);
    expect([await checking, epiphanyState.revision]).toEqual(['stopped', 1]);
  });
});

describe('two servers', () => {
  test('that claim a thread at the same moment leave it with exactly one', async () => {
    const rig = await startRig();
    const threadId = await threadWith(rig, 'one');
    await rig.restart();
    const clients = [rig.client, await elsewhere(rig)];
    const claims = await Promise.allSettled(clients.map((client) => client.request('thread/resume', { threadId })));
    expect(claims.flatMap(({ reason }) => reason ?? [])).toMatchObject([refusal('threadHeld')]);
    expect((await Promise.all(clients.map(loaded))).flat()).toEqual([threadId]);
  });

  test("share a thread: one follows the other's turns, and still reads it once it is archived", async () => {
    const rig = await startRig();
    const threadId = await threadWith(rig, 'one');
    const follower = await elsewhere(rig);
    expect((await follower.request('thread/epiphany/follow', { threadId })).held).toBe(true);
    await expect(follower.request('thread/archive', { threadId })).rejects.toMatchObject(refusal('threadHeld'));
    const { items } = await rig.turn(threadId, 'two');
    await follower.until('turn/completed');
    expect(follower.paramsOf('item/completed').map(({ item }) => item)).toEqual(items);
    await rig.request('thread/archive', { threadId });
    expect((await follower.request('thread/turns/list', { threadId })).data).toHaveLength(2);
  });
});
