// Measures `epiphany hook`, in starts of a bare Node, on a new workspace thread and on a long one with a map.
import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Harness } from '@epiphany/core';
import { answerHook } from '@epiphany/sidecar';
import { workspaceThreadId } from '@epiphany/thread-state';
import { EXECUTABLE } from './rig/server.js';
import { MACHINE, makeScratch } from './rig/setting.js';
import { median } from './rig/timing.js';
import { commitAll } from './rig/tree.js';

const ROUNDS = Number(process.argv[2] ?? 21);
const NODES = 100;
const TURNS = 2000;

const scratch = makeScratch();
const fileOf = (index: number): string => `src/part${index % NODES}.ts`;

function makeProject(name: string, withMap: boolean): { cwd: string; home: string } {
  const cwd = join(scratch, name);
  for (const folder of ['src', '.epiphany']) mkdirSync(join(cwd, folder), { recursive: true });
  const nodes = Array.from({ length: NODES }, (_, index) => {
    const body = Array.from({ length: 100 }, (_unused, line) => `export const value${index}_${line} = ${line};\n`);
    writeFileSync(join(cwd, fileOf(index)), body.join(''));
    const code_refs = [{ path: fileOf(index), start_line: 10, end_line: 30 }];
    return { id: `part${index}`, title: `Part ${index}`, purpose: `Holds the values of part ${index}.`, code_refs };
  });
  const edges = nodes
    .slice(1)
    .map(({ id }) => ({ id: `to-${id}`, source_id: 'part0', target_id: id, kind: 'imports' }));
  const map = { format_version: 1, graphs: { architecture: { nodes, edges } } };
  if (withMap) writeFileSync(join(cwd, '.epiphany/map.json'), JSON.stringify(map));
  commitAll(cwd);
  return { cwd, home: join(scratch, `${name}-home`) };
}

function eventsOfTurn(cwd: string, turn: number) {
  const edit = { tool_name: 'Edit', tool_input: { file_path: join(cwd, fileOf(turn)) } };
  return [
    { hook_event_name: 'UserPromptSubmit', prompt: `Request ${turn}: ${'change the values, and say why. '.repeat(6)}` },
    { hook_event_name: 'PreToolUse', ...edit },
    { hook_event_name: 'PostToolUse', ...edit },
    { hook_event_name: 'Stop' },
  ].map((event) => ({ ...event, cwd, session_id: 'conversation' }));
}

function timeNode(args: string[], home: string, input = ''): number {
  // With NODE_EXTRA_CA_CERTS, every start of Node is slower, which would flatter the ratio.
  const env = { PATH: process.env.PATH, EPIPHANY_HOME: home };
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { env, input, encoding: 'utf8' });
  if (status !== 0 || stderr) throw new Error(`node ${args.join(' ')} failed: ${stderr}`);
  return performance.now() - start;
}

/** Each run has a bare start beside it, so that a busy machine slows both alike. */
async function measure(title: string, { cwd, home }: { cwd: string; home: string }, patch: object): Promise<void> {
  const harness = new Harness({ home });
  const id = await workspaceThreadId(harness, cwd);
  const { epiphanyState } = await harness.withThread(id, (session) => session.state.update(patch));
  const kilobytes = [JSON.stringify(epiphanyState).length, statSync(harness.store.get(id).path).size].map(
    (n) => n >> 10,
  );
  await harness.close();

  const bare: number[] = [];
  const times = new Map<string, number[]>();
  for (let round = 0; round < ROUNDS; round++) {
    const start = { hook_event_name: 'SessionStart', cwd, session_id: 'conversation' };
    for (const event of [start, ...eventsOfTurn(cwd, round)]) {
      bare.push(timeNode(['-e', '0'], home));
      const ms = timeNode([EXECUTABLE, 'hook'], home, JSON.stringify(event));
      times.set(event.hook_event_name, [...(times.get(event.hook_event_name) ?? []), ms]);
    }
  }
  const ratios = [...times.values()].map((each) => (median(each) / median(bare)).toFixed(1));
  console.log(`| ${[title, ...kilobytes, median(bare).toFixed(0), ...ratios].join(' | ')} |`);
}

try {
  console.log(`${MACHINE}. Medians of ${ROUNDS}, in bare starts.\n`);
  console.log(
    '| Thread | State, KB | Rollout, KB | `node -e 0`, ms | Start | Prompt | Before an edit | After an edit | Stop |',
  );
  console.log(`|${'---|'.repeat(9)}`);
  await measure('New', makeProject('new', false), { objective: 'Measure' });

  const long = makeProject('long', true);
  for (let turn = 0; turn < TURNS; turn++) {
    for (const event of eventsOfTurn(long.cwd, turn)) await answerHook(event, long);
  }
  await measure(`${TURNS * 4} events, a map of ${NODES} nodes`, long, { objective: 'Measure' });
  await measure('The same, under `enforce`', long, { mode: { name: 'enforce' } });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
