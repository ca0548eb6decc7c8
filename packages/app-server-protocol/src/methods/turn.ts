import {
  approvalPolicySchema,
  reviewTargetSchema,
  sandboxPolicySchema,
  turnSchema,
  userInputSchema,
} from '@epiphany/protocol';
import * as z from 'zod';
import { request } from '../entry.js';
import { collaborationMode, empty, ofThread, optionalText, personality } from '../shapes.js';

const message = () => ({
  input: z.array(userInputSchema),
  /** Comes back as the `clientId` of the user's item. */
  clientUserMessageId: optionalText(),
});

const settings = () => ({
  model: optionalText(),
  modelProvider: optionalText(),
  effort: optionalText(),
  summary: z.enum(['auto', 'concise', 'detailed', 'none']).nullish(),
  cwd: optionalText(),
  approvalPolicy: approvalPolicySchema.nullish(),
  sandboxPolicy: sandboxPolicySchema.nullish(),
  permissions: optionalText(),
  personality: personality(),
  collaborationMode: collaborationMode().nullish(),
});

export const turnMethods = {
  'turn/start': request(
    () =>
      ofThread({
        ...message(),
        /** A JSON Schema for this turn's last message. The settings after it stay for later turns too. */
        outputSchema: z.record(z.string(), z.unknown()).nullish(),
        ...settings(),
      }),
    () => z.object({ turn: turnSchema }),
  ),
  'thread/settings/update': request(() => ofThread(settings()), empty),
  'turn/steer': request(
    () => ofThread({ ...message(), expectedTurnId: z.string() }),
    () => z.object({ turnId: z.string() }),
  ),
  'turn/interrupt': request(() => ofThread({ turnId: z.string() }), empty),
  'review/start': request(
    () => ofThread({ target: reviewTargetSchema, delivery: z.enum(['inline', 'detached']).nullish() }),
    () => z.object({ turn: turnSchema, reviewThreadId: z.string() }),
  ),
};
