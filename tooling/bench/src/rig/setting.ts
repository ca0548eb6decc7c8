import { mkdtempSync, realpathSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

// Where a benchmark runs.

export const MACHINE = `${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`;

/** A path on the command line, from the folder that npm was called in. */
export const given = (path = '.'): string => resolve(process.env.INIT_CWD ?? '.', path);

/** The caller removes it. */
export const makeScratch = (): string => realpathSync(mkdtempSync(join(tmpdir(), 'epiphany-bench-')));
