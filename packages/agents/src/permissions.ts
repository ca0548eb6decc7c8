import { join, relative } from 'node:path';
import { type Callbacks, type Effect, isInside, type SandboxPolicy } from '@epiphany/protocol';
import { isReadOnlyCommand, sandboxStatus } from '@epiphany/sandbox';
import { type Choices, expandDottedKeys, type Table } from '@epiphany/settings';
import type { Thread } from '@epiphany/thread-state';
import { realPath } from '@epiphany/workspace';
import { redirected } from './copy/ignored.js';
import type { Role } from './roles.js';

// A specialist may do what its parent may, less what would reach the user's files by any way but a landing.

/** These name the programs and modules that a command finds, as in a virtual environment that the user activated. */
const SEARCH_PATHS = ['PATH', 'VIRTUAL_ENV', 'PYTHONPATH', 'NODE_PATH'];

async function sandboxFor({ settings: { sandbox }, workspace }: Thread, role: Role): Promise<SandboxPolicy> {
  if (sandbox.type === 'readOnly') return sandbox;
  const isFree = sandbox.type === 'dangerFullAccess';
  if (isFree && !(await sandboxStatus()).available) return sandbox;
  if (!role.copy) return { type: 'readOnly', networkAccess: isFree || sandbox.networkAccess };
  if (isFree)
    return {
      type: 'workspaceWrite',
      writableRoots: [],
      networkAccess: true,
      excludeTmpdirEnvVar: false,
      excludeSlashTmp: false,
    };
  const closed = [workspace.top, realPath(workspace.home.root)];
  const isApart = (root: string): boolean => !closed.some((folder) => isInside(folder, root) || isInside(root, folder));
  return { ...sandbox, writableRoots: sandbox.writableRoots.filter((root) => isApart(realPath(root))) };
}

/** A specialist's settings, from its parent's as they are now. */
export async function choicesFor(
  parent: Thread,
  role: Role,
  model: string | undefined,
  copy: string | undefined,
): Promise<Choices & { cwd: string }> {
  const { settings } = parent;
  return {
    ...settings,
    cwd: copy ? join(copy, relative(parent.workspace.top, parent.cwd)) : parent.cwd,
    model: model ?? role.model ?? settings.model,
    sandbox: await sandboxFor(parent, role),
    // One without a copy is read-only as it is, and is not there to make a plan.
    planning: settings.planning && copy !== undefined,
    collaborationInstructions: settings.collaborationInstructions ?? '',
  };
}

export function overridesFor({ configOverrides, config, workspace }: Thread, copy: string | undefined): Table {
  const moved = SEARCH_PATHS.flatMap((name) => {
    const value = config.shell_environment_policy?.set?.[name] ?? process.env[name];
    return copy && value?.includes(workspace.top)
      ? [[`shell_environment_policy.set.${name}`, redirected(value, { from: workspace.top, to: copy })]]
      : [];
  });
  return expandDottedKeys({ ...structuredClone(configOverrides), ...Object.fromEntries(moved) });
}

async function refusalOf(
  effect: Effect,
  role: Role,
  live: string,
  copy: string | undefined,
): Promise<string | undefined> {
  const readsOnly = `A ${role.name} only reads. Say in your answer what should change.`;
  const isLive = (path: string): boolean => isInside(live, realPath(path)) && !(copy && isInside(copy, realPath(path)));
  const elsewhere = `${live} is not yours to change. Work in your copy of it, ${copy}.`;
  if (effect.type === 'edit') return !copy ? readsOnly : effect.paths.some(isLive) ? elsewhere : undefined;
  if (effect.type === 'remote') return !copy && !effect.readOnly ? readsOnly : undefined;
  if (effect.type !== 'command') return undefined;
  const { command, cwd, policy } = effect.run;
  if (copy && isLive(cwd)) return elsewhere;
  // With no sandbox around it, only the command's own words can vouch for it.
  const mustOnlyRead = role.withoutShell || (!copy && policy.type === 'dangerFullAccess');
  return mustOnlyRead && !(await isReadOnlyCommand(command))
    ? `A ${role.name} may run only commands that merely read.`
    : undefined;
}

/** Refuses a specialist's calls that its role does not allow, whatever the user would approve. */
export const roleGuard = (role: Role, live: string, copy: string | undefined): Callbacks => ({
  beforeTool: async ({ effect }) => effect && { refusal: await refusalOf(effect, role, live, copy) },
});
