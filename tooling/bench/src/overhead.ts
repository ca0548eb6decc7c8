// What the harness itself costs, against a model that answers at once.
//
//   npm run bench -- overhead [--quick | --scale] [--config FILE] [-- COMMAND...]
//
// COMMAND is another app-server to measure, and FILE more TOML for its config. Another server may have
// outbound features: turn them off in FILE, and run it with loopback alone.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { largeState, longThread, manyThreads, type Report, startUp, turns } from './overhead/measures.js';
import { Rig } from './rig/server.js';
import { given, MACHINE } from './rig/setting.js';

const { values, positionals } = parseArgs({
  options: { quick: { type: 'boolean' }, scale: { type: 'boolean' }, config: { type: 'string' } },
  allowPositionals: true,
});
const command = positionals.length > 0 ? positionals : undefined;
const config = values.config && readFileSync(given(values.config), 'utf8');

const report: Report = (measure, value, unit) =>
  console.log(`| ${measure} | ${value.toFixed(value < 10 ? 2 : 0)} ${unit} |`);
const run = (measure: (rig: Rig) => Promise<void>): Promise<void> => Rig.use(measure, { command, config });

console.log(`${MACHINE}\n\n| Measure | Median |\n|---|---|`);
if (values.scale) {
  for (const size of [1000, 10_000]) await run((rig) => longThread(rig, report, size));
  for (const size of [1000, 10_000]) await run((rig) => manyThreads(rig, report, size));
} else {
  await run((rig) => turns(rig, report));
  await run((rig) => longThread(rig, report, values.quick ? 100 : 1000));
  await run((rig) => startUp(rig, report));
  if (!command) await run((rig) => largeState(rig, report));
}
