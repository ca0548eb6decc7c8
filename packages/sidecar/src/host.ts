import { EpiphanyError, type SandboxPolicy } from '@epiphany/protocol';
import type { Home, Sight } from '@epiphany/rollout';
import { sandboxStatus } from '@epiphany/sandbox';
import { type ConfigFile, sandboxPolicyOf } from '@epiphany/settings';
import {
  ModelPaths,
  type StateTool,
  stateTools,
  Stores,
  type StoresOptions,
  Thread,
  workspaceThreadId,
} from '@epiphany/thread-state';
import { realPath } from '@epiphany/workspace';
import { followMap } from './follow-map.js';
import { OWN_TOOLS, worktreeOfCall } from './whereabouts.js';

/** Our tools, as a host's hooks name them. */
export const hostToolNames: readonly string[] = stateTools.map(({ name }) => OWN_TOOLS + name);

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
  readonly #sights = new Map<string, Sight>();
  readonly #threads = new Map<string, Promise<Thread>>();

  constructor(options: StoresOptions = {}) {
    this.#stores = new Stores(options);
    this.#cwd = options.cwd ?? '.';
  }

  /** Brings the thread up to date with the map, and starts to index in the background. */
  async prepare(): Promise<void> {
    const thread = await this.#thread();
    void thread.workspace.index.warm();
    await followMap(thread).finally(() => (this.#sightOf(thread).state = thread.view.state));
  }

  /** `callId` is the host's, by which its hook says that the call is for another worktree. */
  async call(tool: StateTool, args: unknown, signal: AbortSignal, callId?: string): Promise<string> {
    const moved = callId === undefined ? undefined : worktreeOfCall(this.#stores.home, callId);
    const cwd = moved?.read() ?? this.#cwd;
    moved?.forget();
    const thread = await this.#thread(cwd);
    await thread.log.catchUp();
    // The host edits without telling this process, and the watcher may not have heard of it yet.
    thread.workspace.wrote();
    // It says what is hidden, so nothing is read while it is broken.
    thread.reloadConfig();
    const sandbox = tool.effect === 'runsCommands' ? await sandboxForHost(this.#stores.config) : undefined;
    const step = await tool.prepare(thread, args, {
      sandbox,
      paths: new ModelPaths(thread.workspace.root, realPath(cwd)),
      sight: this.#sightOf(thread),
      signal: AbortSignal.any([signal, thread.commands.signal]),
    });
    return thread.masks.mask((await step.run({})).output);
  }

  /** Ends any running check, and finishes saving the index. */
  async close(): Promise<void> {
    await Promise.allSettled([...this.#threads.values()].map(async (thread) => (await thread).close()));
    await this.#stores.close();
  }

  #sightOf({ id, view }: Thread): Sight {
    const sight = this.#sights.get(id) ?? { state: view.state };
    this.#sights.set(id, sight);
    return sight;
  }

  /** If the user archives it, another takes its place. */
  async #thread(cwd = this.#cwd): Promise<Thread> {
    const id = await workspaceThreadId(this.#stores, cwd);
    const thread = this.#threads.get(id) ?? this.#stores.openLog(id).then((log) => new Thread(this.#stores, log));
    this.#threads.set(id, thread);
    thread.catch(() => this.#threads.delete(id));
    return thread;
  }
}
