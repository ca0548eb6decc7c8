import type { Notification } from '@epiphany/app-server-protocol';
import type { Session } from '@epiphany/core';
import { EpiphanyError, type Evidence } from '@epiphany/protocol';

type Check = Notification<'thread/epiphany/checksChanged'>['runningChecks'][number];

const keyOf = ({ invariantId, command }: Check): string => JSON.stringify([invariantId || null, command?.trim()]);

/** The checks that clients have asked of a thread, until they end. They outlast the client that asked. */
export class RunningChecks {
  readonly #running = new Map<string, { check: Check; stopping: AbortController; result: Promise<Evidence> }>();

  constructor(
    private readonly session: Pick<Session, 'check'>,
    private readonly onChange: () => void,
  ) {}

  get list(): Check[] {
    return [...this.#running.values()].map(({ check }) => check);
  }

  /** Whoever asks for one that is running gets that run's result. */
  run(check: Check): Promise<Evidence> {
    const key = keyOf(check);
    const known = this.#running.get(key);
    if (known) return known.result;
    const stopping = new AbortController();
    const result = this.session.check(check, stopping.signal).finally(() => {
      this.#running.delete(key);
      this.onChange();
    });
    this.#running.set(key, { check, stopping, result });
    this.onChange();
    return result;
  }

  stop(check: Check): void {
    this.#running.get(keyOf(check))?.stopping.abort(new EpiphanyError('interrupted', 'The check was stopped.'));
  }
}
