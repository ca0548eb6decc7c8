import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { errnoOf } from '@epiphany/protocol';
import { selfAndParents } from '../paths.js';
import { readSmall } from '../read-small.js';

export interface Repository {
  top: string;
  gitDir: string;
  /** Differs from `gitDir` in a linked worktree. */
  commonDir: string;
}

/** These name the user's own settings. Any other `GIT_*`, such as a hook's `GIT_INDEX_FILE`, would misdirect git. */
const USER_SETTINGS = new Set(['GIT_CONFIG_GLOBAL', 'GIT_CONFIG_SYSTEM', 'GIT_CONFIG_NOSYSTEM']);
const MAX_BYTES_PER_PATH = 400;

/** The text of a regular file. Opening a FIFO of the same name would hang. */
export const readSetting = (path: string): string | undefined => readSmall(path, Number.POSITIVE_INFINITY)?.toString();

export function repositoryAt(top: string): Repository | undefined {
  const pointer = /^gitdir: (.+)/.exec(readSetting(join(top, '.git')) ?? '')?.[1];
  const gitDir = resolve(top, pointer ?? '.git');
  if (!existsSync(join(gitDir, 'HEAD'))) return undefined;
  return { top, gitDir, commonDir: resolve(gitDir, readSetting(join(gitDir, 'commondir'))?.trim() ?? '.') };
}

/** The repository that an absolute path lies in. */
export const repositoryAround = (path: string): Repository | undefined =>
  selfAndParents(path).map(repositoryAt).find(Boolean);

/** Each repository that one of these paths lies in, once. */
export function repositoriesAround(paths: Iterable<string>): Repository[] {
  const found = [...paths].flatMap((path) => repositoryAround(path) ?? []);
  return [...new Map(found.map((one) => [one.top, one])).values()];
}

const userConfigFolder = (): string => join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git');

/** The files, ignore files apart, whose change can change what git lists. */
export const settingsOf = ({ gitDir, commonDir }: Repository): string[] => [
  join(gitDir, 'index'),
  join(gitDir, 'config.worktree'),
  join(commonDir, 'config'),
  join(userConfigFolder(), 'config'),
  process.env.GIT_CONFIG_GLOBAL ?? join(homedir(), '.gitconfig'),
];

interface Limits {
  maxFiles: number;
  signal?: AbortSignal | undefined;
}

/** Runs a command that only reads, and no program that the repository's config names. */
export function askGit(
  repository: Repository,
  folder: string,
  args: string[],
  { maxFiles, signal }: Limits,
): Promise<string> {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_') || USER_SETTINGS.has(name));
  // A partial clone fetches missing objects on demand, by commands from its config: allow no protocol.
  const env = {
    ...Object.fromEntries(inherited),
    GIT_ALLOW_PROTOCOL: '',
    GIT_NO_LAZY_FETCH: '1',
    GIT_OPTIONAL_LOCKS: '0',
  };
  const inert = ['-c', 'core.fsmonitor=', '-c', 'core.hooksPath=/dev/null', `--work-tree=${repository.top}`];
  const maxBuffer = Math.max(maxFiles * MAX_BYTES_PER_PATH, 1 << 20);
  return new Promise((answer, fail) => {
    // The timeout is for an ignore file that is a FIFO, on which git waits for ever.
    const options = { env, maxBuffer, signal, timeout: 60_000, windowsHide: true };
    execFile('git', ['-C', folder, ...inert, ...args], options, (error, stdout) =>
      error ? fail(error) : answer(stdout),
    );
  });
}

/** What git lists under `folder`, or only at and below `paths` there. Undefined if git is missing or refuses the repository. */
export async function listWithGit(
  repository: Repository,
  folder: string,
  limits: Limits,
  paths: readonly string[] = [],
): Promise<string[] | 'tooMany' | undefined> {
  try {
    const args = ['--literal-pathspecs', 'ls-files', '-z', '-co', '--exclude-standard', '--', ...paths];
    const output = await askGit(repository, folder, args, limits);
    return output.split('\0').slice(0, -1);
  } catch (error) {
    return errnoOf(error) === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER' ? 'tooMany' : undefined;
  }
}

/** The ignore files that apply to a whole repository, weakest first. */
export async function excludeFilesOf(repository: Repository, limits: Limits): Promise<string[]> {
  const global = await askGit(repository, repository.top, ['config', '-z', '--path', 'core.excludesFile'], limits).then(
    (output) => resolve(repository.top, output.slice(0, -1)),
    () => join(userConfigFolder(), 'ignore'),
  );
  return [global, join(repository.commonDir, 'info', 'exclude')];
}
