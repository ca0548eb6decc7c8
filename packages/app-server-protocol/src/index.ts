export { AppServerClient, hasCode, isDisconnection, type RequestId, RpcError } from './client.js';
export { protocolJsonSchema } from './json-schema.js';
export { notifications } from './notifications.js';
export { serverRequests } from './server-requests.js';
export type { Thread } from './shapes.js';
export { methods } from './table.js';
export type {
  Method,
  Notification,
  NotificationMethod,
  Params,
  ParsedParams,
  Result,
  ServerRequestMethod,
  ServerRequestParams,
  ServerRequestResult,
} from './table.js';
export { memoryTransports, type Transport, type WebSocketLike, webSocketTransport } from './transport.js';
