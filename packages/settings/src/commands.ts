import { dirname, join, relative } from 'node:path';
import { clip, EpiphanyError, messageOf, slashCommandIn } from '@epiphany/protocol';
import { firstLineOf, type FrontMatter, readFrontMatter } from './files/front-matter.js';
import { checkQuotable, claudeHome, codexHome, filesUnder, type Project, readWhole } from './files/read.js';
import { sharedFolders } from './project-folders.js';
import { findSkills, idleFieldsOf } from './skills.js';

const MAX_KB = 256;
const MAX_TEXT_LENGTH = 1024 * 1024;
/** The last is no placeholder but an awk program, which is passed over for the sake of its fields. */
const PLACEHOLDER = /\$ARGUMENTS\[(\d+)\]|\$ARGUMENTS\b|\$(\d)(?!\d|[.,]\d)|\bg?awk [^'\n]{0,40}'[^'\n]{1,400}'/g;
const CODE = /```[^]*?```|`[^`\n]*`/g;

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

const read = async (path: string, project: Project): Promise<FrontMatter> =>
  readFrontMatter(project.masks.mask(readWhole(path, MAX_KB)));

/** The user's and the project's commands, and their skills. A nearer one hides a farther one of the same name. */
export async function findCommands(
  home: string,
  cwd: string,
  project: Project,
): Promise<{ commands: FileCommand[]; problems: string[]; unsupported: { file: string; names: string[] }[] }> {
  const own = [join(codexHome(), 'prompts'), join(claudeHome(), 'commands'), join(home, 'commands')];
  const shared = sharedFolders(cwd, 'commands');
  const commands = new Map<string, FileCommand>();
  const problems: string[] = [];
  const idle = new Map<string, string[]>();
  const noteIdle = (root: string, fields: string[]): unknown =>
    idle.set(root, [...new Set([...(idle.get(root) ?? []), ...fields])]);
  const add = (command: FileCommand): unknown => commands.set(command.name, command);

  const { skills } = await findSkills(home, cwd, project);
  for (const { path, idleFields } of skills) noteIdle(dirname(dirname(path)), idleFields);
  for (const { name, description, argumentHint = null, path, scope } of skills)
    add({
      name: nameOf(name),
      description,
      argumentHint,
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
          description: clip(words(fields.description) ?? firstLineOf(body) ?? '', 200),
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

/**
 * A template with what was typed after the command. Where it has no place for that, it is added. A number for which no
 * word was typed stays, since it may be a price or a script's own. With `numbered` off, all of them do.
 */
function fillIn(template: string, typed: string, { numbered = true } = {}): string {
  const parts = [...typed.matchAll(/"([^"]*)"(?!\S)|'([^']*)'(?!\S)|\S+/g)].map(
    (part) => part[1] ?? part[2] ?? part[0],
  );
  const places: string[] = template.match(PLACEHOLDER) ?? [];
  if (places.length * typed.length > MAX_TEXT_LENGTH)
    throw new EpiphanyError(
      'limitExceeded',
      'With these arguments the command is too long. Put them in a file and name that.',
    );
  // Claude Code now counts from $0. Its older commands, and Codex's, count from $1.
  const first = places.includes('$0') ? 0 : 1;
  const unplaced = new Set(parts.keys());
  const filled = template.replace(PLACEHOLDER, (place, index?: string, position?: string) => {
    if (place === '$ARGUMENTS') {
      unplaced.clear();
      return typed;
    }
    if (index === undefined && (position === undefined || !numbered)) return place;
    const at = Number(index ?? Number(position) - first);
    unplaced.delete(at);
    return parts[at] ?? (index === undefined ? place : '');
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
  const { word, argument: typed } = slashCommandIn(line.trim());
  // Codex puts that before the name of a prompt.
  const wanted = nameOf(word).replace(/^prompts:/, '');
  const inFolders = commands.filter(({ name }) => name.endsWith(`:${wanted}`));
  const command =
    commands.find(({ name, scope }) => [name, `${scope}:${name}`].includes(wanted)) ??
    (inFolders.length === 1 ? inFolders[0] : undefined);
  if (!command) return undefined;
  const { body } = await read(command.path, project);
  const folder = dirname(command.path);
  const template = body
    .replaceAll('${CLAUDE_SKILL_DIR}', () => folder)
    .replaceAll('${CLAUDE_PROJECT_DIR}', () => project.top);
  // A skill's scripts have `$1` of their own, so its numbers count only if its prose has one.
  const prose = body.replace(CODE, '').match(PLACEHOLDER) ?? [];
  const text = fillIn(template, typed, { numbered: !command.isSkill || prose.some((place) => /^\$\d/.test(place)) });
  // Claude Code runs these before it sends the text. Left to the model, they pass the sandbox and the approvals.
  const advice = /(^|\s)!`[^`\n]+`/.test(body)
    ? '\n\nFirst run each command that is marked !`like this`, for its output.'
    : '';
  return (command.isSkill ? `Follow the skill ${command.name}, whose files are in ${folder}:\n\n` : '') + text + advice;
}
