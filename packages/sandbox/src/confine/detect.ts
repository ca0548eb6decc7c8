import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { findProgram } from '../paths.js';
import { confineWithBubblewrap } from './bubblewrap.js';
import type { Confinement, ConfinementRequest } from './confinement.js';
import { confineWithSeatbelt } from './seatbelt.js';

export type SandboxStatus = { available: true; kind: 'bubblewrap' | 'seatbelt' } | { available: false; reason: string };

type Sandbox =
  | (SandboxStatus & { available: true; confine: (request: ConfinementRequest) => Confinement })
  | (SandboxStatus & { available: false });

const TRIAL: ConfinementRequest = {
  argv: ['/bin/sh', '-c', ':'],
  cwd: '/',
  workspace: '/',
  policy: { type: 'readOnly', networkAccess: false },
  protectedPaths: [],
  tty: false,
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
  const program = findProgram('bwrap');
  if (!program) return { available: false, reason: 'bwrap is not on PATH. Install the bubblewrap package.' };
  return { available: true, kind: 'bubblewrap', confine: (request) => confineWithBubblewrap(program, request) };
}

async function tryOut(sandbox: Sandbox): Promise<Sandbox> {
  if (!sandbox.available) return sandbox;
  try {
    const [program = '', ...args] = sandbox.confine(TRIAL).argv;
    await promisify(execFile)(program, args, { cwd: '/', env: {}, timeout: TRIAL_TIMEOUT_MS });
    return sandbox;
  } catch (error) {
    const said = error instanceof Error && 'stderr' in error ? String(error.stderr).trim() : String(error);
    const advice = sandbox.kind === 'bubblewrap' ? ' It needs unprivileged user namespaces to be allowed.' : '';
    return {
      available: false,
      reason: `${sandbox.kind} does not work here (${said || 'it gave no reason'}).${advice}`,
    };
  }
}
