import { useEffect, useState } from 'react';
import { useClient } from './scope.js';

export interface Warnings {
  /** By thread, oldest first. The key of those that name none is empty. */
  byThread: Record<string, string[] | undefined>;
  dismiss: (threadId: string) => void;
}

/** They are heard for the whole connection, since a new thread's come before the page has opened it. */
export function useWarnings(): Warnings {
  const client = useClient();
  const [byThread, setByThread] = useState<Warnings['byThread']>({});
  useEffect(
    () =>
      client.on('warning', ({ threadId, message, silentSeconds }) => {
        const key = threadId ?? '';
        if (silentSeconds === undefined)
          setByThread((known) => ({ ...known, [key]: [...new Set(known[key]).add(message)] }));
      }),
    [client],
  );
  return { byThread, dismiss: (threadId) => setByThread((known) => ({ ...known, '': [], [threadId]: [] })) };
}
