// A hook runs on every prompt, and compiling it takes longer than running it. So this entry keeps V8's compiled code
// in the home's cache. (Node does that by itself only from 22.8 on.)
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import type * as Bundle from './run.js';

/** The bundler sets it to the hash of `hook-run.cjs`. V8 itself compares only the length of the source. */
declare const HOOK_BUILD: string;

const BUNDLE = join(__dirname, 'hook-run.cjs');
const CACHE = join(process.env.EPIPHANY_HOME || join(homedir(), '.epiphany'), 'cache', `hook-${process.version}`);

/** V8 compiles a function when it first runs, so the code covers only the kinds of event that have been seen. */
interface Compiled {
  events: string[];
  code?: Buffer;
}

/** The file is a line of words, the build and then the events, followed by the code. */
function readCompiled(): Compiled {
  try {
    const bytes = readFileSync(CACHE);
    const lineEnd = bytes.indexOf('\n');
    const [build, ...events] = bytes.toString('utf8', 0, lineEnd).split(' ');
    return build === HOOK_BUILD ? { events, code: bytes.subarray(lineEnd + 1) } : { events: [] };
  } catch {
    return { events: [] };
  }
}

function writeCompiled(events: string[], code: Buffer): void {
  const draft = `${CACHE}.${process.pid}.tmp`;
  const line = Buffer.from(`${[HOOK_BUILD, ...events].join(' ')}\n`);
  try {
    mkdirSync(dirname(CACHE), { recursive: true, mode: 0o700 });
    writeFileSync(draft, Buffer.concat([line, code]), { mode: 0o600, flush: true });
    renameSync(draft, CACHE);
  } catch {
    // Without the cache the next run is only slower.
  }
}

async function start(): Promise<void> {
  const compiled = readCompiled();
  const source = `(function (module, require, __filename) {${readFileSync(BUNDLE, 'utf8')}\n})`;
  const script = new Script(source, { filename: BUNDLE, cachedData: compiled.code });
  const bundle: { exports?: typeof Bundle } = {};
  script.runInThisContext()(bundle, createRequire(BUNDLE), BUNDLE);

  const event = await bundle.exports?.runHook();
  const covered = script.cachedDataRejected ? [] : compiled.events;
  if (event && !covered.includes(event)) writeCompiled([...covered, event], script.createCachedData());
  // Node would wait for the optimising compiler to finish code that will never run again.
  process.exit();
}

void start();
