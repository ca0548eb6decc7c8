import { type Method, methods, type RequestId } from '@epiphany/app-server-protocol';
import { checkDepth, EpiphanyError, isObject, problemsOf } from '@epiphany/protocol';
import type { Connection } from './connection.js';
import { agentHandlers } from './methods/agents.js';
import { commandHandlers } from './methods/command.js';
import { draftHandlers } from './methods/drafts.js';
import { epiphanyHandlers } from './methods/epiphany.js';
import type { Call, Handlers } from './methods/handler.js';
import { historyHandlers } from './methods/history.js';
import { listHandlers } from './methods/list.js';
import { planHandlers } from './methods/plan.js';
import { memoryHandlers } from './methods/memory.js';
import { serverHandlers } from './methods/server.js';
import { statusHandlers } from './methods/status.js';
import { setupHandlers } from './methods/setup.js';
import { threadHandlers } from './methods/thread.js';
import { turnHandlers } from './methods/turn.js';
import { workspaceHandlers } from './methods/workspace.js';
import { failureOf, refusal, type RpcFailure } from './rpc.js';
import type { Services } from './services.js';

const handlers: Handlers<Method> = {
  ...serverHandlers,
  ...threadHandlers,
  ...listHandlers,
  ...draftHandlers,
  ...historyHandlers,
  ...turnHandlers,
  ...planHandlers,
  ...statusHandlers,
  ...commandHandlers,
  ...agentHandlers,
  ...epiphanyHandlers,
  ...workspaceHandlers,
  ...setupHandlers,
  ...memoryHandlers,
};

/** These may take long, so later requests on the thread do not wait for them. */
const OVERTAKEN: ReadonlySet<Method> = new Set([
  'thread/epiphany/check',
  'thread/epiphany/recall',
  'thread/epiphany/retrieve',
  'thread/epiphany/symbols',
  'mcpServerStatus/list',
] as const);
/** Clients expect these results before the notifications that follow from them. */
const RESULT_FIRST: ReadonlySet<Method> = new Set([
  'thread/start',
  'thread/resume',
  'thread/fork',
  'thread/epiphany/follow',
  'thread/turns/list',
  'thread/compact/start',
  'thread/settings/update',
  'thread/shellCommand',
  'review/start',
  'thread/epiphany/wake',
] as const);
const UNAWAITED: ReadonlySet<Method> = new Set(['thread/epiphany/check', 'workspace/epiphany/index'] as const);
const MAX_IN_FLIGHT = 10_000;

const isMethod = (name: string): name is Method => Object.hasOwn(methods, name);
const isRequestId = (id: unknown): id is RequestId => typeof id === 'string' || typeof id === 'number';

/** Takes one client's messages to their handlers. */
export class Dispatcher {
  readonly #inFlight = new Map<Promise<void>, Method>();

  constructor(
    private readonly services: Services,
    private readonly connection: Connection,
  ) {}

  receive(message: unknown): void {
    // With no id there is nobody to answer: the message is a notification, or malformed.
    if (!isObject(message) || !isRequestId(message.id)) return;
    const { id, method, params } = message;
    if (method === undefined && ('result' in message || 'error' in message))
      return this.connection.answered(id, message);
    const refuse = (error: RpcFailure): void => this.connection.reply({ id, error });
    if (typeof method !== 'string' || !isMethod(method)) {
      const name = JSON.stringify(typeof method === 'string' ? method.slice(0, 100) : null);
      return refuse(refusal('unknownMethod', `Epiphany does not serve the method ${name}.`));
    }
    const objection = this.#objection(method);
    if (objection) return refuse(objection);

    const threadId = isObject(params) ? params.threadId : undefined;
    // It would else wait its turn behind the message that it is to stop.
    if (method === 'turn/interrupt' && isObject(params)) this.services.hooks.interrupt(String(threadId), params.turnId);
    const serve = (): Promise<void> => this.#serve(id, method, params ?? {});
    const served =
      typeof threadId === 'string'
        ? this.services.live.queues[OVERTAKEN.has(method) ? 'after' : 'add'](threadId, serve)
        : serve();
    const done = served.finally(() => this.#inFlight.delete(done));
    this.#inFlight.set(done, method);
  }

  /** Resolves when every request so far is answered, apart from those that may run for minutes. */
  async settled(): Promise<void> {
    await Promise.all([...this.#inFlight].filter(([, method]) => !UNAWAITED.has(method)).map(([done]) => done));
  }

  #objection(method: Method): RpcFailure | undefined {
    const { capabilities } = this.connection;
    if (method === 'initialize') return capabilities && refusal('alreadyInitialized', 'Already initialized.');
    if (!capabilities) return refusal('notInitialized', 'Not initialized: send initialize first.');
    if (methods[method].experimental && !capabilities.experimentalApi) {
      return refusal('experimentalApiRequired', `${method} needs the capability experimentalApi in initialize.`);
    }
    if (this.#inFlight.size < MAX_IN_FLIGHT) return undefined;
    return refusal('limitExceeded', `${MAX_IN_FLIGHT} requests are waiting for their results. Wait for those first.`);
  }

  async #serve(id: RequestId, method: Method, params: unknown): Promise<void> {
    const { connection, services } = this;
    let release: (() => void) | undefined;
    const resultFirst = (): void => {
      release ??= connection.hold();
    };
    if (RESULT_FIRST.has(method)) resultFirst();
    try {
      checkDepth(params, 'params');
      const parsed = methods[method].params.safeParse(params);
      if (!parsed.success) {
        const problems = problemsOf(parsed.error, 'params').slice(0, 10);
        throw new EpiphanyError('invalidParams', `Invalid params for ${method}. ${problems.join('; ')}`);
      }
      // The table ties each method to its params, which the compiler cannot follow through a variable key.
      const handler = handlers[method] as (params: unknown, call: Call) => unknown;
      connection.reply({ id, result: await handler(parsed.data, { ...services, connection, resultFirst }) });
    } catch (error) {
      connection.reply({ id, error: failureOf(error) });
    } finally {
      release?.();
    }
  }
}
