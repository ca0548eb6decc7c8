import { answerFormatFragment } from '@epiphany/context';
import type { Callbacks } from '@epiphany/protocol';
import type { Loop } from '../loop/loop.js';

/**
 * For a server on which an output schema leaves the model no way to call a tool, so that it would make its answer up.
 * The model works without the schema, and once nothing else keeps the turn going, is asked for its answer under it.
 */
export function withSchemaLast(loop: Loop): Loop {
  const { outputSchema, log } = loop;
  if (!outputSchema || !loop.model.schemaStopsCalls) return loop;
  const inputs = (): number => log.view.openTurn?.inputIds.length ?? 0;
  /** The number of the user's messages when the answer was asked for. One more means more work. */
  let askedAt: number | undefined;
  let answered = false;
  const first: Callbacks = {
    async beforeEnd() {
      answered = askedAt === inputs();
      askedAt = undefined;
      return undefined;
    },
  };
  const last: Callbacks = {
    async beforeEnd() {
      if (answered || log.view.conversation.waiting.length > 0) return undefined;
      askedAt = inputs();
      return answerFormatFragment(outputSchema);
    },
  };
  return {
    ...loop,
    callbacks: [first, ...loop.callbacks, last],
    get outputSchema() {
      return askedAt === inputs() ? outputSchema : undefined;
    },
  };
}
