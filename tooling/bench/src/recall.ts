// Plants 200 facts in the answers and tool output of 50 threads, and asks for each in other words; and the same for
// 40 that are held out. Then times 1,000 threads.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { shell } from '@epiphany/test-kit/model';
import { type Fact, facts } from './recall/facts.js';
import { heldOut } from './recall/held-out.js';
import { Rig, type Server } from './rig/server.js';
import { medianOf, time } from './rig/timing.js';
import { timeScan } from './search/ripgrep.js';

const MANY = 1000;
const ROUNDS = 21;

/** What the facts are hidden in: this project's manual, by the paragraph. */
const docs = fileURLToPath(new URL('../../../docs/', import.meta.url));
const paragraphs = readdirSync(docs).flatMap((name) =>
  name.endsWith('.md') ? readFileSync(join(docs, name), 'utf8').split('\n\n') : [],
);
const filler = (seed: number, count: number): string =>
  Array.from({ length: count }, (_, n) => paragraphs[(seed * 31 + n * 7) % paragraphs.length]).join('\n');

async function activeThread(server: Server): Promise<string> {
  const threadId = await server.thread();
  await server.client.request('thread/epiphany/activate', { threadId });
  return threadId;
}

function work(
  rig: Rig,
  server: Server,
  threadId: string,
  seed: number,
  [printed, said]: (Fact | undefined)[],
): Promise<void> {
  writeFileSync(join(rig.root, 'log'), [filler(seed, 8), printed?.text, filler(seed + 1, 8)].join('\n'));
  const answer = [filler(seed + 2, 1), said?.text, filler(seed + 3, 1)].join('\n');
  return server.turn(threadId, `Look into task ${seed}`, shell('cat ../log'), answer);
}

async function quality(rig: Rig, planted: readonly Fact[]): Promise<void> {
  let server = await rig.launch();
  for (let n = 0; n < planted.length / 4; n++) {
    const threadId = await activeThread(server);
    for (const first of [4 * n, 4 * n + 2]) {
      await work(rig, server, threadId, first, planted.slice(first, first + 2));
      await server.compact(threadId, 'Some work was done.');
    }
    if (n % 5 < 4) continue;
    await server.stop('SIGKILL');
    server = await rig.launch();
  }
  const threadId = await activeThread(server);
  const ranks: number[] = [];
  for (const { question, value } of planted) {
    const { results } = await server.client.request('thread/epiphany/recall', { threadId, query: question, limit: 5 });
    ranks.push(results.findIndex(({ excerpt }) => excerpt.includes(value)));
    if (ranks.at(-1) === -1 && process.argv.includes('--misses')) console.log(`missed: ${question}`);
  }
  const share = (count: number): string => `${((100 * count) / planted.length).toFixed(1)}%`;
  const [first, found] = [ranks.filter((rank) => rank === 0), ranks.filter((rank) => rank >= 0)];
  console.log(`Of ${planted.length} facts, first: ${share(first.length)}; in the top five: ${share(found.length)}\n`);
}

async function speed(rig: Rig): Promise<void> {
  execFileSync('git', ['init', '-q'], { cwd: rig.cwd });
  console.log(
    '| Threads | Start and first turn, ms | First recall, ms | Warm recall, ms | ripgrep scan, ms |\n|---|---|---|---|---|',
  );
  const filling = await rig.launch();
  let made = 0;
  for (const count of [10, MANY]) {
    for (; made < count; made++) {
      const threadId = await activeThread(filling);
      await work(rig, filling, threadId, made, [facts[made % facts.length]]);
      await filling.client.request('thread/unsubscribe', { threadId });
      rig.model.requests.length = 0;
    }
    const server = await rig.launch();
    const started: string[] = [];
    const start = await medianOf(ROUNDS, () =>
      time(async () => server.turn(started[started.push(await activeThread(server)) - 1] ?? '', 'Hello')),
    );
    for (const threadId of started) await server.client.request('thread/delete', { threadId });
    const recall = (round: number): Promise<number> =>
      time(() => server.client.request('workspace/epiphany/recall', { query: facts[round]?.question }));
    const cold = await recall(0);
    const times = [
      start,
      cold,
      await medianOf(ROUNDS, recall),
      await medianOf(ROUNDS, () => timeScan(join(rig.home, 'sessions'))),
    ];
    console.log(`| ${[count, ...times.map((ms) => ms.toFixed(1))].join(' | ')} |`);
    await server.stop();
  }
}

if (!process.argv.includes('--speed'))
  for (const planted of [facts, heldOut]) await Rig.use((rig) => quality(rig, planted));
if (!process.argv.includes('--quality')) await Rig.use(speed);
