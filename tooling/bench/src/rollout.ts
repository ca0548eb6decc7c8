// Measures how a rollout grows under a large state, and how the time to replay one grows with its length.
import { statSync } from 'node:fs';
import { Rig, type Server } from './rig/server.js';
import { MACHINE } from './rig/setting.js';
import { prose, time } from './rig/timing.js';

const STATE_BYTES = 250_000;
const MAX_ROLLOUT_BYTES = 1_500_000;
const ROUNDS = 9;

const node = (n: number, version = 0): object => ({
  id: `node-${n}`,
  title: `Node ${n}`,
  purpose: prose(200, n + version),
});

async function change(server: Server, threadId: string, nodes: object[]): Promise<number> {
  const patch = { graphs: { architecture: { nodes } } };
  const { epiphanyState } = await server.client.request('thread/epiphany/update', { threadId, patch });
  return Buffer.byteLength(JSON.stringify(epiphanyState));
}

/** A thread with a state of this many nodes, and an update before each of its turns. */
async function grow(rig: Rig, nodeCount: number, turns: number) {
  const server = await rig.launch();
  const threadId = await server.thread();
  const stateBytes = await change(
    server,
    threadId,
    Array.from({ length: nodeCount }, (_, n) => node(n)),
  );
  for (let turn = 1; turn <= turns; turn++) {
    await change(server, threadId, [node(turn % nodeCount, turn)]);
    await server.turn(threadId, prose(100, turn), prose(300, -turn));
    rig.model.requests.length = 0;
  }
  const { thread } = await server.client.request('thread/read', { threadId });
  await server.stop();
  return { threadId, stateBytes, rolloutBytes: statSync(thread.path ?? '').size };
}

/** The best of several rounds, each in a new process. A tiny thread is resumed first, so that the code is loaded. */
async function resumeTime(rig: Rig, threadId: string, warmUpId: string): Promise<number> {
  let best = Number.POSITIVE_INFINITY;
  for (let round = 0; round < ROUNDS; round++) {
    const server = await rig.launch();
    const resume = (id: string) => server.client.request('thread/resume', { threadId: id, excludeTurns: true });
    await resume(warmUpId);
    best = Math.min(best, await time(() => resume(threadId)));
    await server.stop();
  }
  return best;
}

const kilobytes = (bytes: number): string => (bytes / 1000).toFixed(0);

await Rig.use(async (rig) => {
  console.log(`${MACHINE}.\n`);
  const large = await grow(rig, 950, 50);
  console.log(
    `50 updates and turns on a state of ${kilobytes(large.stateBytes)} KB leave a rollout of ${kilobytes(large.rolloutBytes)} KB.\n`,
  );
  if (large.stateBytes < STATE_BYTES || large.rolloutBytes > MAX_ROLLOUT_BYTES) process.exitCode = 1;

  const warmUp = await grow(rig, 1, 1);
  console.log('| Turns | Rollout, KB | Resume, ms | ms per MB |\n|---|---|---|---|');
  const rates: number[] = [];
  for (const turns of [100, 1000]) {
    const { threadId, rolloutBytes } = await grow(rig, 40, turns);
    const ms = await resumeTime(rig, threadId, warmUp.threadId);
    rates.push(ms / (rolloutBytes / 1e6));
    console.log(`| ${turns} | ${kilobytes(rolloutBytes)} | ${ms.toFixed(0)} | ${rates.at(-1)?.toFixed(0)} |`);
  }
  const [short = 0, long = 0] = rates;
  if (long > short) process.exitCode = 1;
});
