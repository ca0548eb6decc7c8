import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import {
  type ApprovalPolicy,
  EpiphanyError,
  type RolloutEntry,
  type SandboxMode,
  type SandboxPolicy,
  type ThreadSettings,
} from '@epiphany/protocol';
import { pathFrom } from '../files/read.js';
import { checkProviderId, defaultModel, defaultProviderId } from './providers.js';
import type { Config } from './schema.js';

/** What a client may choose for a thread. What it leaves out stays as it was. */
export interface Choices {
  cwd?: string | null;
  model?: string | null;
  modelProvider?: string | null;
  effort?: string | null;
  summary?: string | null;
  approvalPolicy?: ApprovalPolicy | null;
  sandbox?: SandboxMode | SandboxPolicy | null;
  baseInstructions?: string | null;
  developerInstructions?: string | null;
  /** An empty string ends the collaboration mode. */
  collaborationInstructions?: string | null;
  /** Plan mode, in which nothing is written. */
  planning?: boolean | null;
  /** A person has taken up this thread of `exec`'s. */
  attended?: boolean | null;
  personality?: string | null;
}

/** A thread's settings in force: its own choices over the config. */
export interface Settings {
  cwd: string;
  model: string | undefined;
  modelProvider: string;
  effort: string | undefined;
  summary: string | undefined;
  approvalPolicy: ApprovalPolicy;
  /** Read-only while `planning`, and else `chosenSandbox`. */
  sandbox: SandboxPolicy;
  chosenSandbox: SandboxPolicy;
  planning: boolean;
  baseInstructions: string | undefined;
  developerInstructions: string | undefined;
  collaborationInstructions: string | undefined;
  personality: string | undefined;
}

export function sandboxPolicyOf(
  config: Config,
  mode: SandboxMode = config.sandbox_mode ?? 'workspace-write',
): SandboxPolicy {
  if (mode === 'danger-full-access') return { type: 'dangerFullAccess' };
  if (mode === 'read-only') return { type: 'readOnly', networkAccess: false };
  const options = config.sandbox_workspace_write;
  return {
    type: 'workspaceWrite',
    writableRoots: options?.writable_roots?.map((root) => pathFrom('.', root)) ?? [],
    networkAccess: options?.network_access ?? false,
    excludeTmpdirEnvVar: options?.exclude_tmpdir_env_var ?? false,
    excludeSlashTmp: options?.exclude_slash_tmp ?? false,
  };
}

export function checkFolder(cwd: string): string {
  if (!cwd.includes('\0') && statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) return cwd;
  throw new EpiphanyError(
    'invalidParams',
    `cwd: ${cwd} is not a folder. If the workspace has moved, give its new place as cwd.`,
  );
}

/** The settings to store after these choices. */
export function choose(config: Config, stored: ThreadSettings, choices: Choices): ThreadSettings {
  const { cwd, modelProvider, sandbox } = choices;
  if (modelProvider) checkProviderId(config, modelProvider);
  const changesProvider = modelProvider && modelProvider !== (stored.model_provider ?? defaultProviderId(config));
  const next: ThreadSettings = {
    cwd: cwd ? checkFolder(resolve(cwd)) : stored.cwd,
    model: choices.model || (changesProvider ? undefined : stored.model),
    model_provider: modelProvider || stored.model_provider,
    effort: choices.effort ?? stored.effort,
    summary: choices.summary ?? stored.summary,
    approval_policy: choices.approvalPolicy ?? stored.approval_policy,
    sandbox_policy: typeof sandbox === 'string' ? sandboxPolicyOf(config, sandbox) : (sandbox ?? stored.sandbox_policy),
    base_instructions: choices.baseInstructions ?? stored.base_instructions,
    developer_instructions: choices.developerInstructions ?? stored.developer_instructions,
    collaboration_instructions: (choices.collaborationInstructions ?? stored.collaboration_instructions) || undefined,
    attended: (choices.attended ?? stored.attended) || undefined,
    plan_mode: (choices.planning ?? stored.plan_mode) || undefined,
    personality: choices.personality ?? stored.personality,
    profile: config.chosenProfile ?? stored.profile,
  };
  return Object.fromEntries(Object.entries(next).filter(([, value]) => value !== undefined));
}

/** The record of these choices. None if they change nothing. */
export function settingsEntries(config: Config, stored: ThreadSettings, choices: Choices): RolloutEntry[] {
  const payload = choose(config, stored, choices);
  return isDeepStrictEqual(payload, stored) ? [] : [{ type: 'settings', payload }];
}

export function settingsOf(config: Config, stored: ThreadSettings, startedIn: string): Settings {
  const modelProvider = stored.model_provider ?? defaultProviderId(config);
  const chosenSandbox = stored.sandbox_policy ?? sandboxPolicyOf(config);
  const planning = stored.plan_mode === true;
  return {
    cwd: stored.cwd ?? startedIn,
    model: stored.model ?? defaultModel(config, modelProvider),
    modelProvider,
    effort: stored.effort ?? config.model_reasoning_effort,
    summary: stored.summary ?? config.model_reasoning_summary,
    approvalPolicy: stored.approval_policy ?? config.approval_policy ?? 'on-request',
    sandbox: planning ? sandboxPolicyOf(config, 'read-only') : chosenSandbox,
    chosenSandbox,
    planning,
    baseInstructions: stored.base_instructions,
    developerInstructions: stored.developer_instructions ?? config.developer_instructions,
    collaborationInstructions: stored.collaboration_instructions,
    personality: stored.personality ?? config.personality,
  };
}
