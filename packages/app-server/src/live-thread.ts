import type { Thread } from '@epiphany/app-server-protocol';
import type { Session } from '@epiphany/core';
import { type ApprovalDecision, type ApprovalRequest, messageOf, type ThreadEvent } from '@epiphany/protocol';
import { PendingApproval } from './approval.js';
import { offerPlanToCodex } from './codex-plans.js';
import type { Connection } from './connection.js';
import { notifyOf } from './notify.js';
import { RunningChecks } from './running-checks.js';

/** A loaded thread and the clients that listen to it. */
export class LiveThread {
  readonly clients = new Set<Connection>();
  readonly checks: RunningChecks;
  readonly #approvals = new Set<PendingApproval>();
  #lastTurnFailed = false;
  #held: boolean;

  /** `everyone` hears of its status, since any client may be showing a list of threads. */
  constructor(
    readonly session: Session,
    private readonly everyone: ReadonlySet<Connection>,
  ) {
    this.checks = new RunningChecks(session, () => {
      const news = { threadId: session.id, runningChecks: this.checks.list };
      for (const client of this.clients) client.notify('thread/epiphany/checksChanged', news);
    });
    this.#held = session.runner.held;
    session.subscribe((event) => this.#forward(event));
    // A specialist's questions go to its parent's clients.
    if (!session.view.meta.agent) session.approvals.approver = (request, signal) => this.#approve(request, signal);
  }

  get status(): Thread['status'] {
    if (this.session.runner.running || this.#approvals.size > 0)
      return { type: 'active', activeFlags: this.#approvals.size > 0 ? ['waitingOnApproval'] : [] };
    return { type: this.#lastTurnFailed ? 'systemError' : 'idle' };
  }

  /** Whether unloading it would cut something short. */
  get busy(): boolean {
    return this.session.runner.busy || this.session.commands.busy || this.checks.list.length > 0;
  }

  add(client: Connection): void {
    if (client.closed || this.clients.has(client)) return;
    this.clients.add(client);
    for (const approval of this.#approvals) approval.ask(client);
    this.#reportDamage();
  }

  /** Picks up what other processes did. */
  async look(): Promise<void> {
    const { session } = this;
    try {
      await session.log.catchUp();
      this.#reportDamage();
      const { held } = session.runner;
      if (held === this.#held) return;
      this.#held = held;
      for (const client of this.clients) client.notify('thread/epiphany/heldChanged', { threadId: session.id, held });
    } catch (error) {
      session.warnOnce(messageOf(error));
    }
  }

  #reportDamage(): void {
    if (this.clients.size > 0) for (const damage of this.session.log.damage.splice(0)) this.session.warn(damage);
  }

  #announce(status: Thread['status']): void {
    for (const client of this.everyone) client.notify('thread/status/changed', { threadId: this.session.id, status });
  }

  #forward(event: ThreadEvent): void {
    if (event.type === 'turnStarted') {
      this.#announce({ type: 'active', activeFlags: [] });
    } else if (event.type === 'turnCompleted') {
      offerPlanToCodex(this.session, this.clients, event.turn);
      this.#lastTurnFailed = event.turn.status === 'failed';
      this.#announce({ type: this.#lastTurnFailed ? 'systemError' : 'idle' });
    }
    for (const client of this.clients) notifyOf(client, this.session.id, event);
  }

  async #approve(request: ApprovalRequest, signal: AbortSignal | undefined): Promise<ApprovalDecision | undefined> {
    if (signal?.aborted) return undefined;
    const approval = new PendingApproval(this.session.id, request);
    const withdraw = (): void => approval.settle(undefined);
    signal?.addEventListener('abort', withdraw);
    this.#approvals.add(approval);
    this.#announce(this.status);
    for (const client of this.clients) approval.ask(client);
    const decision = await approval.decision;
    signal?.removeEventListener('abort', withdraw);
    this.#approvals.delete(approval);
    this.#announce(this.status);
    return decision;
  }
}
