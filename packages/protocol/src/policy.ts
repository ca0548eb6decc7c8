import * as z from 'zod';

export const sandboxModeSchema = z.enum(['read-only', 'workspace-write', 'danger-full-access']);
export type SandboxMode = z.infer<typeof sandboxModeSchema>;

export const sandboxPolicySchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('dangerFullAccess') }),
  z.object({ type: z.literal('readOnly'), networkAccess: z.boolean().default(false) }),
  z.object({
    type: z.literal('workspaceWrite'),
    /** Absolute folders that are writable beside the workspace. */
    writableRoots: z.array(z.string()).default([]),
    networkAccess: z.boolean().default(false),
    excludeTmpdirEnvVar: z.boolean().default(false),
    excludeSlashTmp: z.boolean().default(false),
  }),
]);
export type SandboxPolicy = z.infer<typeof sandboxPolicySchema>;

export const approvalPolicySchema = z.enum(['untrusted', 'on-failure', 'on-request', 'never']);
export type ApprovalPolicy = z.infer<typeof approvalPolicySchema>;

export const approvalDecisionSchema = z.union([
  z.enum(['accept', 'acceptForSession', 'decline', 'cancel']),
  /** Accepts, for the rest of the thread, every command that starts with these words. */
  z.object({ acceptWithExecpolicyAmendment: z.object({ execpolicy_amendment: z.array(z.string()) }) }),
  /** Accepts, from now on, every command that the proposed prefixes cover or, if there are none, this very one. */
  z.object({ acceptAndRemember: z.object({ scope: z.enum(['thread', 'project']) }) }),
]);
export type ApprovalDecision = z.infer<typeof approvalDecisionSchema>;
