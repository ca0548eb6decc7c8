// What the size of a repository costs, in the default sandbox and on an active thread.
//
//   npm run bench -- worktree [--tree FOLDER | --tree FILES]... [--config FILE] [-- COMMAND...]
//
// Each tree is a copy of a folder, or that many made-up files. COMMAND is another app-server, which takes turns with
// ours, and FILE more TOML for its config. It may have outbound features: turn them off, and run with loopback alone.
import { existsSync, readFileSync } from 'node:fs';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { shell } from '@epiphany/test-kit/model';
import { Rig } from './rig/server.js';
import { given, MACHINE } from './rig/setting.js';
import { median, time } from './rig/timing.js';
import { fillRepository } from './rig/tree.js';
import { PAUSE_MS, QUESTION } from './search/queries.js';
import { timeScan } from './search/ripgrep.js';

const TURNS = 21;
const SEARCHES = 11;

const sandbox = 'workspace-write';

const { values, positionals } = parseArgs({
  options: { tree: { type: 'string', multiple: true, default: ['50000'] }, config: { type: 'string' } },
  allowPositionals: true,
});
const config = values.config && readFileSync(given(values.config), 'utf8');

type Measure = (round: number) => Promise<number>;

/** The two take turns, so that both meet the same machine. */
async function compare(label: string, rounds: number, ours: Measure, theirs?: Measure): Promise<void> {
  const [own, other]: [number[], number[]] = [[], []];
  for (let round = 0; round < rounds; round++) {
    own.push(await ours(round));
    if (theirs) other.push(await theirs(round));
  }
  const against = theirs ? `${median(other).toFixed(0)} ms | ${(median(own) / median(other)).toFixed(2)}` : ' | ';
  console.log(`| ${label} | ${median(own).toFixed(1)} ms | ${against} |`);
}

async function open(rig: Rig, cwd: string, name: string) {
  const server = await rig.launch();
  const threadId = (await server.client.request('thread/start', { cwd })).thread.id;
  const write = async (file: string, text: string): Promise<number> => {
    const ms = await time(() => server.turn(threadId, 'Write.', shell(`echo ${text} > ${file}`, { login: false })));
    if (!existsSync(join(cwd, file))) throw new Error(`The command of ${name} wrote nothing. Does its sandbox work?`);
    return ms;
  };
  const rewrite: Measure = (round) => write(`${name}.txt`, String(round));
  const create: Measure = (round) => write(`${name}-${round}.txt`, 'new');
  return { client: server.client, threadId, rewrite, create };
}

async function measure(tree: string, rig: Rig, otherRig?: Rig): Promise<void> {
  const { cwd } = rig;
  fillRepository(cwd, /^\d+$/.test(tree) ? Number(tree) : given(tree));
  const [ours, theirs] = [await open(rig, cwd, 'ours'), otherRig && (await open(otherRig, cwd, 'theirs'))];
  const { client, threadId } = ours;
  await client.request('thread/epiphany/update', { threadId, patch: { objective: 'Measure' } });
  await compare(`${tree}: the first turn, with no snapshot yet`, 1, ours.rewrite, theirs?.rewrite);
  await compare(`${tree}: a turn with one command that rewrites a file`, TURNS, ours.rewrite, theirs?.rewrite);
  await compare(`${tree}: a turn with one command that makes a file`, TURNS, ours.create, theirs?.create);
  // From here on, each look also says whether the check is current.
  await client.request('thread/epiphany/check', { threadId, command: 'true' });
  await compare(`${tree}: a turn that rewrites a file, once a check has run`, TURNS, ours.rewrite, theirs?.rewrite);

  const search = (): Promise<number> =>
    time(() => client.request('thread/epiphany/retrieve', { threadId, query: QUESTION }));
  const afterPause = (): Promise<number> => setTimeout(PAUSE_MS).then(search);
  const scan = (): Promise<number> => timeScan(cwd);
  await search();
  await compare(`${tree}: a search after a pause, against a ripgrep scan`, SEARCHES, afterPause, scan);
  await compare(`${tree}: the same after an edit`, SEARCHES, (round) => ours.rewrite(round).then(afterPause), scan);
}

console.log(`${MACHINE}, load ${loadavg()[0]}\n`);
console.log('| Measure | Median | Against | Share |\n|---|---|---|---|');
for (const tree of values.tree) {
  const beside = (rig: Rig): Promise<void> =>
    Rig.use((other) => measure(tree, rig, other), { command: positionals, config, sandbox });
  await Rig.use((rig) => (positionals.length > 0 ? beside(rig) : measure(tree, rig)), { sandbox });
}
