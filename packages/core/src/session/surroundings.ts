import {
  agentsMdFragment,
  collaborationModeFragment,
  developerInstructionsFragment,
  environmentFragment,
  type Fragment,
  permissionsFragment,
  personalityFragment,
  skillsFragment,
} from '@epiphany/context/internal';
import { commandEnvironment, sandboxStatus } from '@epiphany/sandbox';
import { environmentRules } from '../config/protection.js';
import type { Settings } from '../config/settings.js';
import { agentsFiles, findSkills, type InstructionFile, type Skill } from './instructions.js';
import type { Session } from './session.js';

/** What the model is told of the machine and the project. It is read once a turn. */
export interface Surroundings {
  sandboxAvailable: boolean;
  /** The names of the variables that confined commands lack. */
  withheld: string[];
  agentsFiles: InstructionFile[];
  skills: Skill[];
  now: Date;
}

export async function readSurroundings(session: Session): Promise<Surroundings> {
  const { cwd, sandbox } = session.settings;
  const { home } = session.harness;
  session.workspace.masks.refresh();
  const { skills, errors } = await findSkills(home, cwd, session.workspace);
  for (const { path, message } of errors) session.warnOnce(`The skill ${path} is left out: ${message}`);
  const status = sandbox.type === 'dangerFullAccess' ? undefined : await sandboxStatus();
  if (status && !status.available)
    session.warnOnce(`There is no sandbox, so every command needs approval. ${status.reason}`);
  return {
    sandboxAvailable: status?.available ?? true,
    withheld: commandEnvironment(process.env, environmentRules(session.config), true).withheld,
    agentsFiles: agentsFiles(home, cwd, session.workspace, (message) => session.warnOnce(message)),
    skills,
    now: new Date(),
  };
}

/** The local date, and the offset from UTC. `Intl` would name the zone, at the price of loading its data. */
function localTime(now: Date): { date: string; timezone: string } {
  const date = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  return { date, timezone: /GMT[+-]\d{4}/.exec(now.toString())?.[0] ?? 'GMT' };
}

/** The fragments that stand before the state block, and those that stand after it. */
export function surroundingFragments(
  settings: Settings,
  surroundings: Surroundings,
): { leading: Fragment[]; trailing: Fragment[] } {
  const {
    sandbox,
    approvalPolicy: approval,
    developerInstructions,
    collaborationInstructions,
    personality,
    cwd,
  } = settings;
  const { sandboxAvailable, withheld, skills, now } = surroundings;
  const present = (...fragments: (Fragment | undefined | false | '')[]): Fragment[] =>
    fragments.flatMap((fragment) => fragment || []);
  return {
    leading: present(
      permissionsFragment({ sandbox, approval, sandboxAvailable, withheld, ownLoopback: process.platform === 'linux' }),
      developerInstructions && developerInstructionsFragment(developerInstructions),
      collaborationInstructions && collaborationModeFragment(collaborationInstructions),
    ),
    trailing: present(
      personality && personalityFragment(personality),
      skills.length > 0 && skillsFragment(skills),
      surroundings.agentsFiles.length > 0 && agentsMdFragment(surroundings.agentsFiles),
      environmentFragment({ cwd, shell: 'bash', ...localTime(now) }),
    ),
  };
}
