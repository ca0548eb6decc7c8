// Measures listing and snapshots of any folder, in ripgrep scans of the same folder. It writes nothing there.
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { listFiles, Snapshots } from '@epiphany/workspace';
import { given, MACHINE, makeScratch } from './rig/setting.js';
import { median, time } from './rig/timing.js';
import { timeScan } from './search/ripgrep.js';

const ROUNDS = 21;
const root = given(process.argv[2]);

/** Each round has a scan of its own, so that a busy machine slows both alike. */
async function measure(name: string, rounds: number, job: () => unknown): Promise<void> {
  const [times, scans]: [number[], number[]] = [[], []];
  let stall = 0;
  for (let round = 0; round < rounds; round++) {
    scans.push(await timeScan(root));
    const delays = monitorEventLoopDelay({ resolution: 1 });
    delays.enable();
    times.push(await time(job));
    delays.disable();
    stall = Math.max(stall, delays.max / 1e6);
  }
  const [ms, scan] = [median(times), median(scans)];
  console.log(`| ${name} | ${ms.toFixed(0)} | ${scan.toFixed(0)} | ${(ms / scan).toFixed(1)} | ${stall.toFixed(0)} |`);
}

const stores = makeScratch();
try {
  const { files } = await listFiles(root);
  await timeScan(root);
  console.log(`${root}: ${files.length} files. ${MACHINE}. Medians.\n`);
  console.log('| | ms | One scan, ms | Scans | Longest stall of the event loop, ms |\n|---|---|---|---|---|');
  await measure('List the files', ROUNDS, () => listFiles(root));
  await measure('First snapshot', 3, () => new Snapshots(root, mkdtempSync(join(stores, 'first-'))).take());

  const store = join(stores, 'kept');
  const snapshots = new Snapshots(root, store);
  await snapshots.take();
  await measure('First snapshot of a new instance, with the store on disk', ROUNDS, () =>
    new Snapshots(root, store).take(),
  );
  await measure('Snapshot, nothing changed', ROUNDS, () => snapshots.take());
  await measure('Both snapshots of a command that changed nothing', ROUNDS, async () =>
    snapshots.changes(await snapshots.take(), await snapshots.take()),
  );
} finally {
  rmSync(stores, { recursive: true, force: true });
}
