import { EpiphanyError, type SandboxPolicy } from '@epiphany/protocol';
import type { ThreadView } from '@epiphany/rollout';
import { type Command, Loopback, type Masks, ProcessTree, sandboxStatus, startCommandUnder } from '@epiphany/sandbox';
import { type Config, environmentRules, guardFiles, hidingOf, type Settings } from '@epiphany/settings';
import { Protection } from './checks/protection.js';
import type { Workspace } from './workspace/workspace.js';

const MAX_RUNNING = 32;

export interface Launch {
  command: string;
  cwd: string;
  policy: SandboxPolicy;
  login?: boolean;
  tty?: boolean;
  pipefail?: boolean;
  lingers?: boolean;
  measured?: number[];
  onOutput?: (text: string) => void;
  /** It has just run on the same content, so what it builds ends no check's result. */
  isRepeat?: boolean;
}

interface CommandHost {
  readonly view: Pick<ThreadView, 'state'>;
  readonly config: Config;
  readonly settings: Settings;
  readonly workspace: Workspace;
  readonly masks: Masks;
}

/** The processes that a thread has started. None outlives an interrupt or the thread's unloading. */
export class Commands {
  readonly #running = new Set<Command>();
  /** All that unconfined commands have left in the background. A sandbox ends such things itself. */
  #unconfined: ProcessTree | undefined;
  readonly #loopback = new Loopback();
  #stopping = new AbortController();

  constructor(private readonly thread: CommandHost) {}

  get protection(): Protection {
    return new Protection(this.thread.view.state, this.thread.workspace.top);
  }

  /** Rollouts, the config and what rules protect are not the model's to change. */
  get protectedPaths(): string[] {
    const { copy, home } = this.thread.workspace;
    // A specialist's copy lies in the home, and is the only part of it that its policy opens.
    return [...(copy ? [] : [home.root]), ...guardFiles(this.thread.settings.cwd), ...this.protection.paths];
  }

  /** Whether any is running, in the background too. */
  get busy(): boolean {
    return this.#running.size > 0 || this.#unconfined?.isAlive === true;
  }

  /** Aborts when the commands are next killed, so that a stopped check is not taken for a failed one. */
  get signal(): AbortSignal {
    return this.#stopping.signal;
  }

  /** The policy that a command gets. `escalation` is why it would run outside the sandbox, which needs the user's leave. */
  async confinement(wish?: string): Promise<{ policy: SandboxPolicy; escalation?: string }> {
    const { sandbox } = this.thread.settings;
    if (sandbox.type === 'dangerFullAccess') return { policy: sandbox };
    const status = await sandboxStatus();
    const escalation = status.available
      ? wish
      : `There is no sandbox here (${status.reason}), so this would run unconfined.`;
    if (escalation === undefined) return { policy: sandbox };
    // It comes first, so that no length of the model's reason can push it out of sight.
    const reason = [this.protection.warning, escalation].filter(Boolean).join(' ');
    return { policy: { type: 'dangerFullAccess' }, escalation: reason };
  }

  async start(launch: Launch): Promise<Command> {
    if (this.#running.size >= MAX_RUNNING) {
      throw new EpiphanyError(
        'limitExceeded',
        `${MAX_RUNNING} commands are still running. End one before starting another.`,
      );
    }
    const { config, settings, workspace } = this.thread;
    const isUnconfined = launch.policy.type === 'dangerFullAccess';
    if (isUnconfined) this.#unconfined ??= new ProcessTree();
    // An active thread has just looked at the files, for its snapshot.
    const before = this.thread.view.state ? workspace.content.lastSight : await workspace.content.freshSight();
    const command = await startCommandUnder(isUnconfined ? this.#unconfined : undefined, {
      ...launch,
      workspace: settings.cwd,
      ...environmentRules(config),
      ...hidingOf(config, settings.cwd),
      masks: this.thread.masks,
      protectedPaths: this.protectedPaths,
      loopback: this.#loopback,
      copy: workspace.copy,
      cacheFolder:
        launch.policy.type === 'workspaceWrite'
          ? workspace.home.path('cache', 'sandbox', workspace.projectId)
          : undefined,
    });
    const isCheck = launch.pipefail === true || launch.measured !== undefined;
    if (!launch.isRepeat) workspace.content.follow(command, { ...launch, isCheck }, before);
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
}
