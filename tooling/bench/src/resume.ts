// A cold resume with `excludeTurns`, of an active thread in a repository, under the default sandbox.
//
//   npm run bench -- resume [--turns N]... [--config FILE] [-- COMMAND...]
//
// COMMAND is another app-server, which gets a thread of the first length, and FILE more TOML for its config. It may have
// outbound features: turn them off, and run with loopback alone.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { lengthen, timeResume } from './overhead/measures.js';
import { Rig } from './rig/server.js';
import { given, MACHINE } from './rig/setting.js';
import { median } from './rig/timing.js';
import { fillRepository } from './rig/tree.js';

const ROUNDS = 21;
const FILES = 2000;
const sandbox = 'workspace-write';

const { values, positionals } = parseArgs({
  options: { turns: { type: 'string', multiple: true, default: ['1000', '10000'] }, config: { type: 'string' } },
  allowPositionals: true,
});
const config = values.config && readFileSync(given(values.config), 'utf8');

async function build(rig: Rig, length: number, isOurs: boolean) {
  const server = await rig.launch();
  const threadId = await server.thread();
  if (isOurs) await server.client.request('thread/epiphany/update', { threadId, patch: { objective: 'Measure' } });
  for (let index = 1; index <= length; index++) await lengthen(rig, server, threadId, index, length);
  await server.stop();
  return { rig, threadId, label: `${isOurs ? 'Epiphany' : 'The other'}, ${length} turns`, times: new Array<number>() };
}

/** The threads take turns, so that all meet the same machine. */
async function measure(rig: Rig, other?: Rig): Promise<void> {
  const lengths = values.turns.map(Number);
  for (const { cwd } of other ? [rig, other] : [rig]) fillRepository(cwd, FILES);
  const threads = other ? [await build(other, lengths[0] ?? 0, false)] : [];
  for (const length of lengths) threads.push(await build(rig, length, true));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { rig: own, threadId, times } of threads) {
      const server = await own.launch();
      times.push(await timeResume(server, threadId, true).finally(() => server.stop()));
    }
  }
  const first = median(threads[0]?.times ?? []);
  console.log(`${MACHINE}\n\n| Thread | Median | Share of the first |\n|---|---|---|`);
  for (const { label, times } of threads)
    console.log(`| ${label} | ${median(times).toFixed(0)} ms | ${(median(times) / first).toFixed(2)} |`);
}

const beside = (rig: Rig): Promise<void> =>
  Rig.use((other) => measure(rig, other), { command: positionals, config, sandbox });
await Rig.use((rig) => (positionals.length > 0 ? beside(rig) : measure(rig)), { sandbox });
