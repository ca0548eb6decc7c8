import { EpiphanyError, type SandboxPolicy } from '@epiphany/protocol';
import type { Home, Sight } from '@epiphany/rollout';
import { sandboxStatus } from '@epiphany/sandbox';
import { type ConfigFile, sandboxPolicyOf } from '@epiphany/settings';
import {
  ModelPaths,
  type StateTool,
  Stores,
  type StoresOptions,
  Thread,
  workspaceThreadId,
} from '@epiphany/thread-state';
import { realPath } from '@epiphany/workspace';
import { followMap } from './follow-map.js';

/** A host runs its MCP servers outside its own sandbox, so ours is the only one, even if the config lifts it for our agent. */
export async function sandboxForHost(file: ConfigFile): Promise<SandboxPolicy> {
  const config = file.load();
  const status = await sandboxStatus();
  if (status.available) {
    return sandboxPolicyOf(config, config.sandbox_mode === 'read-only' ? 'read-only' : 'workspace-write');
  }
  if (config.allow_unsandboxed_checks) return { type: 'dangerFullAccess' };
  throw new EpiphanyError(
    'notApproved',
    `The check did not run: there is no sandbox here (${status.reason}). The user can allow unconfined checks with allow_unsandboxed_checks = true in ${file.path}.`,
  );
}

/** Makes the workspace thread if there is none. */
export async function rolloutOfWorkspaceThread(home: Home, root: string): Promise<string> {
  const stores = new Stores({ home: home.root, cwd: root });
  return stores.store.get(await workspaceThreadId(stores, root).finally(() => stores.close())).path;
}

/** Epiphany's tools for one agent, on the workspace thread of the worktree that `cwd` is in. */
export class HostTools {
  readonly #stores: Stores;
  readonly #cwd: string;
  readonly #sight: Sight = { state: undefined };
  readonly #threads = new Map<string, Promise<Thread>>();

  constructor(options: StoresOptions = {}) {
    this.#stores = new Stores(options);
    this.#cwd = options.cwd ?? '.';
  }

  /** Brings the thread up to date with the map, and starts to index in the background. */
  async prepare(): Promise<void> {
    const thread = await this.#thread();
    void thread.workspace.index.warm();
    await followMap(thread).finally(() => (this.#sight.state = thread.view.state));
  }

  async call(tool: StateTool, args: unknown, signal: AbortSignal): Promise<string> {
    const thread = await this.#thread();
    await thread.log.catchUp();
    // The host edits without telling this process, and the watcher may not have heard of it yet.
    thread.workspace.wrote();
    // It says what is hidden, so nothing is read while it is broken.
    thread.reloadConfig();
    const sandbox = tool.effect === 'runsCommands' ? await sandboxForHost(this.#stores.config) : undefined;
    const step = await tool.prepare(thread, args, {
      sandbox,
      paths: new ModelPaths(thread.workspace.root, realPath(this.#cwd)),
      sight: this.#sight,
      signal: AbortSignal.any([signal, thread.commands.signal]),
    });
    return thread.masks.mask((await step.run({})).output);
  }

  /** Ends any running check, and finishes saving the index. */
  async close(): Promise<void> {
    await Promise.allSettled([...this.#threads.values()].map(async (thread) => (await thread).close()));
    await this.#stores.close();
  }

  /** If the user archives it, another takes its place. */
  async #thread(): Promise<Thread> {
    const id = await workspaceThreadId(this.#stores, this.#cwd);
    const thread = this.#threads.get(id) ?? this.#stores.openLog(id).then((log) => new Thread(this.#stores, log));
    this.#threads.set(id, thread);
    thread.catch(() => this.#threads.delete(id));
    return thread;
  }
}
