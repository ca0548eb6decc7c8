import {
  codeRefSchema,
  evidenceSchema,
  fileChangeSchema,
  retrievalSchema,
  sandboxPolicySchema,
  threadItemSchema,
  threadStateSchema,
  turnSchema,
  userInputSchema,
} from '@epiphany/protocol';
import * as z from 'zod';
import type { NotificationEntry, RequestEntry } from './entry.js';
import { notifications } from './notifications.js';
import { serverRequests } from './server-requests.js';
import { thread } from './shapes.js';
import { methods } from './table.js';

/**
 * The whole protocol as one JSON Schema. `properties.methods.properties["thread/start"].properties` holds that method's
 * `params` and `result`, and likewise for `notifications` and `serverRequests`. Shared shapes are in `$defs`.
 */
export function protocolJsonSchema(): Record<string, unknown> {
  const metadata = z.registry<{ id?: string; description?: string }>();
  const named = {
    CodeRef: codeRefSchema,
    EpiphanyThreadState: threadStateSchema,
    Evidence: evidenceSchema,
    FileChange: fileChangeSchema,
    Retrieval: retrievalSchema,
    SandboxPolicy: sandboxPolicySchema,
    Thread: thread(),
    ThreadItem: threadItemSchema,
    Turn: turnSchema,
    UserInput: userInputSchema,
  };
  for (const [id, schema] of Object.entries(named)) metadata.add(schema, { id });

  const describeEntry = (entry: RequestEntry | NotificationEntry) => {
    const schema = z.object({ params: entry.params, ...('result' in entry && { result: entry.result }) });
    if (entry.experimental) metadata.add(schema, { description: 'Needs the experimentalApi capability.' });
    return schema;
  };
  const describeTable = (table: Record<string, RequestEntry | NotificationEntry>) =>
    z.object(Object.fromEntries(Object.entries(table).map(([method, entry]) => [method, describeEntry(entry)])));

  const protocol = z.object({
    methods: describeTable(methods),
    notifications: describeTable(notifications),
    serverRequests: describeTable(serverRequests),
  });
  // As input, objects stay open to the fields that a later release adds.
  return { title: 'Epiphany app-server protocol', ...z.toJSONSchema(protocol, { io: 'input', metadata }) };
}
