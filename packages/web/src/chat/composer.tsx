import type { TokenUsage } from '@epiphany/protocol';
import { ArrowUp, ClipboardList, Square } from 'lucide-react';
import type { KeyboardEvent } from 'react';
import { drafts, useDraft, useOwner } from '../data/drafts.js';
import { draftKeys, send } from '../data/outbox.js';
import { useScope } from '../data/scope.js';
import { useAction } from '../data/use-action.js';
import { Button } from '../ui/button.js';
import { Failure } from '../ui/callout.js';
import { inPage, submitOnEnter, useEscape } from '../ui/keys.js';
import { plural } from '../ui/wording.js';
import { modeOf, type PlanMode } from './plan-mode.js';
import { isSlashCommand, runSlashCommand, type SlashCommand, useSlashCommands } from './slash-commands.js';
import { followInto } from './use-outbox.js';

function contextUsed({ last, modelContextWindow: window }: TokenUsage): string {
  return window
    ? `${Math.round((100 * last.totalTokens) / window)}% of the context used`
    : plural(last.totalTokens, 'token');
}

function Suggestions({ commands }: { commands: SlashCommand[] }) {
  return (
    <ul className="suggestions scroll" aria-label="Commands">
      {commands.map(({ name, usage, summary }) => (
        <li key={name} className="row">
          <code>
            /{name} <span className="faint">{usage}</span>
          </code>
          <span className="faint truncate">{summary}</span>
        </li>
      ))}
    </ul>
  );
}

interface ComposerProps {
  usage?: TokenUsage;
  planMode: PlanMode;
  /** A message is on its way. The next can be typed, and waits for it. */
  sending: boolean;
}

export function Composer({ usage, planMode, sending }: ComposerProps) {
  const { thread, live, runningTurnId } = useScope();
  const owner = useOwner();
  const keys = draftKeys(owner);
  const [text, setText] = useDraft(keys.message);
  const [refusal, setRefusal] = useDraft(keys.refusal);
  const [submitting, aside] = [useAction(), useAction()];
  const busy = sending || submitting.busy;
  const commands = useSlashCommands();
  const suggested = /^\/\S*$/.test(text) ? commands.filter(({ name }) => name.startsWith(text.slice(1))) : [];

  const submit = (): void =>
    submitting.run(async (client) => {
      setRefusal('');
      const message = isSlashCommand(text) ? await runSlashCommand(client, thread?.id, text) : text;
      // More may have been typed while a command was carried out.
      const clear = (): void => setText(drafts.get(keys.message).replace(text, ''));
      if (message === undefined) return clear();
      const settings = !thread && planMode.planning ? modeOf(true) : undefined;
      const arriving = send(client, { owner, threadId: thread?.id, runningTurnId, settings }, text, message);
      clear();
      const threadId = await arriving;
      if (threadId && settings) await planMode.set(false);
      followInto(threadId);
    });
  const stop = (): void => {
    if (thread && runningTurnId)
      aside.run((client) => client.request('turn/interrupt', { threadId: thread.id, turnId: runningTurnId }));
  };
  useEscape(stop);
  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    const [first] = suggested;
    if (event.key !== 'Tab' || event.shiftKey || !first) return submitOnEnter(event);
    event.preventDefault();
    setText(`/${first.name} `);
  };

  const invitation = planMode.planning
    ? 'Ask for a plan. Nothing is changed until you accept it'
    : 'Ask for a change, or type / for commands';
  return (
    <>
      <Failure error={submitting.error ?? (refusal || aside.error)} />
      <form
        className="composer input"
        onSubmit={inPage(() => {
          if (text.trim() && live && !busy) submit();
        })}
      >
        {suggested.length > 0 && <Suggestions commands={suggested} />}
        <textarea
          aria-label="Message"
          placeholder={runningTurnId ? 'Steer the running turn' : invitation}
          rows={2}
          autoFocus
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={onKeyDown}
        />
        <div className="row">
          <Button
            variant="quiet"
            icon={ClipboardList}
            title="The model only reads, and proposes a plan"
            aria-pressed={planMode.planning}
            disabled={Boolean(runningTurnId)}
            onClick={() => aside.run(() => planMode.set(!planMode.planning))}
          >
            Plan mode
          </Button>
          <span className="faint grow truncate">{usage && contextUsed(usage)}</span>
          {runningTurnId && (
            <Button icon={Square} title="Stop (Escape)" onClick={stop}>
              Stop
            </Button>
          )}
          <Button type="submit" variant="primary" icon={ArrowUp} busy={busy} disabled={!text.trim() || !live}>
            {runningTurnId ? 'Steer' : 'Send'}
          </Button>
        </div>
      </form>
    </>
  );
}
