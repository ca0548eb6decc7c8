import { delimiter } from 'node:path';
import type { SandboxPolicy } from '@epiphany/protocol';
import type { CopyOrigin } from '@epiphany/workspace';
import { findProgram, trustedFolders } from '../paths.js';
import type { Guards } from '../watch/messages.js';
import type { Loopback } from './namespaces.js';
import type { Hiding } from './read-rules.js';

type ConfinedPolicy = Exclude<SandboxPolicy, { type: 'dangerFullAccess' }>;
type Environment = Record<string, string>;

export interface ConfinementRequest extends Hiding {
  argv: string[];
  env: Environment;
  cwd: string;
  workspace: string;
  policy: ConfinedPolicy;
  protectedPaths: string[];
  tty: boolean;
  lingers?: boolean;
  /** Whether a watcher will start it, and so decide its connections and enforce its `guards`. */
  isSupervised: boolean;
  cacheFolder?: string;
  copy?: CopyOrigin | undefined;
  loopback?: Loopback;
}

/** How to start a command inside a sandbox. */
export interface Confinement {
  argv: string[];
  env: Environment;
  guards?: Guards;
  /** To be called once the command has ended. */
  release?: () => void;
}

const CLOSE_INHERITED = 'for fd in /dev/fd/*; do fd=${fd##*/}; [ "$fd" -le 2 ] || eval "exec $fd<&-"; done';

/** These make a shell, the loader or libc read and run what they name, which a confined command may have written. */
const ACTS_ON_WRAPPERS =
  /^(LD_|DYLD_|BASH|LIBMOUNT_|MALLOC_)|^(PATH|ENV|SHELLOPTS|PS4|IFS|CDPATH|SSH2?_CLIENT|GCONV_PATH|LOCPATH|NLSPATH|GLIBC_TUNABLES)$/;

export interface Wrapping {
  /** Where the programs that run outside the sandbox may come from. */
  folders: string[];
  /** Their environment. */
  env: Environment;
  /** Runs what follows it, inside the sandbox, with the command's whole environment. */
  restore: string[];
}

export function wrapping(env: Environment, writable: string[], envOptions: string[] = []): Wrapping {
  const folders = ['/usr/bin', '/bin', ...trustedFolders(writable)];
  const entries = Object.entries(env);
  const heldBack = entries.filter(([name]) => ACTS_ON_WRAPPERS.test(name));
  const passed = entries.filter(([name]) => !ACTS_ON_WRAPPERS.test(name));
  return {
    folders,
    env: { ...Object.fromEntries(passed), PATH: folders.join(delimiter) },
    restore: ['/usr/bin/env', ...envOptions, ...heldBack.map(([name, value]) => `${name}=${value}`)],
  };
}

/**
 * A shell that runs `script` with only the three standard descriptors open. Any other would lead out of the sandbox,
 * and the terminal library leaves those of other commands' terminals open.
 */
export function launcher(script: string, folders: string[]): string[] {
  // Unlike dash, bash can close a descriptor above 9. It must read no start-up file, as it is not confined yet.
  const bash = findProgram('bash', folders);
  return [...(bash ? [bash, '--norc', '-p'] : ['/bin/sh']), '-c', `${CLOSE_INHERITED}; ${script}`];
}
