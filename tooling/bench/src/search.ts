// How fast search is on a folder, through the built app-server, in units of one ripgrep scan of that folder.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { EXECUTABLE, Rig } from './rig/server.js';
import { given, MACHINE } from './rig/setting.js';
import { median, medianOf, time } from './rig/timing.js';
import { drawQueries, PAUSE_MS, type Queries, QUESTION } from './search/queries.js';
import { ripgrep, timeScan } from './search/ripgrep.js';

const COMMAND = [
  process.execPath,
  '--require',
  join(import.meta.dirname, 'search/peak-memory.cjs'),
  EXECUTABLE,
  'app-server',
];

async function start(rig: Rig, cwd: string) {
  const server = await rig.launch();
  const threadId = (await server.client.request('thread/start', { cwd })).thread.id;
  const ask = (query: string) => server.client.request('thread/epiphany/retrieve', { threadId, query });
  await ask(QUESTION);
  return { server, ask, firstMs: performance.now() - server.spawnedAt };
}

async function measureRound(rig: Rig, folder: string, queries: Queries) {
  rmSync(join(rig.home, 'cache'), { recursive: true, force: true });
  const { server, ask, firstMs: cold } = await start(rig, folder);
  const medianOver = (list: string[]) => medianOf(list.length, (at) => time(() => ask(list[at] ?? QUESTION)));
  const warm = await medianOver(queries.short);
  const report = await medianOver(queries.reports);
  const paused = await medianOf(5, () => setTimeout(PAUSE_MS).then(() => time(() => ask(QUESTION))));
  await server.stop();
  const memory = Number(readFileSync(join(rig.home, 'peak-kilobytes'), 'utf8')) / 1024;
  const again = await start(rig, folder);
  await again.server.stop();
  const scan = await medianOf(9, () => timeScan(folder));
  return { scan, cold, saved: again.firstMs, warm, report, paused, memory };
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '5' } },
});
if (!(Number(values.rounds) >= 1)) throw new Error('usage: npm run bench -- search [--rounds N] [FOLDER...]');

for (const name of positionals.length > 0 ? positionals : ['.']) {
  const folder = given(name);
  const counts = ripgrep(folder, '--count', '--sort=path', '').map((row) => /^\.\/(.*):(\d+)$/.exec(row) ?? []);
  const files = counts.flatMap(([, path]) => path ?? []);
  const lines = counts.reduce((sum, [, , count = 0]) => sum + Number(count), 0);
  const queries = drawQueries(folder, files, 40);

  const rounds: Awaited<ReturnType<typeof measureRound>>[] = [];
  await Rig.use(
    async (rig) => {
      while (rounds.length < Number(values.rounds)) rounds.push(await measureRound(rig, folder, queries));
    },
    { command: COMMAND },
  );
  const figure = (key: keyof (typeof rounds)[number]): number => median(rounds.map((round) => round[key]));
  const row = (label: string, ms: number): string =>
    `| ${label} | ${ms.toFixed(ms < 20 ? 1 : 0)} ms | ${Number((ms / figure('scan')).toPrecision(2))} |`;
  console.log(`${folder}: ${files.length} files, ${lines} lines; ${MACHINE}

| | Measured | In scans |
|---|---|---|
${row('One ripgrep scan', figure('scan'))}
${row('First answer, with no index', figure('cold'))}
${row('First answer of a new process, with the index on disk', figure('saved'))}
${row('A warm query', figure('warm'))}
${row('A warm bug report', figure('report'))}
${row('A query after a pause', figure('paused'))}
| Peak memory | ${figure('memory').toFixed(0)} MB | |
`);
}
