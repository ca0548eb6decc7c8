import { approvalDecisionSchema } from '@epiphany/protocol';
import * as z from 'zod';
import { request } from './entry.js';
import { ofThread, optionalText } from './shapes.js';

const approval = () =>
  ofThread({ turnId: z.string(), itemId: z.string(), startedAtMs: z.int(), reason: optionalText() });
const answer = () => z.object({ decision: approvalDecisionSchema });

/** For the thread, or for the project. */
const persistence = () => z.enum(['session', 'always']);
const toolAnswerSchema = () =>
  z.object({
    action: z.enum(['accept', 'decline', 'cancel']),
    _meta: z.object({ persist: persistence().nullish() }).nullish(),
  });

/** What the server asks of its clients. */
export const serverRequests = {
  'item/commandExecution/requestApproval': request(
    () =>
      approval().extend({
        command: z.string(),
        cwd: z.string(),
        /** A prefix that the user may approve for the rest of the thread. */
        proposedExecpolicyAmendment: z.array(z.string()).nullish(),
        /** Prefixes for all its parts that are not yet allowed. `acceptAndRemember` approves them together. */
        proposedPrefixes: z.array(z.array(z.string())).nullish(),
        outsideSandbox: z.boolean().nullish(),
      }),
    answer,
  ),
  /** The changes are in the item that has just started. */
  'item/fileChange/requestApproval': request(approval, answer),
  /** Asks before an MCP tool is called, in the form in which Codex does. */
  'mcpServer/elicitation/request': request(
    () =>
      ofThread({
        turnId: z.string(),
        itemId: z.string(),
        serverName: z.string(),
        mode: z.literal('form'),
        message: z.string(),
        requestedSchema: z.object({ type: z.literal('object'), properties: z.object({}) }),
        _meta: z.object({
          codex_approval_kind: z.literal('mcp_tool_call'),
          tool_name: z.string(),
          tool_params: z.unknown(),
          /** Present if the question is Epiphany's own: of `web_fetch`, with the host as the tool, or of a `hook`. */
          question: z.string().optional(),
          /** How the tool may be allowed from now on. */
          persist: z.array(persistence()).optional(),
        }),
      }),
    toolAnswerSchema,
  ),
};
