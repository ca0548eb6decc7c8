import {
  type Notification,
  type NotificationMethod,
  notifications,
  type RequestId,
  type Transport,
} from '@epiphany/app-server-protocol';
import { isObject } from '@epiphany/protocol';

/** A client this far behind loses what a later message makes good. */
const LAGGING_BYTES = 4 * 1024 * 1024;
/** A client this far behind is dropped. It can resume, since everything is on disk. */
const HOPELESS_BYTES = 64 * 1024 * 1024;
/** Long enough to read a large result. */
const HOPELESS_FOR_MS = 10_000;

const PASSING: ReadonlySet<NotificationMethod> = new Set([
  'item/agentMessage/delta',
  'item/reasoning/summaryTextDelta',
  'item/commandExecution/outputDelta',
  'workspace/epiphany/scanProgress',
] as const);
/** Each of these replaces the one before it, so a lagging client needs only the last. */
const REPLACEABLE: ReadonlySet<NotificationMethod> = new Set([
  'thread/epiphany/stateUpdated',
  'workspace/epiphany/mapUpdated',
  'turn/diff/updated',
] as const);

export interface Capabilities {
  experimentalApi: boolean;
  /** The client is one of Codex's own. */
  isCodex: boolean;
  optedOut: ReadonlySet<string>;
}

/** One client. Sending never waits, so a slow client cannot stall a turn. */
export class Connection {
  /** Set by the handshake. */
  capabilities: Capabilities | undefined;
  /** What to do when the client goes. */
  readonly onClose = new Set<() => void>();
  /** Hears the answers to the server's own requests. Undefined stands for an error. */
  readonly onAnswer = new Map<RequestId, (result: unknown) => void>();
  closed = false;
  readonly #postponed = new Map<string, object>();
  #held: object[] = [];
  #holds = 0;
  #hopelessSince: number | undefined;

  constructor(readonly transport: Transport) {}

  notify<N extends NotificationMethod>(method: N, params: Notification<N>): void {
    if (!this.capabilities || this.capabilities.optedOut.has(method)) return;
    if (notifications[method].experimental && !this.capabilities.experimentalApi) return;
    const lagging = this.#lagging;
    if (lagging && PASSING.has(method)) return;
    if (REPLACEABLE.has(method) && (lagging || this.#postponed.size > 0)) {
      if (this.#postponed.size === 0) this.#sendPostponedSoon();
      this.#postponed.set(`${method} ${'threadId' in params ? params.threadId : ''}`, { method, params });
    } else {
      this.send({ method, params });
    }
  }

  send(message: object): void {
    if (this.#holds > 0) this.#held.push(message);
    else this.reply(message);
  }

  /** Sends at once, ahead of anything that is held. */
  reply(message: object): void {
    const backlog = this.transport.backlog?.() ?? 0;
    this.#hopelessSince = backlog > HOPELESS_BYTES ? (this.#hopelessSince ?? Date.now()) : undefined;
    const givenUp =
      this.#hopelessSince && (backlog > 4 * HOPELESS_BYTES || Date.now() - this.#hopelessSince > HOPELESS_FOR_MS);
    if (givenUp) this.transport.close();
    else this.transport.send(message);
  }

  /** Keeps notifications back until the returned function is called, so that a result comes before what it causes. */
  hold(): () => void {
    this.#holds++;
    return () => {
      if (--this.#holds > 0) return;
      const held = this.#held;
      this.#held = [];
      for (const message of held) this.reply(message);
    };
  }

  answered(id: RequestId, message: Record<string, unknown>): void {
    this.onAnswer.get(id)?.(isObject(message.result) ? message.result : undefined);
  }

  get #lagging(): boolean {
    return (this.transport.backlog?.() ?? 0) > LAGGING_BYTES;
  }

  #sendPostponedSoon(): void {
    setTimeout(() => {
      if (this.closed) return;
      if (this.#lagging) return this.#sendPostponedSoon();
      for (const message of this.#postponed.values()) this.send(message);
      this.#postponed.clear();
    }, 50).unref();
  }
}
