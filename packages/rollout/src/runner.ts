import { EpiphanyError, type RolloutEntry, startedCommand, type TurnKind } from '@epiphany/protocol';
import { endTurn } from './end-turn.js';
import { closedError } from './rollout.js';
import type { Home } from './store/home.js';
import { acquire, isHeld, withLock } from './store/locks.js';
import type { ThreadLog } from './thread-log.js';
import { stoppedCommand } from './transcript.js';

/** Long enough to outlast another process's mere look at the lock. */
const CLAIM_WAIT_MS = 200;

/** The turn that this process is running, as far as others may touch it. */
export interface RunningTurn {
  readonly id: string;
  readonly kind: TurnKind;
  /** It takes no more input. */
  readonly ending: boolean;
  abort(): void;
}

export const runnerLock = (threadId: string): string => `thread-${threadId}`;

/** Sees to it that a thread's turns run in one process, and there one at a time. */
export class Runner {
  turn: RunningTurn | undefined;
  /** A turn or a rewind, from its request to its end. */
  #task: Promise<unknown> | undefined;
  #claiming: Promise<void> | undefined;
  #unlock: (() => void) | undefined;
  #stopped = false;

  constructor(
    private readonly home: Home,
    private readonly log: ThreadLog,
  ) {}

  /** Whether this process is at work on the thread. */
  get busy(): boolean {
    return this.#task !== undefined;
  }

  /** Whether another process runs the thread's turns. */
  get held(): boolean {
    return !this.#unlock && isHeld(this.home, runnerLock(this.log.view.meta.id));
  }

  /** Whether any process runs the thread's turns, and so may have commands of its own running. */
  get claimed(): boolean {
    return this.#unlock !== undefined || this.held;
  }

  /** Whether a turn is under way, here or elsewhere. */
  get running(): boolean {
    return this.log.view.openTurn !== undefined && (this.busy || this.held);
  }

  /** Refuses unless that turn is running here, and still takes input. */
  requireTurn(turnId: string): RunningTurn {
    if (this.turn?.id === turnId && !this.turn.ending) return this.turn;
    throw new EpiphanyError('turnNotFound', `Turn ${turnId} is not running on this thread.`);
  }

  /** Becomes the one process that runs this thread's turns, and ends a turn that a crash left open. */
  async claim(): Promise<void> {
    if (this.#stopped) throw closedError();
    if (this.#unlock) return;
    this.#claiming ??= this.#lock().finally(() => {
      this.#claiming = undefined;
    });
    await this.#claiming;
  }

  /** Runs a task that no turn may overlap. */
  async exclusively<T>(task: () => Promise<T>): Promise<T> {
    // A client that has just heard of a turn's end may be quicker than the turn's last step.
    if (this.turn?.ending) await this.#task;
    if (this.#task) {
      throw new EpiphanyError('threadBusy', 'A turn is running on this thread. Wait for it, steer it or interrupt it.');
    }
    const running = this.#claimAndRun(task).finally(() => {
      this.#task = undefined;
      this.turn = undefined;
    });
    this.#task = running.catch(() => {});
    return running;
  }

  async idle(): Promise<void> {
    await this.#task;
  }

  /** Ends the task that is under way, and takes no other. The lock is kept until `release`. */
  async stop(): Promise<void> {
    this.#stopped = true;
    await this.#claiming?.catch(() => {});
    // The task may not have made its turn yet.
    while (this.#task) {
      this.turn?.abort();
      await Promise.race([this.#task, new Promise((resolve) => setTimeout(resolve, 20))]);
    }
  }

  release(): void {
    this.#unlock?.();
    this.#unlock = undefined;
  }

  async #claimAndRun<T>(task: () => Promise<T>): Promise<T> {
    await this.claim();
    await this.#endDeadTurn();
    return task();
  }

  async #lock(): Promise<void> {
    const { id } = this.log.view.meta;
    this.#unlock = this.log.rollout.path ? await acquire(this.home, runnerLock(id), CLAIM_WAIT_MS) : () => {};
    if (!this.#unlock) {
      throw new EpiphanyError(
        'threadHeld',
        `Thread ${id} is open in another Epiphany process. Close it there, or fork it.`,
      );
    }
    await this.#endDeadCommands();
    await this.#endDeadTurn();
  }

  async #endDeadCommands(): Promise<void> {
    await this.log.catchUp();
    const ends = [...this.log.view.openCommands.values()].map(
      (command): RolloutEntry => ({
        type: 'command_ended',
        payload: { turn_id: command.turnId, item: stoppedCommand(startedCommand(command)) },
      }),
    );
    if (ends.length > 0) await this.log.append(...ends);
  }

  async #endDeadTurn(): Promise<void> {
    await this.log.catchUp();
    if (this.log.view.openTurn) await endTurn(this.log, { status: 'interrupted' });
  }
}

/** Runs `body` while no process runs the thread, as to move or to remove its rollout. */
export function withIdleThread<T>(home: Home, threadId: string, body: () => T | Promise<T>): Promise<T> {
  const refusal = `Thread ${threadId} is open in another Epiphany process. Close it there first.`;
  return withLock(home, { name: runnerLock(threadId), timeoutMs: CLAIM_WAIT_MS, refusal }, body);
}
