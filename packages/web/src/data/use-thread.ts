import { createContext, useEffect, useMemo, useReducer, type Dispatch } from 'react';
import { batchDeltas } from './batch-deltas.js';
import { followThread, type ThreadFacts } from './follow-thread.js';
import { useClient } from './scope.js';
import { emptyTranscript, reduceTranscript, type Transcript, type TranscriptEvent } from './transcript.js';

export interface FollowedThread {
  facts: ThreadFacts;
  transcript: Transcript;
  dispatch: Dispatch<TranscriptEvent>;
}

/** Apart from the scope, since it changes with every streamed word. */
export const ThreadContext = createContext<FollowedThread | undefined>(undefined);

/** The component that calls this must be keyed by `threadId`. */
export function useThread(threadId: string | undefined): FollowedThread {
  const client = useClient();
  const [facts, amend] = useReducer((known: ThreadFacts, news: ThreadFacts) => ({ ...known, ...news }), {});
  const [transcript, dispatch] = useReducer(reduceTranscript, emptyTranscript);
  useEffect(
    () => (threadId ? followThread(client, threadId, amend, batchDeltas(dispatch)) : undefined),
    [client, threadId],
  );
  return useMemo(() => ({ facts, transcript, dispatch }), [facts, transcript]);
}
