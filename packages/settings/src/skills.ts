import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { messageOf } from '@epiphany/protocol';
import { firstLineOf, readFrontMatter } from './files/front-matter.js';
import { LineError } from './files/line-error.js';
import { checkQuotable, claudeHome, codexHome, entriesNamed, namesIn, type Project, readStart } from './files/read.js';
import { sharedFolders } from './project-folders.js';

const MAX_SKILLS = 200;
/** Only the front matter is wanted. */
const MAX_BYTES = 40 * 1024;

export interface Skill {
  name: string;
  description: string;
  argumentHint?: string;
  path: string;
  scope: 'user' | 'repo';
  /** Only the user may start it, so the model is not told of it. */
  byUserOnly?: true;
  idleFields: string[];
}

/** Front matter by which Claude Code changes how a skill or a command runs, and which has no effect here. */
export const idleFieldsOf = (fields: object): string[] =>
  ['allowed-tools', 'model', 'hooks', 'context', 'agent'].filter((field) => field in fields);

/** The folders of the user's own skills, the nearest last. */
export const skillFolders = (home: string): string[] =>
  [claudeHome(), codexHome(), join(homedir(), '.agents'), home].map((owner) => join(owner, 'skills'));

async function parseSkill(path: string, text: string): Promise<Omit<Skill, 'scope'>> {
  const { fields, body } = await readFrontMatter(text);
  const { name, 'argument-hint': argumentHint } = fields;
  // Claude Code goes by the first line of a skill that has no description.
  const description = fields.description ?? (path.includes('/.claude/') ? firstLineOf(body) : undefined);
  if (typeof description !== 'string') throw new LineError(1, 'its front matter has no description');
  return {
    name: typeof name === 'string' || typeof name === 'number' ? String(name) : basename(dirname(path)),
    description,
    ...(typeof argumentHint === 'string' && { argumentHint }),
    path,
    idleFields: idleFieldsOf(fields),
    ...(/^(true|yes|on|1)$/i.test(String(fields['disable-model-invocation'])) && { byUserOnly: true }),
  };
}

/** Each `<name>/SKILL.md` of the user and of the project. A nearer one hides a farther one of the same name. */
export async function findSkills(
  home: string,
  cwd: string,
  project: Project,
): Promise<{ skills: Skill[]; errors: { path: string; message: string }[] }> {
  const own = skillFolders(home);
  const shared = sharedFolders(cwd, 'skills', ['.claude', '.codex', '.agents']);
  const skills = new Map<string, Skill>();
  const errors = [];
  for (const root of new Set([...own, ...shared])) {
    const scope = own.includes(root) ? 'user' : 'repo';
    const names = namesIn(root);
    if (names.length > MAX_SKILLS)
      errors.push({ path: join(root, names[MAX_SKILLS] ?? ''), message: `only ${MAX_SKILLS} of a folder are read` });
    for (const name of names.slice(0, MAX_SKILLS)) {
      const [path] = entriesNamed(join(root, name), ['SKILL.md']);
      if (!path) continue;
      try {
        if (scope === 'repo') checkQuotable(project, path, { mayLeave: true });
        const skill = await parseSkill(path, readStart(path, MAX_BYTES).text);
        const [masked, description] = [project.masks.mask(skill.name), project.masks.mask(skill.description)];
        skills.set(skill.name, { ...skill, name: masked, description, scope });
      } catch (error) {
        errors.push({ path, message: messageOf(error) });
      }
    }
  }
  return { skills: [...skills.values()], errors };
}

export const skillProblem = ({ path, message }: { path: string; message: string }): string =>
  `The skill ${path} is left out: ${message}`;
