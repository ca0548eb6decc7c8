import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { MAP_PATH } from '@epiphany/code-intel';
import { isInside, type RolloutRecord } from '@epiphany/protocol';
import {
  Blobs,
  checkpointPath,
  Home,
  type ListedThread,
  RolloutFile,
  type ThreadHeader,
  ThreadList,
  ThreadLog,
  ThreadStore,
} from '@epiphany/rollout';
import { ConfigFile, defaultProviderId, projectFolders } from '@epiphany/settings';
import { copyAt, findProject, Places, realPath } from '@epiphany/workspace';
import { Project } from './project/project.js';
import { relativesOf } from './rewind/shared-turns.js';
import { embeddingsOf } from './workspace/embeddings.js';
import { Workspace } from './workspace/workspace.js';

export interface StoresOptions {
  /** By default `$EPIPHANY_HOME`, or `~/.epiphany`. */
  home?: string;
  /** Overrides of `config.toml`, each `key=value`. */
  overrides?: readonly string[];
  /** Where the user is, by default the process's folder. A project that was moved is looked for there. */
  cwd?: string;
}

/** What one home holds, and the workspaces that its threads work in. Nothing is read or written until it is asked for. */
export class Stores {
  readonly home: Home;
  readonly config: ConfigFile;
  readonly blobs: Blobs;
  readonly store: ThreadStore;
  readonly threads: ThreadList;
  readonly #places: Places;
  readonly #workspaces = new Map<string, Workspace>();
  readonly #projects = new Map<string, Project>();
  /** Until it has been visited. */
  #cwd: string | undefined;

  constructor({ home, overrides, cwd = '.' }: StoresOptions = {}) {
    this.home = new Home(home);
    this.config = new ConfigFile(this.home.path('config.toml'), overrides);
    this.blobs = new Blobs(this.home);
    this.store = new ThreadStore(this.home);
    this.threads = new ThreadList(this.home, this.store);
    this.#places = new Places(this.home.path('places'));
    this.#cwd = resolve(cwd);
  }

  /** The provider of threads that chose none. Threads can be listed and read even while the config is broken. */
  get defaultProvider(): string {
    return defaultProviderId(this.config.loadOrLast());
  }

  /** The workspace that a folder is in: its project's worktree or, in one that has several maps, the folder of the nearest. */
  workspace(cwd: string): Workspace {
    const folders = projectFolders(realPath(resolve(cwd)));
    return this.workspaceAt(folders.findLast((folder) => existsSync(join(folder, MAP_PATH))) ?? folders[0] ?? cwd);
  }

  workspaceOf(thread: ThreadHeader): Workspace {
    const cwd = this.folderOf(thread);
    return thread.meta.project ? this.workspace(cwd) : this.workspaceAt(cwd);
  }

  /** Two names of one folder give one workspace. A folder that is gone still has one, in which all refs are missing. */
  workspaceAt(cwd: string): Workspace {
    let workspace = this.#workspaces.get(cwd);
    if (workspace) return workspace;
    const root = realPath(resolve(cwd));
    workspace =
      this.#workspaces.get(root) ??
      new Workspace(
        this.home,
        root,
        () => this.config.loadShared(root),
        () => embeddingsOf(this.config),
      );
    this.#workspaces.set(root, workspace).set(cwd, workspace);
    return workspace;
  }

  /** Lets go of the workspaces in a folder that is about to be removed. */
  async closeWorkspacesIn(folder: string): Promise<void> {
    const closing = [...this.#workspaces].filter(([, { root }]) => isInside(folder, root));
    for (const [name, { top }] of closing) {
      this.#workspaces.delete(name);
      this.#projects.delete(top);
    }
    for (const top of this.#projects.keys()) if (isInside(folder, top)) this.#projects.delete(top);
    await Promise.all([...new Set(closing.map(([, workspace]) => workspace))].map((workspace) => workspace.close()));
  }

  /** What is remembered of the project that a workspace is in. */
  projectOf({ top }: Workspace): Project {
    const workspace = this.workspaceAt(top);
    const project =
      this.#projects.get(top) ??
      new Project(
        this.home,
        workspace,
        () => this.#threadsOf(workspace),
        (thread) => this.folderOf(thread),
      );
    this.#projects.set(top, project);
    return project;
  }

  #threadsOf({ root, projectId }: Workspace): ListedThread[] {
    const mains = new Map<string, string>();
    const mainOf = (folder: string): string =>
      mains.get(folder) ?? mains.set(folder, findProject(folder).main).get(folder)!;
    return [...this.threads.list(false), ...this.threads.list(true)].filter((thread) => {
      const { project, cwd, forked_from_id } = thread.meta;
      // One that was forked or resumed into another folder belongs to that folder's project.
      const stayed = project && !forked_from_id && (thread.settings.cwd ?? cwd) === cwd;
      if (stayed) return project === projectId;
      const folder = this.folderOf(thread);
      return existsSync(folder) ? mainOf(folder) === mainOf(root) : project === projectId;
    });
  }

  /** Notes where a folder's project is. That is how a move of it is noticed. */
  visit(cwd: string): void {
    if (!copyAt(this.home.root, cwd)) this.#places.idOf(findProject(cwd).root);
  }

  /** A thread's folder, wherever its project has been moved to. */
  folderOf({ settings, meta, createdAt }: ThreadHeader): string {
    if (this.#cwd) this.visit(this.#cwd);
    this.#cwd = undefined;
    const cwd = settings.cwd ?? meta.cwd;
    // A folder that the thread went to later may well be younger than it.
    return this.#places.follow(cwd, cwd === meta.cwd ? Date.parse(createdAt) : Date.now());
  }

  /** The records of the threads that are tied to this one by forks, and work in the same worktree. */
  relativesOf(thread: ThreadHeader): RolloutRecord[][] {
    const topOf = (header: ThreadHeader): string => findProject(this.folderOf(header)).root;
    return relativesOf(thread, [...this.threads.list(false), ...this.threads.list(true)])
      .filter((other) => topOf(other) === topOf(thread))
      .map(({ path }) => this.store.read(path));
  }

  openLog(threadId: string): Promise<ThreadLog> {
    const { path } = this.store.get(threadId);
    return ThreadLog.open(new RolloutFile(path, { checkpointPath: checkpointPath(this.home, threadId) }));
  }

  async close(): Promise<void> {
    this.threads.close();
    await Promise.all([...new Set(this.#workspaces.values())].map((workspace) => workspace.close()));
  }
}
