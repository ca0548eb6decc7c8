import type { ApprovalPolicy, SandboxMode, SandboxPolicy } from './policy.js';

/** A sandbox and an approval policy that go together. Clients offer these in place of the twelve pairs. */
export interface PermissionPreset {
  id: string;
  name: string;
  description: string;
  sandbox: SandboxMode;
  approvalPolicy: ApprovalPolicy;
  /** The sandbox, as a request's `permissions` names it. */
  permissions: string;
}

export const PERMISSION_PRESETS: readonly PermissionPreset[] = [
  {
    id: 'read-only',
    name: 'Read only',
    description: 'Reads by itself; asks to edit, write or use the network',
    sandbox: 'read-only',
    approvalPolicy: 'on-request',
    permissions: ':read-only',
  },
  {
    id: 'ask',
    name: 'Ask first',
    description: 'Asks before each edit, and each command that may write',
    sandbox: 'workspace-write',
    approvalPolicy: 'untrusted',
    permissions: ':workspace',
  },
  {
    id: 'auto',
    name: 'Auto',
    description: 'Works in the workspace; asks to leave the sandbox',
    sandbox: 'workspace-write',
    approvalPolicy: 'on-request',
    permissions: ':workspace',
  },
  {
    id: 'full-access',
    name: 'Full access',
    description: 'No sandbox, and no questions',
    sandbox: 'danger-full-access',
    approvalPolicy: 'never',
    permissions: ':danger-full-access',
  },
];

const MODES = { readOnly: 'read-only', workspaceWrite: 'workspace-write', dangerFullAccess: 'danger-full-access' };

/** The preset that these settings are, or else one named `custom` that stands for them. */
export function presetOf({ type }: SandboxPolicy, approvalPolicy: ApprovalPolicy): PermissionPreset {
  const alike = PERMISSION_PRESETS.filter(({ sandbox }) => sandbox === MODES[type]);
  const exact = alike.find((preset) => preset.approvalPolicy === approvalPolicy);
  const [nearest] = alike;
  if (!nearest) throw new TypeError(`No preset has the sandbox ${type}.`);
  const description = `Sandbox ${nearest.sandbox}, approvals ${approvalPolicy}`;
  return exact ?? { ...nearest, id: 'custom', name: 'Custom', description, approvalPolicy };
}
