import type { Rule } from '@epiphany/protocol';
import { oneLine } from '../format/layout.js';
import { dim } from '../terminal/style.js';
import { describePinned, onProposedRule } from '../threads/rules.js';
import type { Conversation } from './conversation.js';
import type { Transcript } from './transcript.js';

/** Offers the rules that the model takes from the user's words. A question would swallow what the user is typing. */
export class Proposals {
  constructor(
    private readonly conversation: Conversation,
    private readonly transcript: Transcript,
  ) {
    onProposedRule(conversation.client, ({ description }: Rule, threadId) => {
      if (threadId === conversation.threadId)
        transcript.say(
          `Kept for this thread: "${oneLine(description, Infinity)}"  ${dim('Ctrl+P pins it for the project')}`,
        );
    });
  }

  async pinLatest(): Promise<void> {
    const { client, cwd, state } = this.conversation;
    const proposed = state?.invariants?.findLast((rule) => rule.proposed);
    if (!proposed) return this.transcript.say(dim('No rule has been proposed. /pin RULE adds one.'));
    const { rule } = await client.request('workspace/epiphany/pin', { cwd, description: proposed.description });
    this.transcript.say(`${describePinned(rule, undefined)}. "${oneLine(rule.description)}"`);
  }
}
