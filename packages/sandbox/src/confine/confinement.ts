import type { SandboxPolicy } from '@epiphany/protocol';
import { findProgram } from '../paths.js';

type ConfinedPolicy = Exclude<SandboxPolicy, { type: 'dangerFullAccess' }>;

export interface ConfinementRequest {
  argv: string[];
  cwd: string;
  workspace: string;
  policy: ConfinedPolicy;
  protectedPaths: string[];
  tty: boolean;
}

/** How to start a command inside a sandbox. */
export interface Confinement {
  argv: string[];
  env: Record<string, string>;
  /** To be called once the command has ended. */
  release?: () => void;
}

const CLOSE_INHERITED = 'for fd in /dev/fd/*; do fd=${fd##*/}; [ "$fd" -le 2 ] || eval "exec $fd<&-"; done';

/**
 * A shell that runs `script` with only the three standard descriptors open. Any other would lead out of the sandbox,
 * and the terminal library leaves those of other commands' terminals open.
 */
export function launcher(script: string): string[] {
  // Unlike dash, bash can close a descriptor above 9. With -p it reads no start-up file, as it is not confined yet.
  const bash = findProgram('bash');
  return [...(bash ? [bash, '-p'] : ['/bin/sh']), '-c', `${CLOSE_INHERITED}; ${script}`];
}
