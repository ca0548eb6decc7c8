import type { RequestId } from '@epiphany/app-server-protocol';
import type { ApprovalDecision } from '@epiphany/protocol';
import { displayPath } from '../format/diff.js';
import { lines, marked } from '../format/layout.js';
import { dim, magenta, yellow } from '../terminal/style.js';
import type { Chat } from './chat.js';
import type { Choice } from './dialogs.js';

const YES: Choice<ApprovalDecision> = { key: 'y', label: 'Yes', value: 'accept' };
const NO: Choice<ApprovalDecision> = { key: 'n', label: 'No, and let the agent go on', value: 'decline' };
const STOP: Choice<ApprovalDecision> = { key: 'escape', label: 'No, and stop the turn', value: 'cancel' };

/** Puts the server's requests for approval to the user. What is to be approved is always shown whole. */
export function answerApprovals({ conversation, transcript, dialogs, composer }: Chat): void {
  const { client } = conversation;
  const asking = new Map<RequestId, AbortController>();
  let previous: Promise<unknown> = Promise.resolve();
  client.on('serverRequest/resolved', ({ requestId }) => asking.get(requestId)?.abort());

  /** One at a time, so that a question always stands under its own subject. */
  async function ask(id: RequestId, title: string, always: Choice<ApprovalDecision>, show: () => void) {
    const withdrawal = new AbortController();
    asking.set(id, withdrawal);
    const answer = previous.then(async () => {
      await composer.pause(); // A key meant for the message must not answer the question.
      if (!withdrawal.signal.aborted) show();
      return dialogs.choose(title, [YES, always, NO, STOP], withdrawal.signal);
    });
    previous = answer;
    const decision = (await answer) ?? 'cancel';
    asking.delete(id);
    return { decision };
  }

  client.handle(
    'item/commandExecution/requestApproval',
    ({ command, cwd, reason, proposedExecpolicyAmendment }, id) => {
      const prefix = proposedExecpolicyAmendment ?? [];
      const always: Choice<ApprovalDecision> =
        prefix.length > 0
          ? {
              key: 'a',
              label: `Yes, and always allow "${prefix.join(' ')} …" in this thread`,
              value: { acceptWithExecpolicyAmendment: { execpolicy_amendment: prefix } },
            }
          : { key: 'a', label: 'Yes, and always allow this command in this thread', value: 'acceptForSession' };
      // The server gives a reason exactly when the command would not be confined.
      const title = reason ? 'Run this command outside the sandbox?' : 'Run this command?';
      const place = cwd !== conversation.cwd && dim(`in ${displayPath(cwd, conversation.cwd)}`);
      return ask(id, title, always, () =>
        transcript.say(marked(yellow('?'), lines(reason && yellow(reason), `${magenta('$')} ${command}`, place))),
      );
    },
  );

  client.handle('item/fileChange/requestApproval', ({ itemId, reason }, id) => {
    const label = 'Yes, and always allow these files in this thread';
    return ask(id, 'Make these changes?', { key: 'a', label, value: 'acceptForSession' }, () => {
      transcript.propose(itemId);
      if (reason) transcript.say(marked(yellow('?'), yellow(reason)));
    });
  });
}
