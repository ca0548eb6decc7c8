import type { TokenUsage } from '@epiphany/protocol';
import { ArrowUp, Square } from 'lucide-react';
import { useState, type KeyboardEvent } from 'react';
import { navigate } from '../app/navigation.js';
import { useScope } from '../data/scope.js';
import { say, startThread } from '../data/threads.js';
import { useAction } from '../data/use-action.js';
import { Button } from '../ui/button.js';
import { Failure } from '../ui/callout.js';
import { submitOnEnter } from '../ui/keys.js';
import { plural } from '../ui/wording.js';

/** What was typed and not sent outlives a look at another view, and a reload. */
function useDraft(key: string): [string, (text: string) => void] {
  const [text, setText] = useState(() => sessionStorage.getItem(key) ?? '');
  const change = (next: string): void => {
    setText(next);
    sessionStorage.setItem(key, next);
  };
  return [text, change];
}

function contextUsed({ last, modelContextWindow: window }: TokenUsage): string {
  return window
    ? `${Math.round((100 * last.totalTokens) / window)}% of the context used`
    : plural(last.totalTokens, 'token');
}

export function Composer({ usage }: { usage?: TokenUsage }) {
  const { thread, runningTurnId } = useScope();
  const [text, setText] = useDraft(`draft ${thread?.id ?? ''}`);
  const { run, busy, error } = useAction();

  const send = (): void =>
    run(async (client) => {
      setText('');
      try {
        const threadId = thread?.id ?? (await startThread(client));
        await say(client, threadId, text, runningTurnId);
        if (!thread) navigate({ threadId, view: 'chat' });
      } catch (failure) {
        setText(text);
        throw failure;
      }
    });
  const stop = (): void => {
    if (thread && runningTurnId)
      run((client) => client.request('turn/interrupt', { threadId: thread.id, turnId: runningTurnId }));
  };
  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    if (event.key === 'Escape' && !event.nativeEvent.isComposing) stop();
    submitOnEnter(event);
  };

  return (
    <>
      <Failure error={error} />
      <form
        className="composer input"
        onSubmit={(event) => {
          event.preventDefault();
          if (text.trim() && !busy) send();
        }}
      >
        <textarea
          aria-label="Message"
          placeholder={runningTurnId ? 'Steer the running turn' : 'Ask for a change, or ask about the code'}
          rows={2}
          autoFocus
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={onKeyDown}
        />
        <div className="row">
          <span className="faint grow truncate">{usage && contextUsed(usage)}</span>
          {runningTurnId && (
            <Button icon={Square} title="Stop (Escape)" onClick={stop}>
              Stop
            </Button>
          )}
          <Button type="submit" variant="primary" icon={ArrowUp} busy={busy} disabled={!text.trim()}>
            {runningTurnId ? 'Steer' : 'Send'}
          </Button>
        </div>
      </form>
    </>
  );
}
