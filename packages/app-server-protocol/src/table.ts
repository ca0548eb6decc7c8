import type * as z from 'zod';
import { agentMethods } from './methods/agents.js';
import { commandMethods } from './methods/command.js';
import { draftMethods } from './methods/drafts.js';
import { epiphanyMethods } from './methods/epiphany.js';
import { planMethods } from './methods/plan.js';
import { memoryMethods } from './methods/memory.js';
import { serverMethods } from './methods/server.js';
import { statusMethods } from './methods/status.js';
import { setupMethods } from './methods/setup.js';
import { threadMethods } from './methods/thread.js';
import { turnMethods } from './methods/turn.js';
import { workspaceMethods } from './methods/workspace.js';
import type { notifications } from './notifications.js';
import type { serverRequests } from './server-requests.js';

/** What a client may ask of the server. Unknown params are ignored, and absent params count as `{}`. */
export const methods = {
  ...serverMethods,
  ...draftMethods,
  ...threadMethods,
  ...turnMethods,
  ...planMethods,
  ...statusMethods,
  ...commandMethods,
  ...agentMethods,
  ...epiphanyMethods,
  ...workspaceMethods,
  ...setupMethods,
  ...memoryMethods,
};

export type Method = keyof typeof methods;
/** As a client sends them. */
export type Params<M extends Method> = z.input<(typeof methods)[M]['params']>;
/** As the server has them after parsing. */
export type ParsedParams<M extends Method> = z.output<(typeof methods)[M]['params']>;
export type Result<M extends Method> = z.output<(typeof methods)[M]['result']>;

export type NotificationMethod = keyof typeof notifications;
export type Notification<N extends NotificationMethod> = z.output<(typeof notifications)[N]['params']>;

export type ServerRequestMethod = keyof typeof serverRequests;
export type ServerRequestParams<M extends ServerRequestMethod> = z.output<(typeof serverRequests)[M]['params']>;
export type ServerRequestResult<M extends ServerRequestMethod> = z.output<(typeof serverRequests)[M]['result']>;
