// `npm test [-- TURBO_ARGS]`: every package's tests, and at the end what was skipped and why.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { env, install, root } from './checkout.js';

install();
const args = ['run', 'test', '--continue', '--concurrency=2', '--log-order=grouped', ...process.argv.slice(2)];
const turbo = spawn('turbo', args, { cwd: root, env, stdio: ['ignore', 'pipe', 'inherit'] });

const skipped = new Set();
const counts = { passed: 0, failed: 0, skipped: 0 };
createInterface({ input: turbo.stdout }).on('line', (line) => {
  console.log(line);
  const plain = line.replaceAll(/\u001b\[[\d;]*m/g, '');
  const reason = /SKIPPED for want of .*/.exec(plain)?.[0];
  if (reason) skipped.add(reason);
  if (!/\sTests {2}\d/.test(plain)) return;
  for (const [, count, outcome] of plain.matchAll(/(\d+) (passed|failed|skipped)/g)) counts[outcome] += Number(count);
});
const [code] = await once(turbo, 'close');

for (const reason of skipped) console.log(reason);
console.log(`${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped`);
const skippedInCi = Boolean(process.env.CI) && counts.skipped > 0;
if (skippedInCi) console.error('In CI, a skipped test is a failure.');
process.exitCode = skippedInCi ? 1 : (code ?? 1);
