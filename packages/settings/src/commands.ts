import { dirname, join, relative } from 'node:path';
import { clip, EpiphanyError, messageOf } from '@epiphany/protocol';
import { type FrontMatter, readFrontMatter } from './files/front-matter.js';
import { checkQuotable, claudeHome, codexHome, filesUnder, type Project, readStart } from './files/read.js';
import { projectFolders } from './project-folders.js';
import { findSkills, idleFieldsOf } from './skills.js';

const MAX_BYTES = 256 * 1024;
const MAX_TEXT_LENGTH = 1024 * 1024;
const PLACEHOLDER = /\$ARGUMENTS\[(\d+)\]|\$ARGUMENTS\b|\$([1-9])(?!\d|[.,]\d)/g;

/** A prompt in a file, which `/name` sends. */
export interface FileCommand {
  /** Without the slash. A subfolder's is `folder:name`. */
  name: string;
  description: string;
  argumentHint: string | null;
  path: string;
  scope: 'user' | 'project';
  isSkill: boolean;
}

const nameOf = (words: string): string => words.normalize().toLowerCase().replaceAll('/', ':').replace(/\s+/g, '-');
const words = (value: unknown): string | undefined => (typeof value === 'string' && value.trim()) || undefined;

async function read(path: string, project: Project): Promise<FrontMatter> {
  const { text, isCut } = readStart(path, MAX_BYTES);
  if (isCut) throw new Error('it is over 256 KB');
  return readFrontMatter(project.masks.mask(text));
}

/** The user's and the project's commands, and their skills. A nearer one hides a farther one of the same name. */
export async function findCommands(
  home: string,
  cwd: string,
  project: Project,
): Promise<{ commands: FileCommand[]; problems: string[]; unsupported: { file: string; names: string[] }[] }> {
  const own = [join(codexHome(), 'prompts'), join(claudeHome(), 'commands'), join(home, 'commands')];
  const shared = projectFolders(cwd).flatMap((folder) =>
    ['.claude', '.epiphany'].map((owner) => join(folder, owner, 'commands')),
  );
  const commands = new Map<string, FileCommand>();
  const problems: string[] = [];
  const idle = new Map<string, string[]>();
  const noteIdle = (root: string, fields: string[]): unknown =>
    idle.set(root, [...new Set([...(idle.get(root) ?? []), ...fields])]);
  const add = (command: FileCommand): unknown => commands.set(command.name, command);

  const { skills } = await findSkills(home, cwd, project);
  for (const { path, idleFields } of skills) noteIdle(dirname(dirname(path)), idleFields);
  for (const { name, description, path, scope } of skills)
    add({
      name: nameOf(name),
      description,
      argumentHint: null,
      path,
      scope: scope === 'user' ? scope : 'project',
      isSkill: true,
    });
  for (const root of new Set([...own, ...shared])) {
    const scope = own.includes(root) ? 'user' : 'project';
    for (const path of filesUnder(root, /\.md$/i)) {
      try {
        if (scope === 'project') checkQuotable(project, path);
        const { fields, body } = await read(path, project);
        if (!body) throw new Error('it has no text');
        noteIdle(root, idleFieldsOf(fields));
        add({
          name: nameOf(relative(root, path).slice(0, -'.md'.length)),
          description: clip(words(fields.description) ?? /[^#\s].*/.exec(body)?.[0] ?? '', 200),
          argumentHint: words(fields['argument-hint']) ?? null,
          path,
          scope,
          isSkill: false,
        });
      } catch (error) {
        problems.push(`The command ${path} is left out: ${messageOf(error)}`);
      }
    }
  }
  const unsupported = [...idle].flatMap(([file, names]) => (names.length > 0 ? { file, names } : []));
  return { commands: [...commands.values()], problems, unsupported };
}

/** A template with what was typed after the command. Where it has no place for that, it is added. */
export function fillIn(template: string, typed: string): string {
  const parts = [...typed.matchAll(/"([^"]*)"(?!\S)|'([^']*)'(?!\S)|\S+/g)].map(
    (part) => part[1] ?? part[2] ?? part[0],
  );
  const places = template.match(PLACEHOLDER)?.length ?? 0;
  if (places * typed.length > MAX_TEXT_LENGTH)
    throw new EpiphanyError(
      'limitExceeded',
      'With these arguments the command is too long. Put them in a file and name that.',
    );
  const unplaced = new Set(parts.keys());
  const filled = template.replace(PLACEHOLDER, (_, index?: string, position?: string) => {
    if (index === undefined && position === undefined) {
      unplaced.clear();
      return typed;
    }
    const at = Number(index ?? Number(position) - 1);
    unplaced.delete(at);
    return parts[at] ?? '';
  });
  return unplaced.size > 0 ? `${filled}\n\nArguments: ${typed}` : filled;
}

/**
 * The message that `/name arguments` stands for, if there is such a command. `/project:name` and `/user:name` reach one
 * whose name a client has taken, and one in a subfolder answers to its last name if no other does.
 */
export async function expandCommand(
  commands: readonly FileCommand[],
  line: string,
  project: Project,
): Promise<string | undefined> {
  const [, word = '', typed = ''] = /^\/(\S+)\s*(.*)$/s.exec(line.trim()) ?? [];
  const wanted = nameOf(word);
  const inFolders = commands.filter(({ name }) => name.endsWith(`:${wanted}`));
  const command =
    commands.find(({ name, scope }) => [name, `${scope}:${name}`].includes(wanted)) ??
    (inFolders.length === 1 ? inFolders[0] : undefined);
  if (!command) return undefined;
  if (command.isSkill) {
    const { body } = await read(command.path, project);
    // A skill's scripts have `$1` of their own.
    const text = body.includes('$ARGUMENTS') ? body.replaceAll('$ARGUMENTS', () => typed) : `${body}\n\n${typed}`;
    return `Follow the skill ${command.name}, whose files are in ${dirname(command.path)}:\n\n${text.trim()}`;
  }
  const { body } = await read(command.path, project);
  // Claude Code runs these before it sends the text. Left to the model, they pass the sandbox and the approvals.
  const advice = /(^|\s)!`[^`\n]+`/.test(body)
    ? '\n\nFirst run each command that is marked !`like this`, for its output.'
    : '';
  return fillIn(body, typed) + advice;
}
