// The entry of `app-server` and `search`, whose first answer is waited for: the same program, from cached code.
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { runCached } from './cached-script.js';
import { beforeFlag } from './v8-flag.js';

/** The bundler sets it to the hash of `quick-run.cjs`. */
declare const BUILD: string;

/** A server's runs differ in what they use, so the first few add to the cache. */
const SERVER_RUNS = 8;

const script = runCached({
  name: 'program',
  bundle: join(__dirname, 'quick-run.cjs'),
  // V8 would run damaged code.
  keyOf: (code) => `${BUILD}:${crc32(code)}`,
});
const kind = String(process.argv[2]);
const remember = (): void => script.remember(kind, kind === 'app-server' ? SERVER_RUNS : 1);
beforeFlag(remember);
process.on('exit', (status) => {
  if (status === 0) remember();
});
