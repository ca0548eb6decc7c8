// The entry of the hook, which runs on every prompt.
import { join } from 'node:path';
import { runCached } from '../cached-script.js';
import type * as Bundle from './run.js';

/** The bundler sets it to the hash of `hook-run.cjs`. */
declare const BUILD: string;

async function start(): Promise<void> {
  const script = runCached<typeof Bundle>({
    name: 'hook',
    bundle: join(__dirname, 'hook-run.cjs'),
    keyOf: () => BUILD,
  });
  const event = await script.exports?.runHook();
  if (event) script.remember(event);
  // Node would wait for the optimising compiler to finish code that will never run again.
  process.exit();
}

void start();
