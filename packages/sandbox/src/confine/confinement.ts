import type { SandboxPolicy } from '@epiphany/protocol';

export type ConfinedPolicy = Exclude<SandboxPolicy, { type: 'dangerFullAccess' }>;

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
