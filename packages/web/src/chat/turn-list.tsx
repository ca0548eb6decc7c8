import type { Turn } from '@epiphany/protocol';
import { LoaderCircle } from 'lucide-react';
import { memo, useLayoutEffect, useRef } from 'react';
import { listTurns } from '../data/follow-thread.js';
import { useProvided, useScope, useThreadFolder } from '../data/scope.js';
import { useAction } from '../data/use-action.js';
import { ThreadContext } from '../data/use-thread.js';
import { Button } from '../ui/button.js';
import { Failure } from '../ui/callout.js';
import { Badge } from '../ui/status.js';
import { turnStatus } from '../ui/statuses.js';
import { FinishLine } from './finish-line.js';
import { TranscriptItem } from './item.js';
import { TurnFailure } from './turn-failure.js';

const NEAR_END_PX = 40;

const TurnItems = memo(function TurnItems({ turn, cwd, hiddenId }: { turn: Turn; cwd: string; hiddenId?: string }) {
  return (
    <article className="turn stack">
      {turn.items
        .filter(({ id }) => id !== hiddenId)
        .map((item) => (
          <TranscriptItem key={item.id} item={item} cwd={cwd} />
        ))}
      {turn.status === 'interrupted' && (
        <p>
          <Badge {...turnStatus.interrupted} />
        </p>
      )}
      {turn.error && <TurnFailure turn={turn} reason={turn.error.message} />}
      {turn.finish && <FinishLine finish={turn.finish} />}
    </article>
  );
});

/** The item that an approval is `askingAbout` has not begun, so it shows in the approval alone. */
export function TurnList({ outbox, askingAbout }: { outbox: { id: string; text: string }[]; askingAbout?: string }) {
  const { thread, live, runningTurnId } = useScope();
  const cwd = useThreadFolder();
  const { transcript, dispatch } = useProvided(ThreadContext);
  const { run, busy, error } = useAction();
  const frame = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  /** Set while earlier turns are on their way, so that what the reader was looking at stays put. */
  const fromEnd = useRef<number>(undefined);

  const lastSent = outbox.at(-1)?.id;
  const arrived = new Set(transcript.turns.at(-1)?.items.map((item) => item.type === 'userMessage' && item.clientId));

  useLayoutEffect(() => {
    if (lastSent) atEnd.current = true;
  }, [lastSent]);
  // The list also shrinks when something appears below it, such as a question.
  useLayoutEffect(() => {
    const box = frame.current;
    if (!box) return undefined;
    const observer = new ResizeObserver(() => {
      if (atEnd.current) box.scrollTop = box.scrollHeight;
    });
    observer.observe(box);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const box = frame.current;
    if (box && (atEnd.current || fromEnd.current)) box.scrollTop = box.scrollHeight - (fromEnd.current ?? 0);
    fromEnd.current = undefined;
  }, [transcript, askingAbout, lastSent]);

  const showEarlier = (): void =>
    run(async (client) => {
      if (!thread) return;
      const page = await listTurns(client, thread.id, transcript.earlier);
      if (frame.current) fromEnd.current = frame.current.scrollHeight - frame.current.scrollTop;
      dispatch({ type: 'earlierPage', page });
    });

  return (
    <div
      className="scroll grow"
      ref={frame}
      role="log"
      aria-label="Transcript"
      aria-busy={Boolean(runningTurnId)}
      tabIndex={0}
      onScroll={({ currentTarget: box }) => {
        atEnd.current = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX;
      }}
    >
      <div className="turns chat-column stack">
        {transcript.earlier && (
          <Button busy={busy} onClick={showEarlier}>
            Show earlier turns
          </Button>
        )}
        <Failure error={error} />
        {transcript.turns.map((turn) => (
          <TurnItems key={turn.id} turn={turn} cwd={cwd} hiddenId={askingAbout} />
        ))}
        {outbox
          .filter(({ id }) => !arrived.has(id))
          .map(({ id, text }) => (
            <div key={id} className="sending stack">
              <p className="user-message prose">{text}</p>
              <span className="faint">
                {live ? 'Sending…' : 'Waiting for the connection, to see whether this arrived'}
              </span>
            </div>
          ))}
        {runningTurnId && (
          <p className="working row faint">
            <LoaderCircle className="spin" />
            {askingAbout
              ? 'Waiting for your answer'
              : (transcript.waiting ?? (transcript.retrying ? `Trying again: ${transcript.retrying}` : 'Working…'))}
          </p>
        )}
      </div>
    </div>
  );
}
