// Measures specialists on a clone of a repository, with a scripted model: how soon a worker starts, what idle ones
// hold, and how much sooner tasks end in parallel. It writes nothing in the repository.
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { succeeded } from '@epiphany/protocol';
import { call, patch, type Script, shell, textsIn } from '@epiphany/test-kit/model';
import { Rig, type Server } from './rig/server.js';
import { given, MACHINE } from './rig/setting.js';
import { median, time } from './rig/timing.js';
import { timeScan } from './search/ripgrep.js';

const TASK_MS = 5000;
const ROUNDS = 7;
const repository = given(process.argv[2]);

const namesOf = (prefix: string, length: number): string[] => Array.from({ length }, (_, n) => `${prefix}-${n}`);

/** A server whose thread has taken its first snapshot, as after any first command. */
function onClone<T>(config: string, measure: (rig: Rig, server: Server, threadId: string) => Promise<T>): Promise<T> {
  return Rig.use(
    async (rig) => {
      execFileSync('git', ['clone', '-q', repository, rig.cwd]);
      const server = await rig.launch();
      const threadId = await server.thread();
      await server.client.request('thread/epiphany/activate', { threadId });
      await server.turn(threadId, 'Look around.', shell('touch looked'), 'ok');
      return measure(rig, server, threadId);
    },
    { config },
  );
}

/** A turn that starts these workers. `answer` plays a worker's requests, counted from 0. */
async function turnOf(
  rig: Rig,
  server: Server,
  threadId: string,
  names: string[],
  answer: (name: string, request: number) => Promise<Exclude<Script, (...args: never[]) => unknown>>,
  onSpawn = (): void => {},
): Promise<void> {
  const asked = new Map<string, number>();
  let isOver = false;
  const calls = names.flatMap((name) => call('spawn_agent', { task_name: name, message: 'Add a file.' }).calls ?? []);
  const either: Script = (request) => {
    // One more step stays in the script for as long as the turn runs.
    if (!isOver) rig.model.play(either);
    const name = /gave you the task "(.*?)"/.exec(textsIn(request).join())?.[1];
    if (!name) return 'ok';
    asked.set(name, (asked.get(name) ?? -1) + 1);
    return answer(name, asked.get(name) ?? 0);
  };
  await server.turn(threadId, 'Go.', () => (onSpawn(), { calls }), either);
  isOver = true;
  await server.turn(threadId, 'Rest.');
  const { data } = await server.client.request('thread/epiphany/agents', { threadId });
  const failed = data.find((task) => !succeeded(task));
  if (failed) throw new Error(`${failed.name} is ${failed.status}: ${failed.reason}`);
}

const eightTasks = (config: string): Promise<number> =>
  onClone(config, (rig, server, threadId) =>
    time(() =>
      turnOf(rig, server, threadId, namesOf('task', 8), async (name, request) => {
        await sleep(TASK_MS / 2);
        return request === 0 ? patch(`*** Add File: ${name}.txt`, '+done') : 'Added.';
      }),
    ),
  );

console.log(`${repository}. ${MACHINE}.\n`);

await onClone('', async (rig, server, threadId) => {
  const before = server.memory();
  let [arrived, release] = [0, (): void => {}];
  const released = new Promise<void>((done) => (release = done));
  await turnOf(rig, server, threadId, namesOf('idle', 4), async () => {
    if (++arrived === 4) {
      await sleep(3000);
      console.log(`Four idle workers add ${(server.memory() - before).toFixed(0)} MB to ${before.toFixed(0)} MB.`);
      release();
    }
    return released.then(() => 'ok');
  });

  const [starts, scans]: [number[], number[]] = [[], []];
  for (const name of namesOf('start', ROUNDS)) {
    scans.push(await timeScan(rig.cwd));
    let spawnedAt = 0;
    const answer = async (): Promise<string> => (starts.push(performance.now() - spawnedAt), 'ok');
    await turnOf(rig, server, threadId, [name], answer, () => (spawnedAt = performance.now()));
  }
  const [start, scan] = [median(starts), median(scans)];
  console.log(
    `From spawn_agent to a worker's first request: ${start.toFixed(0)} ms, or ${(start / scan).toFixed(1)} scans of ${scan.toFixed(0)} ms.`,
  );
});

const [together, inARow] = [await eightTasks(''), await eightTasks('[agents]\nmax_threads = 1')];
const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
console.log(
  `Eight tasks of ${seconds(TASK_MS)} land in ${seconds(together)}: ${(together / inARow).toFixed(2)} of ${seconds(inARow)} one at a time, and ${(together / (8 * TASK_MS)).toFixed(2)} of the model's time alone.`,
);
