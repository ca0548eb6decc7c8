import { existsSync } from 'node:fs';
import { specialistsFragment } from '@epiphany/context';
import { type Extension, Harness, type HarnessOptions, type Session, type ThreadOptions } from '@epiphany/core';
import {
  type AgentAction,
  type AgentTask,
  contextItemOf,
  EpiphanyError,
  type FileChange,
  isAtWork,
  isUnfinished,
  succeeded,
  type Turn,
} from '@epiphany/protocol';
import { withLock } from '@epiphany/rollout';
import { requireState, type Thread } from '@epiphany/thread-state';
import { attempt } from '@epiphany/workspace';
import { Mutex } from 'async-mutex';
import { v7 as newId } from 'uuid';
import { checkAction, discard } from './actions.js';
import { Crew } from './crew.js';
import { holding } from './gate.js';
import { hear, unheard } from './hear.js';
import { parentCallbacks, REPORTS_LENGTH } from './parent-callbacks.js';
import { recover } from './recover.js';
import { agentTools } from './tools.js';
import { changesOf, headline } from './report.js';
import { definedRoles } from './role-files.js';
import { changeTask, CUT_SHORT, requireTask } from './tasks.js';
import { assignmentFor, type Chore } from './wake-ups.js';

const LOCK_TRY_MS = 200;

/** A harness whose active threads can start specialists, and what people can do with those. */
export class Agents {
  readonly harness: Harness;
  /** By the id of the parent, while its turn runs. */
  readonly #crews = new Map<string, Crew>();
  /** By worktree. */
  readonly #lines = new Map<string, Mutex>();

  constructor({ extensions = [], ...options }: HarnessOptions = {}) {
    this.harness = new Harness({ ...options, extensions: [this.#extension, ...extensions] });
  }

  /** The ids of the threads that this process is running as specialists. */
  get running(): string[] {
    return [...this.#crews.values()].flatMap((crew) =>
      [...crew.launched].filter((id) => crew.specialist(id) && this.harness.sessions.has(id)),
    );
  }

  /** A thread's tasks, oldest first. One that a killed process was running shows as interrupted. */
  async list(thread: Thread): Promise<AgentTask[]> {
    await thread.log.catchUp();
    const tasks = [...thread.view.agents.values()];
    const isLeft = (task: AgentTask): boolean => isAtWork(task) && !thread.runner.running;
    return tasks.map((task) => (isLeft(task) ? { ...task, status: 'interrupted', reason: CUT_SHORT } : task));
  }

  /** What a task has landed, or what its copy holds. */
  async changes(thread: Thread, target: string): Promise<FileChange[]> {
    await thread.log.catchUp();
    return changesOf(this.harness, thread, requireTask(thread.view, target));
  }

  /** As the harness does it, except that a specialist's thread is only loaded: its parent runs it, and sets its permissions. */
  async resumeThread(threadId: string, options: ThreadOptions): Promise<Session> {
    const { harness } = this;
    const wasLoaded = harness.sessions.has(threadId);
    const session = await harness.loadThread(threadId);
    if (session.view.meta.agent) return session;
    return harness.resumeThread(threadId, options).catch(async (error: unknown) => {
      if (!wasLoaded) await harness.unload(session);
      throw error;
    });
  }

  /** Deletes a thread with those of its specialists. Work that has not landed must be discarded first. */
  async deleteThread(threadId: string): Promise<void> {
    const { harness } = this;
    // A thread that cannot be read can still be deleted.
    const view = await harness.withThread(threadId, async (session) => session.view).catch(() => undefined);
    const parentId = view?.meta.agent?.parent_id;
    const tasks = [...(view?.agents.values() ?? [])];
    const kept = tasks.filter((task) => task.copy && !succeeded(task)).map(({ name }) => name);
    if (parentId && attempt(() => harness.store.get(parentId)))
      throw new EpiphanyError(
        'invalidParams',
        `This is a specialist's thread, which goes with its parent, ${parentId}.`,
      );
    if (kept.length > 0)
      throw new EpiphanyError(
        'invalidParams',
        `The work of ${kept.join(', ')} has not landed. Land or discard it first, with \`epiphany agents --thread ${threadId}\`.`,
      );
    await harness.deleteThread(threadId);
    for (const { id } of tasks) if (attempt(() => harness.store.get(id))) await harness.deleteThread(id);
  }

  /** For a thread that has just been resumed: mends what a kill left, and returns the tasks that could go on. */
  async unfinished(session: Session): Promise<AgentTask[]> {
    if (session.view.agents.size === 0 || session.runner.busy) return [];
    await session.runner.exclusively(() => recover(this.harness, session));
    return [...session.view.agents.values()].filter(isUnfinished);
  }

  /**
   * Does to tasks what the user asks. If that is work and the thread is idle, it gets a turn of its own, which is
   * returned: it can be interrupted and undone as any other.
   */
  async act(
    session: Session,
    targets: readonly string[],
    action: AgentAction,
    message?: string,
  ): Promise<Turn | undefined> {
    await session.log.catchUp();
    const [crew, isElsewhere] = [this.#crews.get(session.id), session.runner.held && session.runner.running];
    if (!crew && !isElsewhere) await this.unfinished(session);
    const tasks = targets.map((target) => requireTask(session.view, target));
    for (const task of tasks) checkAction(task, action, message);
    const actAll = async (each: Crew): Promise<void> => {
      // Resuming one task takes along those that it blocked.
      for (const { id } of tasks) if (action !== 'resume' || !each.specialist(id)) await each.act(id, action, message);
    };
    if (crew) await actAll(crew);
    else if (isElsewhere) for (const { id } of tasks) await changeTask(session.log, id, { asked: { action, message } });
    else if (action === 'discard')
      for (const { id } of tasks) await session.runner.exclusively(() => discard(this.harness, session, id));
    else
      return this.#work(
        session,
        `/agents ${action} ${tasks.map(({ name }) => name).join(' ')} ${message ?? ''}`,
        actAll,
      );
    return undefined;
  }

  /** Starts a turn in which the verifier judges the latest change, or the mapper mends the map. */
  async wake(session: Session, chore: Chore, focus?: string): Promise<Turn> {
    await session.state.activate();
    return this.#work(session, `${chore === 'map' ? '/map update' : '/verify'} ${focus ?? ''}`, async (crew) => {
      await crew.spawn(await assignmentFor(session, chore, focus));
    });
  }

  async #work(session: Session, words: string, start: (crew: Crew) => Promise<void>): Promise<Turn> {
    requireState(session.view);
    // The project may have moved.
    if (!existsSync(session.settings.cwd)) await session.configure({});
    return session.startWork(words.trim(), async () => {
      const crew = this.#crews.get(session.id);
      if (!crew)
        throw new EpiphanyError(
          'invalidParams',
          'This thread can have no specialists: it is ephemeral, is one itself, or agents.enabled is false.',
        );
      await start(crew);
      await crew.ended();
      const ids = unheard(session).filter((id) => crew.launched.has(id));
      const tasks = ids.map((id) => requireTask(session.view, id));
      const text = tasks.map((task) => [headline(task), task.answer].filter(Boolean).join('\n\n')).join('\n\n');
      const told = contextItemOf(specialistsFragment('reports', await hear(session, ids, REPORTS_LENGTH)));
      await session.log.append(
        { type: 'history', payload: told },
        { type: 'item', payload: { type: 'agentMessage', id: newId(), text } },
      );
    });
  }

  /** One landing at a time in a worktree, whichever thread or process it comes from. */
  #inLine<T>({ workspace }: Thread, signal: AbortSignal, job: () => Promise<T>): Promise<T> {
    const { home, key } = this.harness.workspaceAt(workspace.top);
    const line = this.#lines.get(key) ?? new Mutex();
    this.#lines.set(key, line);
    return holding(line, signal, async () => {
      for (;;) {
        let began = false;
        try {
          return await withLock(
            home,
            { name: `landing-${key}`, timeoutMs: LOCK_TRY_MS, refusal: '' },
            () => ((began = true), job()),
          );
        } catch (error) {
          if (began || !(error instanceof EpiphanyError) || error.code !== 'threadHeld') throw error;
          signal.throwIfAborted();
        }
      }
    });
  }

  readonly #extension: Extension = async (thread, turn) => {
    const { agent } = thread.view.meta;
    if (agent) {
      const specialist = this.#crews.get(agent.parent_id)?.specialist(thread.id);
      if (specialist) return specialist.callbacks;
      throw new EpiphanyError(
        'invalidParams',
        `This is the thread of a specialist. Write to it through its parent: epiphany agents steer ${agent.name} --thread ${agent.parent_id}`,
      );
    }
    const parent = this.harness.sessions.get(thread.id);
    // An ephemeral thread would leave copies that nobody knows of.
    if (
      !parent ||
      !['user', 'compaction'].includes(turn.kind) ||
      !thread.log.rollout.path ||
      thread.config.agents?.enabled === false
    )
      return undefined;
    if (turn.kind === 'user') await recover(this.harness, parent);
    const roles = await definedRoles(parent);
    const crew = new Crew(
      { harness: this.harness, parent, inLine: (signal, job) => this.#inLine(parent, signal, job) },
      roles,
    );
    // A summary is asked for with a turn's tools, so that the cache holds.
    if (turn.kind === 'compaction') return { tools: () => (parent.view.state ? agentTools(crew) : []) };
    const callbacks = parentCallbacks(crew, turn, roles);
    this.#crews.set(parent.id, crew);
    const end = async (): Promise<void> => {
      stopListening();
      await callbacks.afterTurn?.();
      if (this.#crews.get(parent.id) === crew) this.#crews.delete(parent.id);
    };
    // A turn can fail before its callbacks are in place.
    const stopListening = parent.subscribe(({ type }) => {
      if (type === 'turnCompleted') void end();
    });
    return { ...callbacks, afterTurn: end };
  };
}
