// The entry of `app-server` and `search`, whose first answer is waited for: the same program, from cached code.
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { runCached } from './cached-script.js';

/** The bundler sets it to the hash of `quick-run.cjs`. */
declare const BUILD: string;

const script = runCached({
  name: 'program',
  bundle: join(__dirname, 'quick-run.cjs'),
  // V8 would run damaged code.
  keyOf: (code) => `${BUILD}:${crc32(code)}`,
});
process.on('exit', (status) => {
  if (status === 0) script.remember(String(process.argv[2]));
});
