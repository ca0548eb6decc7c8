import { type ApprovalPolicy, type SandboxPolicy, someOf } from '@epiphany/protocol';
import { type Fragment, oneLine, tagged } from '../fragment.js';

export interface Permissions {
  sandbox: SandboxPolicy;
  approval: ApprovalPolicy;
  /** Whether this machine can confine a command at all. */
  sandboxAvailable: boolean;
  /** Whether confined commands without the network share a loopback of their own. */
  ownLoopback?: boolean;
  /** The names of the secret variables that confined commands lack. */
  withheld?: string[];
}

const APPROVALS: Record<ApprovalPolicy, string> = {
  untrusted: 'The user is asked before each edit, and before each command that is not known to be read-only.',
  'on-failure': 'If the sandbox blocks a command, the user is asked whether to run it again outside.',
  'on-request':
    'If a command needs more than the sandbox allows, call exec_command with sandbox_permissions set to "require_escalated" and a one-sentence justification, and the user is asked.',
  never: 'Nobody can be asked for approval. Work within these limits, and say what they kept you from doing.',
};

const LOOPBACK =
  "Sandboxed commands share a private localhost. A server lives only while its command runs, so start it without `&`. The user's browser reaches only a server that runs outside the sandbox.";

function describe({ sandbox, approval, sandboxAvailable, ownLoopback }: Permissions): string[] {
  if (sandbox.type === 'dangerFullAccess') {
    const free =
      'There is no sandbox (danger-full-access): commands can change any file and use the network. Take care with what cannot be undone.';
    return approval === 'untrusted' ? [free, APPROVALS.untrusted] : [free];
  }
  const files =
    sandbox.type === 'readOnly'
      ? 'The sandbox is read-only: files can be read, but not written.'
      : `The sandbox is workspace-write: files can be read, and written in ${['the working directory (but not .git)', ...sandbox.writableRoots.map(oneLine)].join(', ')}.`;
  if (!sandboxAvailable) {
    const outcome =
      approval === 'never'
        ? 'and nobody can be asked, so commands are refused'
        : "so commands need the user's approval";
    return [files, `This machine cannot confine commands, ${outcome}.`];
  }
  const network = sandbox.networkAccess
    ? ['The network is open.']
    : ['The network is blocked.', ...(ownLoopback ? [LOOPBACK] : [])];
  return [files, 'Credential stores, such as ~/.ssh, look empty in it.', ...network, APPROVALS[approval]];
}

const MAX_NAMES = 40;

function describeWithheld({ sandbox, sandboxAvailable, withheld = [] }: Permissions): string[] {
  if (sandbox.type === 'dangerFullAccess' || !sandboxAvailable || withheld.length === 0) return [];
  const names = someOf(withheld.map(oneLine), MAX_NAMES);
  return [`These secret variables are set only for commands outside the sandbox: ${names}.`];
}

export function permissionsFragment(permissions: Permissions): Fragment {
  const lines = [
    ...describe(permissions),
    ...describeWithheld(permissions),
    'When something is refused, do not look for another way to do the same thing.',
  ];
  return tagged('permissions_instructions', 'developer', lines.join('\n'));
}
