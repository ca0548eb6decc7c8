import { approvalDecisionSchema } from '@epiphany/protocol/internal';
import * as z from 'zod';
import { request } from './entry.js';
import { ofThread, optionalText } from './shapes.js';

const approval = () =>
  ofThread({ turnId: z.string(), itemId: z.string(), startedAtMs: z.int(), reason: optionalText() });
const answer = () => z.object({ decision: approvalDecisionSchema });

/** What the server asks of its clients. */
export const serverRequests = {
  'item/commandExecution/requestApproval': request(
    () =>
      approval().extend({
        command: z.string(),
        cwd: z.string(),
        /** A prefix that the user may approve for the rest of the thread. */
        proposedExecpolicyAmendment: z.array(z.string()).nullish(),
      }),
    answer,
  ),
  /** The changes are in the item that has just started. */
  'item/fileChange/requestApproval': request(approval, answer),
};
