import { join, relative, resolve } from 'node:path';
import { type Callbacks, type CommandRun, type Effect, isInside, type SandboxPolicy } from '@epiphany/protocol';
import { declaredWrites, isReadOnlyCommand, sandboxStatus } from '@epiphany/sandbox';
import { type Choices, expandDottedKeys, hidingOf, type Table } from '@epiphany/settings';
import type { Thread } from '@epiphany/thread-state';
import { copyAt, realPath } from '@epiphany/workspace';
import type { Copy, Readable } from './copy/copy.js';
import { redirected } from './copy/ignored.js';
import type { Role } from './roles.js';

// A specialist may do what its parent may, less what would reach the user's files by any way but a landing.

/** These name the programs and modules that a command finds, as in a virtual environment that the user activated. */
const SEARCH_PATHS = ['PATH', 'VIRTUAL_ENV', 'PYTHONPATH', 'NODE_PATH'];
const INSTALLS =
  /\b(npm|pnpm|yarn|bun|pip[\d.]*|poetry|pdm|pipenv|make|just)\b[^;&|\n]* (i|ci|add|(un)?install|remove|rm|up(date|grade)?|sync|prune|dedupe|rebuild|link|setup)(\s|$)|\buv |\byarn\s*($|[;&|])/;

async function sandboxFor(
  { settings: { sandbox }, workspace, cwd }: Thread,
  copy: string | undefined,
): Promise<SandboxPolicy> {
  if (sandbox.type === 'readOnly') return sandbox;
  const isFree = sandbox.type === 'dangerFullAccess';
  if (isFree && !(await sandboxStatus()).available) return sandbox;
  if (!copy) return { type: 'readOnly', networkAccess: isFree || sandbox.networkAccess };
  if (isFree)
    return {
      type: 'workspaceWrite',
      writableRoots: [copy],
      networkAccess: true,
      excludeTmpdirEnvVar: false,
      excludeSlashTmp: false,
    };
  const { top, home } = workspace;
  const closed = [top, realPath(home.root), ...(copyAt(home.root, copy)?.shared ?? [])];
  const inCopy = (root: string): string[] => {
    if (isInside(root, top)) return [copy];
    if (isInside(top, root)) return [join(copy, relative(top, root))];
    return closed.some((folder) => isInside(folder, root) || isInside(root, folder)) ? [] : [root];
  };
  return { ...sandbox, writableRoots: sandbox.writableRoots.flatMap((root) => inCopy(realPath(resolve(cwd, root)))) };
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
    sandbox: await sandboxFor(parent, copy),
    // One without a copy is read-only as it is, and is not there to make a plan.
    planning: settings.planning && copy !== undefined,
    collaborationInstructions: settings.collaborationInstructions ?? '',
  };
}

export function overridesFor(
  { configOverrides, config, workspace, view, cwd }: Thread,
  copy: string | undefined,
): Table {
  const inCopy = (text: string): string => (copy ? redirected(text, { from: workspace.top, to: copy }) : text);
  const moved = SEARCH_PATHS.flatMap((name) => {
    const value = config.shell_environment_policy?.set?.[name] ?? process.env[name];
    return value && inCopy(value) !== value ? [[`shell_environment_policy.set.${name}`, inCopy(value)]] : [];
  });
  // A relative path would start at the copy, and leave open what it names in the workspace.
  const { hiddenPaths, readablePaths } = hidingOf(config, cwd);
  const inBoth = (paths: string[]): string[] => [...new Set([...paths, ...paths.map(inCopy)])];
  return expandDottedKeys({
    ...(view.settings.profile && { profile: view.settings.profile }),
    ...structuredClone(configOverrides),
    ...Object.fromEntries(moved),
    hidden_paths: inBoth(hiddenPaths),
    readable_paths: inBoth(readablePaths),
  });
}

async function refusalOf(
  effect: Effect,
  role: Role,
  live: string,
  copy: string | undefined,
): Promise<string | undefined> {
  const readsOnly = `The ${role.name} only reads. Say in your answer what should change.`;
  const isLive = (path: string): boolean => isInside(live, realPath(path)) && !(copy && isInside(copy, realPath(path)));
  const elsewhere = `${live} is not yours to change. Work in your copy of it, ${copy}.`;
  if (effect.type === 'edit') return !copy ? readsOnly : effect.paths.some(isLive) ? elsewhere : undefined;
  if (effect.type === 'remote') return !copy && !effect.readOnly ? readsOnly : undefined;
  if (effect.type !== 'command') return undefined;
  const { command, cwd, policy } = effect.run;
  if (copy && isLive(cwd)) return elsewhere;
  // With no sandbox around it, only the command's own words can vouch for it.
  const isUnconfined = policy.type === 'dangerFullAccess';
  if (!(role.withoutShell || isUnconfined) || (await isReadOnlyCommand(command))) return undefined;
  if (role.withoutShell || !copy) return `The ${role.name} may run only commands that merely read.`;
  const namesLive = command.split(copy).some((part) => redirected(part, { from: live, to: copy }) !== part);
  return namesLive || (await declaredWrites(command, cwd)).paths.some(isLive) ? elsewhere : undefined;
}

/** Whether a command could change installed dependencies, which a copy only links to. */
async function mayInstall({ command, policy }: CommandRun): Promise<boolean> {
  if (policy.type !== 'dangerFullAccess') return policy.networkAccess && INSTALLS.test(command);
  // Where there is a sandbox, to leave it is rare enough to be paid for.
  return (await sandboxStatus()).available || INSTALLS.test(command);
}

/** Refuses a specialist's calls that its role does not allow, whatever the user would approve. */
export const roleGuard = (role: Role, live: string, copy: Copy | undefined, canRead: () => Readable): Callbacks => ({
  async beforeTool({ effect }) {
    const refusal = effect && (await refusalOf(effect, role, live, copy?.top));
    if (!refusal && copy && effect?.type === 'command' && !(await isReadOnlyCommand(effect.run.command))) {
      await copy.own('builds', canRead());
      if (await mayInstall(effect.run)) await copy.own('dependencies', canRead());
    }
    return effect && { refusal };
  },
});
