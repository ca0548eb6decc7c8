import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { findProgram, trustedFolders } from '../paths.js';
import { Bubblewrap } from './bubblewrap.js';
import type { Confinement, ConfinementRequest } from './confinement.js';
import { remedyFor } from './remedy.js';
import { confineWithSeatbelt } from './seatbelt.js';

export type SandboxStatus = { available: true; kind: 'bubblewrap' | 'seatbelt' } | { available: false; reason: string };

type Sandbox =
  | (SandboxStatus & { available: true; confine: (request: ConfinementRequest) => Promise<Confinement> })
  | (SandboxStatus & { available: false });

const TRIAL: ConfinementRequest = {
  argv: ['/bin/sh', '-c', ':'],
  cwd: '/',
  workspace: '/',
  policy: { type: 'readOnly', networkAccess: false },
  protectedPaths: [],
  tty: false,
  env: {},
  isSupervised: false,
};
const TRIAL_TIMEOUT_MS = 20_000;

let detected: Promise<Sandbox> | undefined;

export function detectSandbox(): Promise<Sandbox> {
  detected ??= tryOut(candidate());
  return detected;
}

/** Whether commands can be confined on this machine. The first call finds out by confining one. */
export async function sandboxStatus(): Promise<SandboxStatus> {
  const sandbox = await detectSandbox();
  return sandbox.available ? { available: true, kind: sandbox.kind } : sandbox;
}

function candidate(): Sandbox {
  if (process.platform === 'darwin') return { available: true, kind: 'seatbelt', confine: confineWithSeatbelt };
  if (process.platform !== 'linux') return { available: false, reason: `There is no sandbox for ${process.platform}.` };
  const program = findProgram('bwrap', trustedFolders());
  if (!program) return { available: false, reason: 'bwrap is not on PATH. Install the bubblewrap package.' };
  const bubblewrap = new Bubblewrap(program);
  return { available: true, kind: 'bubblewrap', confine: (request) => bubblewrap.confine(request) };
}

async function tryOut(sandbox: Sandbox): Promise<Sandbox> {
  if (!sandbox.available) return sandbox;
  try {
    const [program = '', ...args] = (await sandbox.confine(TRIAL)).argv;
    await promisify(execFile)(program, args, { cwd: '/', env: {}, timeout: TRIAL_TIMEOUT_MS });
    return sandbox;
  } catch (error) {
    const said = error instanceof Error && 'stderr' in error ? String(error.stderr).trim() : String(error);
    const advice =
      sandbox.kind === 'bubblewrap' ? ` ${remedyFor(said, findProgram('bwrap', trustedFolders()) ?? '')}` : '';
    return {
      available: false,
      reason: `${sandbox.kind} does not work here (${said || 'it gave no reason'}).${advice}`,
    };
  }
}
