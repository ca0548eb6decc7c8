import type { Session } from '@epiphany/core';
import {
  type AgentAction,
  type AgentTask,
  clip,
  EpiphanyError,
  isAtWork,
  messageOf,
  type Payload,
  succeeded,
} from '@epiphany/protocol';
import { Semaphore } from 'async-mutex';
import { v7 as newId } from 'uuid';
import { checkAction, checkMessage, discard, refuse } from './actions.js';
import { FileGate } from './gate.js';
import { BUILT_IN_ROLES, type Role, roleNameOf } from './roles.js';
import { type Opening, type Site, Specialist } from './specialist.js';
import { changeTask, findTask, leadsTo, post, requireTask } from './tasks.js';

const LIMITS = { max_threads: 4, max_per_turn: 32, max_tokens: 10_000_000 };

const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]{0,59}$/u;

export interface Assignment {
  name: string;
  message: string;
  role?: string | undefined;
  dependsOn?: string[] | undefined;
  model?: string | undefined;
}

interface Run {
  specialist: Specialist;
  /** Resolves when it has its place to work, has to wait for one, or has ended. */
  placed: Promise<void>;
  /** Never rejects. */
  ended: Promise<void>;
}

/** The specialists of one turn. It starts each when its time has come, within the limits. */
export class Crew {
  readonly gate = new FileGate();
  /** The tasks that this turn has set to work. */
  readonly launched = new Set<string>();
  readonly #runs = new Map<string, Run>();
  readonly #site: Site;
  readonly #limits: typeof LIMITS;
  #launches = 0;
  #tokens = 0;
  /** Why no more may start. */
  #closed: string | undefined;

  constructor(
    site: Pick<Site, 'harness' | 'parent' | 'inLine'>,
    private readonly defined: ReadonlyMap<string, Role>,
  ) {
    this.#limits = { ...LIMITS, ...site.parent.config.agents };
    const slots = new Semaphore(this.#limits.max_threads);
    this.#site = { ...site, slots, gate: this.gate, onSpent: (id, spent) => this.#count(id, spent) };
  }

  get parent(): Session {
    return this.#site.parent;
  }

  specialist(id: string): Specialist | undefined {
    return this.#runs.get(id)?.specialist;
  }

  /** Resolves once the specialist has started, or is waiting for others. Throws if it cannot start. */
  async spawn({ name, message, role: roleName = 'worker', dependsOn = [], model }: Assignment): Promise<AgentTask> {
    const { view, log } = this.parent;
    if (!NAME.test(name)) throw refuse('task_name: use at most 60 letters, digits, "-" and "_", as in "fix_parser".');
    const namesake = findTask(view, name);
    if (namesake && ((namesake.started && namesake.status !== 'discarded') || namesake.copy || isAtWork(namesake)))
      throw refuse(`There is a task "${name}" already. Choose another name, or give it more to do with send_message.`);
    if (leadsTo(view, dependsOn, name)) throw refuse(`depends_on: "${name}" would wait for itself, in a cycle.`);
    const dependencies = [...new Set(dependsOn.map((each) => requireTask(view, each).name))];
    const role = this.#roleNamed(roleName);
    checkMessage(message);
    this.#admit(role);
    const id = namesake && !namesake.started ? namesake.id : newId();
    await changeTask(log, id, {
      name,
      role: role.name,
      message,
      depends_on: dependencies,
      model,
      status: 'pending',
      clear: ['model', 'heard', 'inbox'],
    });
    await this.#launch(id, role, 'work').placed;
    const task = requireTask(this.parent.view, id);
    if (task.status !== 'failed' || task.started) return task;
    await changeTask(log, id, { status: 'discarded', reason: task.reason, heard: true });
    throw refuse(`"${name}" did not start. ${task.reason}`);
  }

  /** Does to a task what the user or the parent's model asks. It does not wait for work that this starts. */
  async act(target: string, action: AgentAction, message?: string, who = 'The user'): Promise<void> {
    const task = requireTask(this.parent.view, target);
    checkAction(task, action, message);
    const run = this.#runs.get(task.id);
    if (action === 'steer') {
      const text = checkMessage(message);
      if (await run?.specialist.steer(text)) return;
      if (!this.#runs.has(task.id)) return this.#relaunch(task, 'work', text);
      await post(this.parent.log, task.id, text);
      // It may have ended meanwhile.
      return this.#runs.has(task.id) ? undefined : this.#relaunch(task, 'work');
    }
    run?.specialist.stop(`${who} stopped it.`);
    await run?.ended;
    if (action === 'stop') return;
    if (action === 'discard') {
      // It may have landed while it was being stopped.
      checkAction(requireTask(this.parent.view, target), action);
      return discard(this.#site.harness, this.parent, task.id);
    }
    const isFinished = action === 'resume' && task.status === 'parked';
    await this.#relaunch(task, action === 'land' ? 'landForUser' : isFinished ? 'land' : 'work');
  }

  /** Resolves when none of these tasks is at work. By default, when none at all is. */
  async ended(ids?: readonly string[]): Promise<void> {
    for (;;) {
      const runs = [...this.#runs].filter(([id]) => !ids || ids.includes(id));
      if (runs.length === 0) return;
      await Promise.all(runs.map(([, { ended }]) => ended));
    }
  }

  /** Stops every specialist, and starts no other. */
  close(reason: string): Promise<void> {
    this.#closed ??= reason;
    for (const { specialist } of this.#runs.values()) specialist.stop(reason);
    return this.ended();
  }

  #roleNamed(given: string): Role {
    const roles = new Map([...Object.entries(BUILT_IN_ROLES), ...this.defined]);
    const name = roleNameOf(given);
    const role = roles.get(name === 'default' ? 'worker' : name);
    if (role) return role;
    throw refuse(
      `There is no agent_type ${JSON.stringify(clip(given, 80))}. The types are ${[...roles.keys()].join(', ')}.`,
    );
  }

  #admit(role: Role): void {
    const { max_per_turn: most } = this.#limits;
    if (this.#closed) throw new EpiphanyError('limitExceeded', this.#closed);
    if (role.copy === 'lands' && this.parent.settings.sandbox.type === 'readOnly')
      throw refuse(`This thread is read-only, so a ${role.name} could land nothing. Use an explorer.`);
    if (this.#launches >= most)
      throw new EpiphanyError(
        'limitExceeded',
        `One turn may start ${most} specialists (agents.max_per_turn). Do the rest yourself.`,
      );
    this.#launches++;
  }

  /** Sets a task to work again, and with it those that were blocked by it. */
  async #relaunch(task: AgentTask, opening: Opening, message?: string): Promise<void> {
    // Kept work must be able to land though its role's file has gone.
    const isLost = task.copy && !this.defined.has(task.role) && !(task.role in BUILT_IN_ROLES);
    const role = isLost ? BUILT_IN_ROLES.worker : this.#roleNamed(task.role);
    if (opening !== 'work' && role.copy !== 'lands') throw refuse(`A ${role.name}'s work does not land.`);
    this.#admit(role);
    if (message) await post(this.parent.log, task.id, message);
    await changeTask(this.parent.log, task.id, { status: 'pending', clear: ['heard'] });
    this.#launch(task.id, role, opening);
    for (const other of this.parent.view.agents.values()) {
      if (
        other.status === 'blocked' &&
        other.depends_on?.includes(task.name) &&
        this.#launches < this.#limits.max_per_turn
      )
        await this.#relaunch(other, 'work');
    }
  }

  #launch(id: string, role: Role, opening: Opening): Run {
    const running = this.#runs.get(id);
    if (running) return running;
    const specialist = new Specialist(this.#site, id, role);
    if (this.#closed) specialist.stop(this.#closed);
    let onPlaced = (): void => {};
    const placed = new Promise<void>((resolve) => (onPlaced = resolve));
    const ended = this.#run(specialist, opening, onPlaced)
      .catch((error: unknown) => this.parent.warn(`A specialist's task could not be ended: ${messageOf(error)}`))
      .then(async () => {
        this.#runs.delete(id);
        onPlaced();
        // It was sent more while it was landing.
        const task = requireTask(this.parent.view, id);
        if (!task.inbox?.length || specialist.signal.aborted || !(succeeded(task) || task.status === 'parked')) return;
        await this.#relaunch(task, 'work').catch((error: unknown) => this.parent.warn(messageOf(error)));
      });
    const run = { specialist, placed, ended };
    this.#runs.set(id, run);
    this.launched.add(id);
    return run;
  }

  async #run(specialist: Specialist, opening: Opening, onPlaced: () => void): Promise<void> {
    const { id, signal } = specialist;
    const { started, depends_on = [] } = requireTask(this.parent.view, id);
    const earlier = (): AgentTask[] => (started ? [] : depends_on.map((name) => requireTask(this.parent.view, name)));
    if (earlier().some(isAtWork) || this.#site.slots.isLocked()) onPlaced();
    const stopped = new Promise((resolve) => signal.addEventListener('abort', resolve));
    if (!signal.aborted) await Promise.race([this.ended(earlier().map((task) => task.id)), stopped]);
    const lacking = signal.aborted ? undefined : earlier().find((task) => !succeeded(task));
    if (!lacking) return specialist.run(opening, onPlaced);
    await changeTask(this.parent.log, id, {
      status: 'blocked',
      reason: `It depends on "${lacking.name}", which is ${lacking.status}.`,
    });
  }

  #count(id: string, spent: Payload<'token_usage'>): void {
    const { max_tokens: budget } = this.#limits;
    // A log that takes no more fails the turn at its next record.
    changeTask(this.parent.log, id, { spent }).catch(() => {});
    this.#tokens += spent.input - (spent.cached ?? 0) + spent.output;
    if (this.#tokens <= budget || this.#closed) return;
    const reason = `This turn's specialists have used their budget of ${budget} tokens (agents.max_tokens).`;
    this.parent.warn(reason);
    void this.close(reason);
  }
}
