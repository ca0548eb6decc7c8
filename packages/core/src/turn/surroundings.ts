import { setImmediate } from 'node:timers/promises';
import { dirname } from 'node:path';
import {
  agentsMdFragment,
  collaborationModeFragment,
  developerInstructionsFragment,
  environmentFragment,
  type Fragment,
  permissionsFragment,
  personalityFragment,
  planModeFragment,
  skillsFragment,
} from '@epiphany/context';
import type { Callbacks, Effect } from '@epiphany/protocol';
import { commandEnvironment, sandboxStatus } from '@epiphany/sandbox';
import {
  environmentRules,
  findSkills,
  type InstructionFile,
  Instructions,
  type Settings,
  type Skill,
  skillProblem,
} from '@epiphany/settings';
import type { Thread } from '@epiphany/thread-state';

/** What the model is told of the machine and the project. It is read once a turn, and again at a compaction. */
interface Surroundings {
  sandboxAvailable: boolean;
  /** The names of the variables that confined commands lack. */
  withheld: string[];
  instructions: Instructions;
  skills: Skill[];
  now: Date;
}

const NESTED = 'agents_md:';
/** How many subfolders keep their instructions from one turn to the next. */
const MAX_CARRIED_FOLDERS = 8;

type Host = Pick<Thread, 'cwd' | 'config' | 'settings' | 'view' | 'workspace' | 'warnOnce'>;

async function readSurroundings(thread: Host): Promise<Surroundings> {
  const { cwd, sandbox } = thread.settings;
  const home = thread.workspace.home.root;
  const probe = sandbox.type === 'dangerFullAccess' ? undefined : sandboxStatus();
  // The first probe is a process, which can run while the rest is read.
  if (probe) await setImmediate();
  thread.workspace.masks.refresh();
  const { skills, errors } = await findSkills(home, cwd, thread.workspace);
  for (const error of errors) thread.warnOnce(skillProblem(error));
  const status = await probe;
  if (status && !status.available)
    thread.warnOnce(`There is no sandbox, so every command needs approval. ${status.reason}`);
  return {
    sandboxAvailable: status?.available ?? true,
    withheld: commandEnvironment(process.env, environmentRules(thread.config), true).withheld,
    instructions: await Instructions.read(thread.config, cwd, thread.workspace, (message) => thread.warnOnce(message)),
    skills: skills.filter(({ byUserOnly }) => !byUserOnly),
    now: new Date(),
  };
}

/** The local date, and the offset from UTC. `Intl` would name the zone, at the price of loading its data. */
function localTime(now: Date): { date: string; timezone: string } {
  const date = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  return { date, timezone: /GMT[+-]\d{4}/.exec(now.toString())?.[0] ?? 'GMT' };
}

/** The fragments that stand before the state block, and those that stand after it. */
function surroundingFragments(
  settings: Settings,
  surroundings: Surroundings,
): { leading: Fragment[]; trailing: Fragment[] } {
  const { sandbox, approvalPolicy, planning, developerInstructions, collaborationInstructions, personality, cwd } =
    settings;
  const { sandboxAvailable, withheld, instructions, skills, now } = surroundings;
  // In plan mode, asking to leave the sandbox is of no use.
  const approval = planning && sandboxAvailable && approvalPolicy !== 'untrusted' ? 'never' : approvalPolicy;
  const present = (...fragments: (Fragment | undefined | false | '')[]): Fragment[] =>
    fragments.flatMap((fragment) => fragment || []);
  return {
    leading: present(
      permissionsFragment({ sandbox, approval, sandboxAvailable, withheld, ownLoopback: process.platform === 'linux' }),
      developerInstructions && developerInstructionsFragment(developerInstructions),
      planning
        ? planModeFragment(collaborationInstructions)
        : collaborationInstructions && collaborationModeFragment(collaborationInstructions),
    ),
    trailing: present(
      personality && personalityFragment(personality),
      skills.length > 0 && skillsFragment(skills),
      instructions.files.length > 0 && agentsMdFragment(instructions.files),
      environmentFragment({ cwd, shell: 'bash', ...localTime(now) }),
    ),
  };
}

function foldersOf(effect: Effect | undefined): string[] {
  if (effect?.type === 'command') return [effect.run.cwd];
  return effect?.type === 'edit' || effect?.type === 'read' ? effect.paths.map((path) => dirname(path)) : [];
}

/** The context that stands before the state's block, after it, and last: the AGENTS.md files of the folders that the turn works in. */
export async function surroundingCallbacks(
  thread: Host,
): Promise<Record<'leading' | 'trailing' | 'nested', Callbacks>> {
  let surroundings = await readSurroundings(thread);
  const { workspace } = thread;
  const visited = new Set<string>();
  const rules = new Set<string>();
  const nestedFragment = (file: InstructionFile): Fragment => ({
    ...agentsMdFragment([file]),
    kind: NESTED + file.path,
  });
  const visit = (place: string): void => {
    for (let folder = place; folder.startsWith(`${workspace.root}/`); folder = dirname(folder))
      if (!`${thread.cwd}/`.startsWith(`${folder}/`)) visited.add(folder);
  };
  const { formerKinds, context } = thread.view.conversation;
  const told = [...new Set([...formerKinds.keys(), ...context.keys()])].filter((kind) => kind.startsWith(NESTED));
  for (const kind of told.slice(-MAX_CARRIED_FOLDERS)) visit(dirname(kind.slice(NESTED.length)));
  for (const kind of told) rules.add(kind.slice(NESTED.length));
  return {
    leading: {
      context: () => ({ standing: surroundingFragments(thread.settings, surroundings).leading }),
      beforeCompaction: async () => void (surroundings = await readSurroundings(thread)),
    },
    trailing: { context: () => ({ standing: surroundingFragments(thread.settings, surroundings).trailing }) },
    nested: {
      afterTool({ effect }, outcome) {
        for (const place of outcome.ok ? foldersOf(effect) : []) visit(place);
        for (const path of outcome.ok && effect && 'paths' in effect ? effect.paths : [])
          for (const rule of surroundings.instructions.rulesFor(path)) rules.add(rule.path);
        return undefined;
      },
      // The most general first.
      context() {
        const { instructions } = surroundings;
        const files = [...visited].sort().flatMap((folder) => instructions.within(folder));
        return {
          standing: [...files, ...instructions.scoped.filter(({ path }) => rules.has(path))].map(nestedFragment),
        };
      },
    },
  };
}
