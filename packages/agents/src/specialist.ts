import { specialistRoleFragment } from '@epiphany/context';
import type { Harness, Session } from '@epiphany/core';
import {
  type AgentTask,
  type Callbacks,
  clip,
  EpiphanyError,
  messageOf,
  type Payload,
  textInput,
  type Turn,
} from '@epiphany/protocol';
import { attempt } from '@epiphany/workspace';
import type { Semaphore } from 'async-mutex';
import { Copy, type Readable } from './copy/copy.js';
import { type FileGate, holding } from './gate.js';
import type { Objection } from './landing/conflicts.js';
import { finishTask } from './landing/finish.js';
import { land } from './landing/land.js';
import { stopShort } from './landing/stop-short.js';
import { choicesFor, overridesFor, roleGuard } from './permissions.js';
import { relay } from './relay.js';
import { diffText, latestChanges } from './report.js';
import type { Role } from './roles.js';
import { changeTask, findTask, post, requireTask, taskEntries } from './tasks.js';

const MAX_BOUNCES = 2;
const MAX_ANSWER_LENGTH = 16_000;
const BRIEF_LENGTH = 24_000;

/** What a specialist needs of the turn that it works in. */
export interface Site {
  harness: Harness;
  parent: Session;
  /** One for each specialist that may work at once. */
  slots: Semaphore;
  gate: FileGate;
  /** Runs a landing when no other is under way in the worktree. */
  inLine: <T>(signal: AbortSignal, job: () => Promise<T>) => Promise<T>;
  onSpent: (id: string, spent: Payload<'token_usage'>) => void;
}

/** How a run begins: with the model, or with landing what the copy holds. The user's own landing may overrule their edits. */
export type Opening = 'work' | 'land' | 'landForUser';

/** One run of a task: its thread's turns, and its landing. */
export class Specialist {
  readonly #controller = new AbortController();
  readonly signal: AbortSignal = this.#controller.signal;
  #session: Session | undefined;
  #copy: Copy | undefined;
  #brief = '';
  #left: string[] = [];
  #stopRelay: (() => void) | undefined;

  constructor(
    private readonly site: Site,
    readonly id: string,
    private readonly role: Role,
  ) {}

  get #task(): AgentTask {
    return requireTask(this.site.parent.view, this.id);
  }

  /** How its role takes part in its thread's turns. */
  get callbacks(): Callbacks {
    return {
      ...roleGuard(this.role, this.site.parent.workspace.top, this.#copy, () => this.#canRead()),
      context: () => ({ standing: [specialistRoleFragment(this.#brief)] }),
    };
  }

  stop(reason: string): void {
    this.#controller.abort(new EpiphanyError('interrupted', reason));
    this.#session?.interrupt();
  }

  /** Whether a turn of its was running, and took the message. */
  async steer(message: string): Promise<boolean> {
    const session = this.#session;
    const turn = session?.runner.turn;
    return turn
      ? session.steer(turn.id, textInput(message)).then(
          () => true,
          () => false,
        )
      : false;
  }

  /** Takes the task to an end, which it records. `onOpen` hears when it has its place to work. */
  async run(opening: Opening, onOpen: () => void): Promise<void> {
    const { harness, parent, slots } = this.site;
    const { signal, role, id } = this;
    const byUser = opening === 'landForUser';
    try {
      for (let bounces = 0; ; bounces++) {
        const session = await holding(slots, signal, async () => {
          const opened = this.#session ?? (await this.#open());
          onOpen();
          if (opening === 'work' || bounces > 0) await this.#converse(opened);
          return opened;
        });
        const objection = role.copy === 'lands' ? await this.#land(session, byUser) : undefined;
        if (!objection) break;
        if (byUser || objection.isFinal || bounces === MAX_BOUNCES) return await this.#end('parked', objection.summary);
        await post(
          parent.log,
          id,
          `Your work has not landed. ${objection.summary}\n${objection.detail}\nMend it in your copy, into which the others' changes are merged, and answer again.`,
        );
      }
      this.#stopRelay?.();
      await finishTask(harness, parent, id, { ...role, left: this.#left });
    } catch (error) {
      // Its files are in the workspace, and the next recovery finishes it.
      if (this.#task.writing) throw error;
      const status = signal.aborted ? 'interrupted' : this.#task.status === 'landing' ? 'parked' : 'failed';
      await this.#end(status, messageOf(signal.aborted ? signal.reason : error));
    } finally {
      this.#stopRelay?.();
      if (this.#session) await harness.unload(this.#session);
    }
  }

  async #end(status: 'parked' | 'interrupted' | 'failed', reason: string): Promise<void> {
    const { harness, parent } = this.site;
    await this.#session?.commands.killAll();
    await stopShort(harness, parent, this.#task, { status, reason, keepsCopy: this.role.copy === 'lands' });
    if (status === 'parked')
      parent.warn(
        `The work of "${this.#task.name}" is parked. ${reason} Its diff is kept: see /agents, \`epiphany agents\` or the page's board.`,
      );
  }

  #canRead(): Readable {
    const guard = this.site.parent.readGuard();
    return (path) => attempt(() => (guard(path), true)) === true;
  }

  async #openCopy(): Promise<Copy> {
    const { harness, parent } = this.site;
    const { id, copy: known, files } = this.#task;
    const old = Copy.at(harness, known);
    if (old && !old.isStranded) return old.settle().then(() => old);
    // If the copy was deleted, the snapshots still have its work.
    const work = old ? (await old.work(await harness.records(id).catch(() => []))).changes : known && files;
    const top = Copy.topFor(harness, id, parent.workspace);
    // Before it is made, so that no kill leaves a copy of which nobody knows.
    await changeTask(parent.log, id, { copy: top, ...(work && { files: work }), clear: ['files', 'checks'] });
    return Copy.make(harness, top, parent.workspace, this.#canRead(), work || []);
  }

  async #open(): Promise<Session> {
    const { harness, parent } = this.site;
    const { id, role } = this;
    const { name, model } = this.#task;
    if (role.copy) this.#copy = await this.#openCopy();
    const options = {
      ...(await choicesFor(parent, role, model, this.#copy?.top)),
      config: overridesFor(parent, this.#copy?.top),
    };
    const { objective, invariants, graphs, mode } = parent.view.state ?? { revision: 0 };
    const state = { revision: 0, objective, invariants, graphs, mode };
    const agent = { parent_id: parent.id, name, role: role.name };
    const exists = attempt(() => harness.store.get(id)) !== undefined;
    const session = exists
      ? await harness.resumeThread(id, options)
      : await harness.startThread({ ...options, source: 'subAgent', specialist: { id, agent, state } });
    this.#session = session;
    if (!exists) await session.rename(name);
    this.#stopRelay = relay(session, parent, name, (spent) => this.site.onSpent(id, spent));
    this.#brief = await this.#writeBrief();
    return session;
  }

  async #writeBrief(): Promise<string> {
    const { parent } = this.site;
    const { name, depends_on: earlier = [] } = this.#task;
    const answers = earlier.flatMap((each) => {
      const answer = findTask(parent.view, each)?.answer;
      return answer
        ? `The task "${each}" came before yours, and answered:\n${clip(answer, BRIEF_LENGTH / earlier.length)}`
        : [];
    });
    const change =
      this.role.copy === 'isThrownAway' && diffText((await latestChanges(parent)).changes, parent.cwd, BRIEF_LENGTH);
    return [
      `You are a specialist. Another agent gave you the task "${name}", and sees only your final answer: keep it short, and say what you left undone. You cannot ask it questions.`,
      this.role.instructions,
      this.#copy && `Where your task names a path in ${parent.workspace.top}, it means the same path in your copy.`,
      ...answers,
      change && `The latest change, which your copy already has:\n${change}`,
    ]
      .filter(Boolean)
      .join('\n\n');
  }

  /** Runs turns until the model has answered its task, and all that is in its inbox. */
  async #converse(session: Session): Promise<void> {
    const { log } = this.site.parent;
    await changeTask(log, this.id, { status: 'running' });
    do {
      const { started, message, inbox = [] } = this.#task;
      const text = [...(started ? [] : [message]), ...inbox].join('\n\n') || 'Go on with your task.';
      const ended: Turn[] = [];
      const stopListening = session.subscribe((event) => {
        if (event.type === 'turnCompleted') ended.push(event.turn);
      });
      try {
        this.signal.throwIfAborted();
        await session.startTurn(textInput(text));
        if (this.signal.aborted) session.interrupt();
        await log.transact((view) =>
          taskEntries(view, this.id, { started: true, inbox: this.#task.inbox?.slice(inbox.length) }),
        );
        await session.idle();
      } finally {
        stopListening();
      }
      const turn = ended.at(-1);
      if (turn?.status === 'interrupted') this.stop('It was stopped.');
      this.signal.throwIfAborted();
      if (turn?.status !== 'completed') throw new Error(turn?.error?.message ?? 'Its turn did not end.');
    } while (this.#task.inbox?.length);
    const last = session.view.conversation.history.findLast(({ type }) => type === 'assistant');
    await changeTask(log, this.id, { answer: last?.type === 'assistant' ? clip(last.text, MAX_ANSWER_LENGTH) : '' });
  }

  async #land(worker: Session, byUser: boolean): Promise<Objection | undefined> {
    const { parent, gate, inLine } = this.site;
    const [{ signal }, copy] = [this, this.#copy];
    if (!copy) return undefined;
    // A server or a watcher that it left running must not change what is being checked.
    await worker.commands.killAll();
    await changeTask(parent.log, this.id, { status: 'landing', clear: ['checks'] });
    const alone = <T>(job: () => Promise<T>): Promise<T> => gate.alone(signal, job);
    const onLeft = (paths: string[]): void => void (this.#left = paths);
    return inLine(signal, () =>
      land({ parent, worker, copy, canRead: this.#canRead(), signal, byUser, alone, onLeft }, this.#task),
    );
  }
}
