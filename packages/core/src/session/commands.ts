import { EpiphanyError, type SandboxPolicy } from '@epiphany/protocol';
import { type Command, Loopback } from '@epiphany/sandbox';
import { ProcessTree, startCommandUnder } from '@epiphany/sandbox/internal';
import { findProject, Places } from '@epiphany/workspace';
import { environmentRules, hidingOf } from '../config/protection.js';
import type { Session } from './session.js';

const MAX_RUNNING = 32;

export interface Launch {
  command: string;
  cwd: string;
  policy: SandboxPolicy;
  login?: boolean;
  tty?: boolean;
  pipefail?: boolean;
  onOutput?: (text: string) => void;
}

/** The processes that a thread has started. None outlives an interrupt or the thread's unloading. */
export class Commands {
  readonly #running = new Set<Command>();
  /** All that unconfined commands have left in the background. A sandbox ends such things itself. */
  #unconfined: ProcessTree | undefined;
  readonly #loopback = new Loopback();
  #cache: { cwd: string; folder: string } | undefined;
  #stopping = new AbortController();

  constructor(private readonly session: Session) {}

  /** Rollouts and the config are not the model's to change. */
  get protectedPaths(): string[] {
    return [this.session.workspace.home.root];
  }

  /** Aborts when the commands are next killed, so that a stopped check is not taken for a failed one. */
  get signal(): AbortSignal {
    return this.#stopping.signal;
  }

  async start(launch: Launch): Promise<Command> {
    if (this.#running.size >= MAX_RUNNING) {
      throw new EpiphanyError(
        'limitExceeded',
        `${MAX_RUNNING} commands are still running. End one before starting another.`,
      );
    }
    const { config, settings } = this.session;
    const isUnconfined = launch.policy.type === 'dangerFullAccess';
    if (isUnconfined) this.#unconfined ??= new ProcessTree();
    const command = await startCommandUnder(isUnconfined ? this.#unconfined : undefined, {
      ...launch,
      workspace: settings.cwd,
      ...environmentRules(config),
      ...hidingOf(config, settings.cwd),
      masks: this.session.masks,
      protectedPaths: this.protectedPaths,
      loopback: this.#loopback,
      cacheFolder: launch.policy.type === 'workspaceWrite' ? this.#cacheFolder(settings.cwd) : undefined,
    });
    this.#running.add(command);
    void command.exited.then(() => this.#running.delete(command));
    return command;
  }

  /** Whether the command ended within the time, and before the signal. */
  wait(command: Command, timeoutMs: number, signal: AbortSignal | undefined): Promise<boolean> {
    return new Promise((resolve) => {
      const settle = (): void => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', settle);
        resolve(command.exitCode !== undefined);
      };
      const timer = setTimeout(settle, signal?.aborted ? 0 : timeoutMs);
      signal?.addEventListener('abort', settle);
      void command.exited.then(settle);
    });
  }

  async killAll(): Promise<void> {
    this.#stopping.abort(new EpiphanyError('interrupted', 'The command was interrupted.'));
    this.#stopping = new AbortController();
    await Promise.all([...this.#running].map((command) => command.kill()));
    await this.#unconfined?.kill();
    this.#loopback.close();
  }

  #cacheFolder(cwd: string): string {
    if (this.#cache?.cwd !== cwd) {
      const { home } = this.session.workspace;
      const project = new Places(home.path('places')).projectId(findProject(cwd));
      this.#cache = { cwd, folder: home.path('cache', 'sandbox', project) };
    }
    return this.#cache.folder;
  }
}
