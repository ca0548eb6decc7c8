import { type ErrorCode, messageOf } from '@epiphany/protocol';
import type {
  Method,
  Notification,
  NotificationMethod,
  Params,
  Result,
  ServerRequestMethod,
  ServerRequestParams,
  ServerRequestResult,
} from './table.js';
import type { Transport } from './transport.js';

export type RequestId = string | number;

const CONNECTION_CLOSED = -32000;
const METHOD_NOT_FOUND = -32601;
const INTERNAL_ERROR = -32603;

/** The server's refusal of a request or, with the code -32000, the loss of the connection. */
export class RpcError extends Error {
  override readonly name = 'RpcError';

  constructor(
    readonly code: number,
    message: string,
    readonly data?: { code: ErrorCode },
  ) {
    super(message);
  }
}

/** `never` fits every callback below: the table, not a check at run time, ties a payload to its method. */
interface Incoming {
  id?: RequestId;
  method?: string;
  params: never;
  result: never;
  error?: Pick<RpcError, 'code' | 'message' | 'data'>;
}

const isMessage = (message: unknown): message is Incoming => typeof message === 'object' && message !== null;
const connectionClosed = () => new RpcError(CONNECTION_CLOSED, 'The connection to the app-server closed.');

/** A typed client of the app-server. It trusts the server's messages, and so loads no schema. */
export class AppServerClient {
  /** Settles when the connection ends, whichever side ends it. */
  readonly closed: Promise<void>;

  readonly #transport: Transport;
  readonly #pending = new Map<RequestId, { resolve(result: never): void; reject(error: RpcError): void }>();
  readonly #listeners = new Map<string, Set<(params: never) => void>>();
  readonly #handlers = new Map<string, (params: never, id: RequestId) => unknown>();
  #nextId = 1;
  #open = true;

  constructor(transport: Transport) {
    this.#transport = transport;
    transport.onMessage = (message) => {
      if (isMessage(message)) this.#receive(message);
    };
    this.closed = new Promise((resolve) => {
      transport.onClose = () => {
        this.#open = false;
        for (const pending of this.#pending.values()) pending.reject(connectionClosed());
        this.#pending.clear();
        resolve();
      };
    });
  }

  /** The handshake. By default it asks for `experimentalApi`, which all of Epiphany's own methods need. */
  async initialize(
    clientInfo: Params<'initialize'>['clientInfo'],
    capabilities: Params<'initialize'>['capabilities'] = { experimentalApi: true },
  ): Promise<Result<'initialize'>> {
    const result = await this.request('initialize', { clientInfo, capabilities });
    this.#transport.send({ method: 'initialized' });
    return result;
  }

  request<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    if (!this.#open) return Promise.reject(connectionClosed());
    const id = this.#nextId++;
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { resolve, reject });
      this.#transport.send({ id, method, params });
    });
  }

  /** Returns the function that stops listening. */
  on<N extends NotificationMethod>(method: N, listener: (params: Notification<N>) => void): () => void {
    const listeners = this.#listeners.get(method) ?? new Set();
    this.#listeners.set(method, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /** Sets what answers a request of the server's. `id` is the one that `serverRequest/resolved` names. */
  handle<M extends ServerRequestMethod>(
    method: M,
    handler: (
      params: ServerRequestParams<M>,
      id: RequestId,
    ) => ServerRequestResult<M> | Promise<ServerRequestResult<M>>,
  ): void {
    this.#handlers.set(method, handler);
  }

  close(): void {
    this.#transport.close();
  }

  #receive({ id, method, params, result, error }: Incoming): void {
    if (method !== undefined) {
      if (id !== undefined) void this.#answer(id, method, params);
      else for (const listener of this.#listeners.get(method) ?? []) listener(params);
    } else if (id !== undefined) {
      const pending = this.#pending.get(id);
      this.#pending.delete(id);
      if (error) pending?.reject(new RpcError(error.code, error.message, error.data));
      else pending?.resolve(result);
    }
  }

  async #answer(id: RequestId, method: string, params: never): Promise<void> {
    const refuse = (code: number, message: string) => this.#transport.send({ id, error: { code, message } });
    const handler = this.#handlers.get(method);
    if (!handler) return refuse(METHOD_NOT_FOUND, `This client does not answer ${method}.`);
    try {
      this.#transport.send({ id, result: await handler(params, id) });
    } catch (error) {
      refuse(INTERNAL_ERROR, messageOf(error));
    }
  }
}

/** Whether a request was refused with this code. */
export const hasCode = (error: unknown, code: ErrorCode): boolean =>
  error instanceof RpcError && error.data?.code === code;

/** Whether a request failed because the connection was lost. */
export const isDisconnection = (error: unknown): boolean =>
  error instanceof RpcError && error.code === CONNECTION_CLOSED;
