import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { attempt, WorkspaceError } from '../errors.js';
import { Pace } from '../pace.js';
import { foldersAbove, relativeInside } from '../paths.js';
import { tryLstat } from '../stamp.js';
import {
  excludeFilesOf,
  listWithGit,
  type Repository,
  readSetting,
  repositoryAt,
  selfAndParents,
  settingsOf,
} from './git.js';
import { addRules, enterFolder, FOLDS_CASE, type IgnoreRules, isIgnored } from './ignore-rules.js';

const MAX_FILES = 200_000;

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

/** How the names in a folder are judged. */
interface Scope {
  /** Git's answer decides on files. The rules then judge only what git is silent on: FIFOs, and folders with no files. */
  git?: { listed: Set<string>; folders: Set<string> } | undefined;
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
  const real = realRootOf(root);
  if (isTooBroad(real)) {
    throw new WorkspaceError(
      'tooBroad',
      `${root} is a home folder or a whole disk. Start in a project's folder instead.`,
    );
  }
  return new Scanner(real, { ...options, maxFiles: options.maxFiles ?? MAX_FILES }).run();
}

class Scanner {
  readonly #scan: Scan;
  readonly #options: ScanOptions & { maxFiles: number };
  readonly #pace = new Pace();

  constructor(root: string, options: ScanOptions & { maxFiles: number }) {
    this.#scan = {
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
    };
    this.#options = options;
  }

  async run(): Promise<Scan> {
    await this.#walk('', await this.#rootScope());
    return this.#scan;
  }

  async #rootScope(): Promise<Scope> {
    const { root } = this.#scan;
    const repository = selfAndParents(root).map(repositoryAt).find(Boolean);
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

    const git = { listed: new Set<string>(), folders: new Set<string>() };
    for (const path of paths) {
      // Git names a nested clone with a closing slash, and a submodule without.
      const key = keyOf(prefix + (path.endsWith('/') ? path.slice(0, -1) : path));
      git.listed.add(key);
      for (const folder of foldersAbove(key)) {
        if (git.folders.has(folder)) break;
        git.folders.add(folder);
      }
    }
    return { git, rules };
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

    for (const entry of entries) {
      if (entry.name === '.git') continue;
      const path = prefix + entry.name;
      if (entry.isDirectory()) {
        const inner = await this.#scopeInside(path, scope);
        if (inner) await this.#walk(`${path}/`, inner);
        else scan.ignored.push(`${path}/`);
      } else {
        this.#listFor(entry, path, scope).push(path);
        if (!scope.git && this.#pace.due) await this.#pace.rest();
      }
      if (Math.max(scan.files.length + scan.links.length, scan.folders.length) > this.#options.maxFiles)
        throw this.#tooMany();
    }
  }

  #listFor(entry: Dirent, path: string, { git, rules }: Scope): string[] {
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
