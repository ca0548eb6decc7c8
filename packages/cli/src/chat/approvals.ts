import type { RequestId, ServerRequestResult } from '@epiphany/app-server-protocol';
import type { ApprovalDecision } from '@epiphany/protocol';
import { displayPath } from '../format/diff.js';
import { lines, marked, oneLine } from '../format/layout.js';
import { dim, magenta, yellow } from '../terminal/style.js';
import { printable } from '../terminal/text.js';
import type { Chat } from './chat.js';
import type { Choice } from './dialogs.js';

/** More would be cut off in a choice's line. */
const MAX_LABELLED_PREFIXES = 32;

/** `always` are the answers that are remembered. */
const choicesOf = <T>(yes: T, always: Choice<T>[], no: T, stop: T): Choice<T>[] => [
  { key: 'y', label: 'Yes', value: yes },
  ...always,
  { key: 'n', label: 'No, and let the agent go on', value: no },
  { key: 'escape', label: 'No, and stop the turn', value: stop },
];

const remembering = <T>(what: string, thread: T, project: T): Choice<T>[] => [
  { key: 'a', label: `Yes, and always allow ${what} in this thread`, value: thread },
  { key: 'p', label: `Yes, and always allow ${what} in this project`, value: project },
];

/** Puts the server's requests for approval to the user. What is to be approved is always shown whole. */
export function answerApprovals({ conversation, transcript, dialogs, composer }: Chat): void {
  const { client } = conversation;
  const asking = new Map<RequestId, AbortController>();
  let previous: Promise<unknown> = Promise.resolve();
  client.on('serverRequest/resolved', ({ requestId }) => asking.get(requestId)?.abort());

  /** One at a time, so that a question always stands under its own subject. */
  async function ask<T>(id: RequestId, title: string, choices: Choice<T>[], show: () => void): Promise<T | undefined> {
    const withdrawal = new AbortController();
    asking.set(id, withdrawal);
    const answer = previous.then(async () => {
      await composer.pause(); // A key meant for the message, or for the last question, must not answer this one.
      if (!withdrawal.signal.aborted) show();
      const chosen = await dialogs.choose(title, choices, withdrawal.signal);
      composer.answered();
      return chosen;
    });
    previous = answer;
    return answer.finally(() => asking.delete(id));
  }

  async function decide(id: RequestId, title: string, always: Choice<ApprovalDecision>[], show: () => void) {
    const choices = choicesOf<ApprovalDecision>('accept', always, 'decline', 'cancel');
    return { decision: (await ask(id, title, choices, show)) ?? 'cancel' };
  }

  client.handle('item/commandExecution/requestApproval', (request, id) => {
    const { command, cwd, reason, outsideSandbox } = request;
    const prefixes = (request.proposedPrefixes ?? []).map((words) => `"${words.join(' ')} …"`).join(', ');
    const fits = prefixes.length <= MAX_LABELLED_PREFIXES;
    const always = remembering<ApprovalDecision>(
      fits ? prefixes || 'this command' : 'such commands',
      { acceptAndRemember: { scope: 'thread' } },
      { acceptAndRemember: { scope: 'project' } },
    );
    const unconfined = reason
      ? 'Run this command outside the sandbox?'
      : 'Run this command? It runs outside any sandbox.';
    const title = outsideSandbox ? unconfined : 'Run this command?';
    const place = cwd !== conversation.cwd && dim(`in ${displayPath(cwd, conversation.cwd)}`);
    const such = !fits && dim(`Such commands: ${prefixes}`);
    return decide(id, title, always, () =>
      transcript.say(marked(yellow('?'), lines(reason && yellow(reason), `${magenta('$')} ${command}`, place, such))),
    );
  });

  client.handle('item/fileChange/requestApproval', ({ itemId, reason }, id) => {
    const label = 'Yes, and always allow these files in this thread';
    return decide(id, 'Make these changes?', [{ key: 'a', label, value: 'acceptForSession' }], () => {
      transcript.propose(itemId);
      if (reason) transcript.say(marked(yellow('?'), yellow(reason)));
    });
  });

  client.handle('mcpServer/elicitation/request', async ({ serverName, _meta: call }, id) => {
    type Answer = ServerRequestResult<'mcpServer/elicitation/request'>;
    const always = remembering<Answer>(
      serverName === 'web_fetch' && call.question ? 'this host' : 'this tool',
      { action: 'accept', _meta: { persist: 'session' } },
      { action: 'accept', _meta: { persist: 'always' } },
    );
    const stop: Answer = { action: 'cancel' };
    const choices = choicesOf<Answer>({ action: 'accept' }, call.persist ? always : [], { action: 'decline' }, stop);
    const shown = lines(`${serverName}: ${call.tool_name}`, JSON.stringify(call.tool_params, null, 2));
    const show = () => transcript.say(marked(yellow('?'), shown));
    return (
      (await ask(id, printable(oneLine(call.question ?? 'Call this tool outside the sandbox?')), choices, show)) ?? stop
    );
  });
}
