import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { shell } from '@epiphany/test-kit/model';
import type { Rig, Server } from '../rig/server.js';
import { median, medianOf, prose, time } from '../rig/timing.js';

export type Report = (measure: string, value: number, unit: 'ms' | 'MB' | '×') => void;

const PROCESSES = 5;
const TURNS = 30;
const COMPACT_EVERY = 50;

/** Measures something once in each of several new processes. */
const cold = (rig: Rig, measure: (server: Server) => Promise<number>): Promise<number> =>
  medianOf(PROCESSES, async () => {
    const server = await rig.launch();
    return measure(server).finally(() => server.stop());
  });

async function warmThread(server: Server): Promise<string> {
  const threadId = await server.thread();
  await server.turn(threadId, 'Warm up.');
  return threadId;
}

export async function startUp(rig: Rig, report: Report): Promise<void> {
  const memory = await cold(rig, async (server) => {
    await warmThread(server);
    await sleep(500);
    return server.memory();
  });
  report('Spawn to `initialize`', await cold(rig, async (server) => performance.now() - server.spawnedAt), 'ms');
  report('Memory, idle after one turn', memory, 'MB');
}

export async function turns(rig: Rig, report: Report): Promise<void> {
  const server = await rig.launch();
  const timeTurns = async (rounds: number, ...steps: Parameters<Rig['model']['play']>): Promise<number> => {
    const threadId = await warmThread(server);
    return medianOf(rounds, () => time(() => server.turn(threadId, 'Hello.', ...steps)));
  };
  report('A text turn', await timeTurns(TURNS), 'ms');
  const echo = shell('echo hello', { login: false });
  report('A turn with one shell call', await timeTurns(TURNS, echo), 'ms');
  const deltas = Array.from({ length: 20_000 }, (_, index) => `${index % 1000} `);
  report('Streaming 20,000 deltas', await timeTurns(5, { text: deltas, usage: { input: 10, output: 10 } }), 'ms');

  const threadIds = await Promise.all(Array.from({ length: 20 }, () => warmThread(server)));
  const together = (): Promise<unknown> => Promise.all(threadIds.map((threadId) => server.turn(threadId, 'Hello.')));
  report('20 threads, one turn each at once', await medianOf(5, () => time(together)), 'ms');
}

/** One of a long thread's turns, of 300 bytes in and 3,000 out. Every fiftieth but the last is followed by a compaction. */
export async function lengthen(
  rig: Rig,
  server: Server,
  threadId: string,
  index: number,
  length: number,
): Promise<void> {
  await server.turn(threadId, prose(300, -index), prose(3000, index));
  if (index % COMPACT_EVERY === 0 && index < length) await server.compact(threadId, prose(1000, index));
  rig.model.requests.length = 0;
}

/** From a new server's spawn until the model has the next request. */
export async function timeResume(server: Server, threadId: string, excludeTurns: boolean): Promise<number> {
  let askedAt = Number.NaN;
  await server.client.request('thread/resume', { threadId, excludeTurns });
  await server.turn(threadId, 'Go on.', () => {
    askedAt = performance.now();
    return 'ok';
  });
  return askedAt - server.spawnedAt;
}

export async function longThread(rig: Rig, report: Report, length: number): Promise<void> {
  const label = `${length.toLocaleString('en')} turns`;
  const builder = await rig.launch();
  const threadId = await builder.thread();
  for (let index = 1; index <= length; index++) {
    await lengthen(rig, builder, threadId, index, length);
    if (index === length / 2) report(`${label}: memory halfway`, builder.memory(), 'MB');
  }
  report(`${label}: memory at the end`, builder.memory(), 'MB');
  const { path } = (await builder.client.request('thread/read', { threadId })).thread;
  await builder.stop();
  report(`${label}: size on disk`, statSync(path ?? '').size / 2 ** 20, 'MB');

  const readAll = ({ client }: Server): Promise<number> =>
    time(() => client.request('thread/read', { threadId, includeTurns: true }));
  report(`${label}: read them all`, await cold(rig, readAll), 'ms');
  for (const excludeTurns of [false, true]) {
    const resume = (server: Server): Promise<number> => timeResume(server, threadId, excludeTurns);
    report(`${label}: cold resume${excludeTurns ? ' with `excludeTurns`' : ''}`, await cold(rig, resume), 'ms');
  }
}

export async function manyThreads(rig: Rig, report: Report, count: number): Promise<void> {
  const builder = await rig.launch();
  for (let index = 0; index < count; index++) {
    await builder.client.request('thread/unsubscribe', { threadId: await warmThread(builder) });
    rig.model.requests.length = 0;
  }
  await builder.stop();
  const listAll = async ({ client }: Server): Promise<void> => {
    let listed = 0;
    let cursor: string | null = null;
    do {
      const page: { data: unknown[]; nextCursor: string | null } = await client.request('thread/list', {
        limit: 100,
        cursor,
      });
      listed += page.data.length;
      cursor = page.nextCursor;
    } while (cursor);
    if (listed !== count) throw new Error(`Listed ${listed} of ${count} threads.`);
  };
  report(
    `${count.toLocaleString('en')} threads: list them all`,
    await cold(rig, (server) => time(() => listAll(server))),
    'ms',
  );
}

/** The two threads take turns, so that both meet the same machine. */
export async function largeState(rig: Rig, report: Report): Promise<void> {
  const server = await rig.launch();
  const [plain, active] = [await server.thread(), await server.thread()];
  const nodes = Array.from({ length: 500 }, (_, index) => ({
    id: `node-${index}`,
    title: prose(30, index),
    purpose: prose(420, index),
  }));
  await server.client.request('thread/epiphany/update', {
    threadId: active,
    patch: { objective: 'Measure', graphs: { architecture: { nodes } } },
  });
  const [without, withState]: [number[], number[]] = [[], []];
  for (let round = 0; round < 200; round++) {
    without.push(await time(() => server.turn(plain, 'Hello.')));
    withState.push(await time(() => server.turn(active, 'Hello.')));
  }
  report('A text turn with a 250 KB state, over one without', median(withState) / median(without), '×');
}
