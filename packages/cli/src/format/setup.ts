import { homedir } from 'node:os';
import type { Result } from '@epiphany/app-server-protocol';
import { relativeInside } from '@epiphany/workspace';
import { bold, dim, yellow } from '../terminal/style.js';
import { count, dotted, indent, lines, oneLine } from './layout.js';

type Setup = Result<'workspace/epiphany/setup'>;
type Wishes = Result<'workspace/epiphany/trust/read'>['wishes'];

const MAX_NAMED_FILES = 3;

function shortPath(path: string, cwd = process.cwd()): string {
  const inHome = relativeInside(homedir(), path);
  return oneLine(relativeInside(cwd, path) ?? (inHome ? `~/${inHome}` : path));
}

/** One line, or nothing where nothing is set up. */
export function formatLoaded(
  { instructions, skills, commands, hooks, servers, unsupported }: Setup,
  wishes: Wishes,
  cwd: string,
): string {
  const counted = (list: unknown[], noun: string) => list.length > 0 && count(list.length, noun);
  const files =
    instructions.length > MAX_NAMED_FILES
      ? [counted(instructions, 'instruction file')]
      : instructions.map((path) => shortPath(path, cwd));
  const loaded = [
    ...files,
    counted(skills, 'skill'),
    counted(commands, 'command'),
    counted(hooks, 'hook'),
    counted(servers, 'MCP server'),
  ].filter(Boolean);
  const waiting = wishes.filter(({ answer }) => answer !== 'trusted').length;
  const idle = unsupported.flatMap(({ names }) => names).length;
  return dotted(
    loaded.length > 0 && `Loaded ${loaded.join(', ')}`,
    waiting > 0 && `${waiting} not trusted`,
    idle > 0 && `${idle} unsupported`,
  );
}

export const formatUnsupported = (unsupported: Setup['unsupported'], lead = 'Unsupported in'): string =>
  lines(
    unsupported.map(({ file, names }) => `${dim(`${lead} ${shortPath(file)}:`)} ${oneLine(names.join(', '), 2000)}`),
  );

/** Each in full, under its file. Blank lines are dropped, so that they can push nothing off the screen. */
export const formatWishes = (wishes: Wishes, cwd: string): string =>
  lines(
    wishes.flatMap(({ kind, name, detail, file }, index) => [
      file !== wishes[index - 1]?.file && bold(shortPath(file, cwd)),
      `  ${yellow(kind)} ${oneLine(name)}`,
      indent(detail.replace(/[^\S\n]{20,}/g, ' ').replace(/\n\s*\n/g, '\n'), '    '),
    ]),
  );
