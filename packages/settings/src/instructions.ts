import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '@epiphany/protocol';
import { projectFolders } from './project-folders.js';

// What users write for the agent: AGENTS.md files and skills.

const MAX_FILE_BYTES = 32 * 1024;
const MAX_SKILLS = 200;

export interface InstructionFile {
  path: string;
  text: string;
}

export interface Skill {
  name: string;
  description: string;
  path: string;
  scope: 'user' | 'repo';
}

/** What a project's files are held to: a cloned link must not lead the model to the user's secrets. */
interface Project {
  quotable(): (path: string) => boolean;
  masks: { mask(text: string): string };
}

function namesIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  try {
    return readdirSync(folder).sort();
  } catch {
    // A folder that the user cannot list holds no instructions for them.
    return [];
  }
}

/** The first of `wanted` that the folder has, in any letter case. */
function readOneOf(folder: string, wanted: string[], project: Project | undefined): InstructionFile | undefined {
  const names = namesIn(folder);
  const path = wanted
    .flatMap((name) => names.filter((candidate) => candidate.toLowerCase() === name))
    .map((name) => join(folder, name))
    .find((candidate) => statSync(candidate, { throwIfNoEntry: false })?.isFile());
  if (!path) return undefined;
  if (project && !project.quotable()(path)) throw new Error('it leads to a file that is hidden or holds secrets');
  const bytes = Buffer.allocUnsafe(MAX_FILE_BYTES);
  const fd = openSync(path, 'r');
  try {
    const length = readSync(fd, bytes);
    const decoded = new TextDecoder('utf-8', { fatal: true }).decode(bytes.subarray(0, length), { stream: true });
    const text = (project?.masks.mask(decoded) ?? decoded).replace(/\r\n?/g, '\n').trim();
    return { path, text: length < MAX_FILE_BYTES ? text : `${text}\n[The rest is cut: read ${path} for it.]` };
  } finally {
    closeSync(fd);
  }
}

/** A file that cannot be read costs a warning, not the turn. */
export function agentsFileIn(
  folder: string,
  project: Project | undefined,
  warn: (message: string) => void,
): InstructionFile | undefined {
  try {
    const file = readOneOf(folder, ['agents.override.md', 'agents.md'], project);
    return file?.text ? file : undefined;
  } catch (error) {
    warn(`The AGENTS.md in ${folder} is left out: ${messageOf(error)}`);
    return undefined;
  }
}

/** The AGENTS.md files that govern `cwd`, the most general first. */
export const agentsFiles = (
  home: string,
  cwd: string,
  project: Project,
  warn: (message: string) => void,
): InstructionFile[] =>
  [...new Set([home, ...projectFolders(cwd)])].flatMap(
    (folder) => agentsFileIn(folder, folder === home ? undefined : project, warn) ?? [],
  );

async function parseSkill({ path, text }: InstructionFile, folderName: string): Promise<Omit<Skill, 'scope'>> {
  const frontMatter = /^---[ \t]*\n(.*?)\n---/s.exec(text)?.[1];
  // The package is CommonJS, of which a bundle keeps only the default export.
  const { parse } = (await import('yaml')).default;
  const { name = folderName, description } = parse(frontMatter ?? '', { logLevel: 'error' }) ?? {};
  if (typeof description !== 'string') throw new Error('its front matter has no description');
  return { name: String(name), description, path };
}

/** Each `<name>/SKILL.md` of the user and of the project. A nearer one hides a farther one of the same name. */
export async function findSkills(
  home: string,
  cwd: string,
  project: Project,
): Promise<{ skills: Skill[]; errors: { path: string; message: string }[] }> {
  const roots = [
    ...[join(homedir(), '.agents', 'skills'), join(home, 'skills')].map((root) => ({ root, scope: 'user' as const })),
    ...projectFolders(cwd).flatMap((folder) =>
      ['.codex', '.agents', '.epiphany'].map((owner) => ({
        root: join(folder, owner, 'skills'),
        scope: 'repo' as const,
      })),
    ),
  ];
  const isUsers = (folder: string): boolean => roots.some(({ root, scope }) => root === folder && scope === 'user');
  const skills = new Map<string, Skill>();
  const errors = [];
  for (const { root, scope } of roots) {
    for (const name of namesIn(root).slice(0, MAX_SKILLS)) {
      try {
        const file = readOneOf(join(root, name), ['skill.md'], isUsers(root) ? undefined : project);
        const skill = file && (await parseSkill(file, name));
        if (skill) skills.set(skill.name, { ...skill, scope });
      } catch (error) {
        errors.push({
          path: join(root, name, 'SKILL.md'),
          message: messageOf(error).replace(/\n.*/s, ''),
        });
      }
    }
  }
  return { skills: [...skills.values()], errors };
}
