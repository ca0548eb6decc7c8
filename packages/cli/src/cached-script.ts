// Compiling a command can take longer than running it. So the entries that must start quickly keep V8's compiled code
// in the home's cache. (Node does that by itself only from 22.8 on.)

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { cachedDataVersionTag } from 'node:v8';
import { Script } from 'node:vm';
import { attempt, writeWhole } from '@epiphany/workspace';

/** V8 compiles a function when it first runs, so the code covers only the kinds of run that have been seen. */
interface Compiled {
  kinds: string[];
  code?: Buffer;
}

export interface ScriptOptions {
  /** Names the file in the cache. */
  name: string;
  /** A CommonJS bundle, in ASCII. */
  bundle: string;
  /** What saved code must match to be used. V8 itself compares only the length of the source. */
  keyOf: (code: Buffer) => string;
}

/** The file is a line of words, the key and then the kinds of run, followed by the code. */
function readCompiled(file: string, { keyOf }: ScriptOptions): Compiled {
  try {
    const bytes = readFileSync(file);
    const lineEnd = bytes.indexOf('\n');
    const [key, ...kinds] = bytes.toString('utf8', 0, lineEnd).split(' ');
    const code = bytes.subarray(lineEnd + 1);
    return key === keyOf(code) ? { kinds, code } : { kinds: [] };
  } catch {
    return { kinds: [] };
  }
}

/** Runs a bundle. `remember` saves what has been compiled, unless this kind of run was saved so many `times` before. */
export function runCached<Exports>(options: ScriptOptions): {
  exports?: Exports;
  remember(kind: string, times?: number): void;
} {
  const { name, bundle, keyOf } = options;
  const file = join(process.env.EPIPHANY_HOME || join(homedir(), '.epiphany'), 'cache', `${name}-${process.version}`);
  const { kinds, code } = readCompiled(file, options);
  const source = `(function (module, require, __filename) {${readFileSync(bundle, 'latin1')}\n})`;
  const script = new Script(source, { filename: bundle, cachedData: code });
  const flags = cachedDataVersionTag();
  const module: { exports?: Exports } = {};
  script.runInThisContext()(module, createRequire(bundle), bundle);

  const covered = script.cachedDataRejected ? [] : kinds;
  return {
    ...module,
    remember(kind, times = 1) {
      // Code that is saved after a flag was set would be rejected by the next run.
      if (covered.filter((other) => other === kind).length >= times || cachedDataVersionTag() !== flags) return;
      const compiled = script.createCachedData();
      const words = Buffer.from(`${[keyOf(compiled), ...covered, kind].join(' ')}\n`);
      // Without the cache the next run is only slower.
      attempt(() => writeWhole(file, Buffer.concat([words, compiled]), { durable: true }));
    },
  };
}
