import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { attempt, WorkspaceError } from '../errors.js';
import { Pace } from '../pace.js';
import { foldersAbove, parentOf, relativeInside } from '../paths.js';
import { tryLstat } from '../stamp.js';
import {
  excludeFilesOf,
  listWithGit,
  readSetting,
  type Repository,
  repositoryAround,
  repositoryAt,
  settingsOf,
} from './git.js';
import { addRules, enterFolder, FOLDS_CASE, type IgnoreRules, isIgnored, mayIgnore } from './ignore-rules.js';

const MAX_FILES = 200_000;
/** For `scanNames`. Git matches each of its paths against each name, so beyond this a whole scan is quicker. */
export const MAX_NEW_NAMES = 200;

export interface ListOptions {
  /** More files, or more folders, than this are refused. 200,000 by default. */
  maxFiles?: number | undefined;
  signal?: AbortSignal | undefined;
}

export interface ScanOptions extends ListOptions {
  /** Real paths of folders to treat as ignored. */
  exclude?: string[];
}

/** Every name in every folder that was entered, by kind. Paths are relative to `root`, in no order. */
export interface Scan {
  /** The real path. */
  root: string;
  files: string[];
  links: string[];
  /** FIFOs, sockets and devices. */
  specials: string[];
  folders: string[];
  unreadableFolders: string[];
  /** Folders end in `/`, and were not entered. */
  ignored: string[];
  /** Absolute paths of the ignore files and git settings that were consulted, whether or not they exist. */
  settings: string[];
  repositories: Repository[];
  /** The repositories that git was missing for, or refused. */
  withoutGit: string[];
}

/** What git lists in a repository whose top, or else the scan's root, is at `prefix`. */
interface GitAnswer {
  repository: Repository;
  prefix: string;
  listed: Set<string>;
  folders: Set<string>;
}

/** How the names in a folder are judged. */
interface Scope {
  /** Git's answer decides on files. The rules then judge only what git is silent on: FIFOs, and folders with no files. */
  git?: GitAnswer | undefined;
  /** `all` inside an ignored folder, which is entered only for its tracked files. */
  rules: IgnoreRules | undefined | 'all';
}

// Where the file system folds names, git's index may spell one differently from the disk.
const keyOf = (path: string): string => (FOLDS_CASE ? path.normalize().toLowerCase() : path);

export function realRootOf(root: string): string {
  const real = attempt(() => realpathSync.native(root));
  if (real === undefined || !statSync(real).isDirectory()) {
    throw new WorkspaceError('notAFolder', `${root} is not a folder. Check the path.`);
  }
  return real;
}

export function isTooBroad(realRoot: string): boolean {
  return dirname(realRoot) === realRoot || realRoot === attempt(() => realpathSync.native(homedir()));
}

export async function scanWorkspace(root: string, options: ScanOptions = {}): Promise<Scan> {
  return new Scanner(root, options).scanAll();
}

const emptyScan = (root: string): Scan => ({
  root,
  files: [],
  links: [],
  specials: [],
  folders: [],
  unreadableFolders: [],
  ignored: [],
  settings: [],
  repositories: [],
  withoutGit: [],
});

function answerOf(repository: Repository, prefix: string, paths: readonly string[]): GitAnswer {
  const git = { repository, prefix, listed: new Set<string>(), folders: new Set<string>() };
  for (const path of paths) {
    // Git names a nested clone with a closing slash, and a submodule without.
    const key = keyOf(prefix + (path.endsWith('/') ? path.slice(0, -1) : path));
    git.listed.add(key);
    for (const folder of foldersAbove(key)) {
      if (git.folders.has(folder)) break;
      git.folders.add(folder);
    }
  }
  return git;
}

export class Scanner {
  /** The real path. */
  readonly root: string;
  readonly maxFiles: number;
  #scan: Scan;
  readonly #options: ScanOptions & { maxFiles: number };
  readonly #pace = new Pace();
  /** By each folder that was entered. */
  readonly #scopes = new Map<string, Scope>();

  constructor(root: string, options: ScanOptions) {
    this.root = realRootOf(root);
    if (isTooBroad(this.root)) {
      throw new WorkspaceError(
        'tooBroad',
        `${root} is a home folder or a whole disk. Start in a project's folder instead.`,
      );
    }
    this.maxFiles = options.maxFiles ?? MAX_FILES;
    this.#scan = emptyScan(this.root);
    this.#options = { ...options, maxFiles: this.maxFiles };
  }

  async scanAll(): Promise<Scan> {
    await this.#walk('', await this.#rootScope());
    return this.#scan;
  }

  /**
   * Scans only these names, each in a folder that was entered before, while no setting has changed. Undefined if they
   * bring settings of their own, or git does not answer.
   */
  async scanNames(paths: readonly string[]): Promise<Scan | undefined> {
    const scan = (this.#scan = emptyScan(this.root));
    const answers = new Map<Repository, GitAnswer>();
    for (const path of paths) {
      const scope = this.#scopes.get(parentOf(path));
      if (!scope) return undefined;
      if (this.#isSurelyListed(path, scope) && tryLstat(`${this.root}/${path}`)?.isFile()) {
        scan.files.push(path);
        continue;
      }
      const git = scope.git && (answers.get(scope.git.repository) ?? (await this.#askAgain(scope.git, paths)));
      if (scope.git && !git) return undefined;
      if (git) answers.set(git.repository, git);
      const stats = tryLstat(`${this.root}/${path}`);
      if (stats?.isDirectory()) await this.#enter(path, { ...scope, git });
      else if (stats) this.#listFor(stats, path, { ...scope, git }).push(path);
    }
    return scan.settings.length === 0 ? scan : undefined;
  }

  /** Whether git need not be asked about a new file. In a folder with listed files, only an ignore file could hide it. */
  #isSurelyListed(path: string, { git, rules }: Scope): boolean {
    if (!git || rules === 'all' || git.listed.size === 0 || git.folders.has(keyOf(path))) return false;
    const folder = parentOf(path);
    const holdsListed = (folder ? `${folder}/` : '') === git.prefix || git.folders.has(keyOf(folder));
    return holdsListed && !mayIgnore(rules, `${this.root}/${path}`);
  }

  async #askAgain({ repository, prefix }: GitAnswer, paths: readonly string[]): Promise<GitAnswer | undefined> {
    const own = paths.filter((path) => this.#scopes.get(parentOf(path))?.git?.repository === repository);
    const inner = own.map((path) => path.slice(prefix.length));
    const listed = await listWithGit(repository, join(this.root, prefix), this.#options, inner);
    return Array.isArray(listed) ? answerOf(repository, prefix, listed) : undefined;
  }

  async #rootScope(): Promise<Scope> {
    const { root } = this.#scan;
    const repository = repositoryAround(root);
    if (!repository) return { rules: undefined };
    const scope = await this.#repositoryScope(repository, '');
    let folder = repository.top;
    for (const name of relativeInside(repository.top, root)?.split('/').filter(Boolean) ?? []) {
      const rules = this.#withIgnoreFile(scope.rules, folder);
      folder = join(folder, name);
      scope.rules = rules === 'all' || isIgnored(rules, `${folder}/`) ? 'all' : enterFolder(rules, folder);
    }
    // Whoever opens a wholly ignored folder means to work in it, so it stands alone.
    return scope.rules === 'all' && !scope.git?.listed.size ? { rules: undefined } : scope;
  }

  async #repositoryScope(repository: Repository, prefix: string): Promise<Scope> {
    const [paths, excludeFiles] = await Promise.all([
      listWithGit(repository, join(this.#scan.root, prefix), this.#options),
      excludeFilesOf(repository, this.#options),
    ]);
    if (paths === 'tooMany') throw this.#tooMany();
    this.#scan.repositories.push(repository);
    this.#scan.settings.push(...settingsOf(repository), ...excludeFiles);
    let rules: IgnoreRules | undefined;
    for (const file of excludeFiles) rules = addRules(rules, repository.top, readSetting(file));
    if (!paths) {
      this.#scan.withoutGit.push(repository.top);
      return { rules };
    }
    return { git: answerOf(repository, prefix, paths), rules };
  }

  #withIgnoreFile(rules: Scope['rules'], folder: string): Scope['rules'] {
    if (rules === 'all') return rules;
    const file = join(folder, '.gitignore');
    this.#scan.settings.push(file);
    // Like git, follow no link here.
    return tryLstat(file)?.isFile() ? addRules(rules, folder, readSetting(file)) : rules;
  }

  /** `prefix` is '' or ends in `/`. */
  async #walk(prefix: string, outer: Scope): Promise<void> {
    if (this.#pace.due) await this.#pace.rest();
    this.#options.signal?.throwIfAborted();
    const scan = this.#scan;
    const folder = join(scan.root, prefix.slice(0, -1));
    const entries = attempt(() => readdirSync(folder, { withFileTypes: true }));
    if (!entries) {
      if (!prefix) throw new WorkspaceError('notAFolder', `${folder} cannot be read. Check its permissions.`);
      scan.unreadableFolders.push(prefix.slice(0, -1));
      return;
    }
    if (prefix) scan.folders.push(prefix.slice(0, -1));
    const hasRules = entries.some((entry) => entry.name === '.gitignore');
    const scope = hasRules ? { ...outer, rules: this.#withIgnoreFile(outer.rules, folder) } : outer;
    this.#scopes.set(prefix.slice(0, -1), scope);

    for (const entry of entries) {
      if (entry.name === '.git') continue;
      const path = prefix + entry.name;
      if (entry.isDirectory()) {
        await this.#enter(path, scope);
      } else {
        this.#listFor(entry, path, scope).push(path);
        if (!scope.git && this.#pace.due) await this.#pace.rest();
      }
      if (Math.max(scan.files.length + scan.links.length, scan.folders.length) > this.#options.maxFiles)
        throw this.#tooMany();
    }
  }

  async #enter(path: string, scope: Scope): Promise<void> {
    const inner = await this.#scopeInside(path, scope);
    if (inner) await this.#walk(`${path}/`, inner);
    else this.#scan.ignored.push(`${path}/`);
  }

  #listFor(entry: Dirent | Stats, path: string, { git, rules }: Scope): string[] {
    const scan = this.#scan;
    const kind = entry.isFile() ? scan.files : entry.isSymbolicLink() ? scan.links : scan.specials;
    if (git?.listed.has(keyOf(path))) return kind;
    if (git && kind !== scan.specials) return scan.ignored;
    return rules === 'all' || isIgnored(rules, `${scan.root}/${path}`) ? scan.ignored : kind;
  }

  /** Undefined for a folder that is not to be entered. */
  async #scopeInside(path: string, { git, rules }: Scope): Promise<Scope | undefined> {
    const folder = `${this.#scan.root}/${path}`;
    if (this.#options.exclude?.includes(join(folder))) return undefined;
    const ignored = rules === 'all' || isIgnored(rules, `${folder}/`);
    const holdsListedFiles = git?.folders.has(keyOf(path));
    const isListed = git ? git.listed.has(keyOf(path)) : !ignored;
    const repository = isListed && !holdsListedFiles ? repositoryAt(folder) : undefined;
    // Another worktree of the same repository, such as Claude Code keeps in `.claude/`, is a place of its own.
    if (repository && this.#scan.repositories.some(({ commonDir }) => commonDir === repository.commonDir))
      return undefined;
    if (repository) return this.#repositoryScope(repository, `${path}/`);
    if (ignored) return holdsListedFiles ? { git, rules: 'all' } : undefined;
    return { git, rules: enterFolder(rules, folder) };
  }

  #tooMany(): WorkspaceError {
    const limit = this.#options.maxFiles.toLocaleString('en');
    return new WorkspaceError(
      'tooManyFiles',
      `${this.#scan.root} has more than ${limit} files. Start in a subfolder, or name what is not source in .gitignore.`,
    );
  }
}
