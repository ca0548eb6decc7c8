import {
  type AppServerClient,
  isDisconnection,
  type Method,
  type Params,
  type Result,
} from '@epiphany/app-server-protocol';
import { messageOf } from '@epiphany/protocol';
import { useCallback, useEffect, useEffectEvent, useState } from 'react';
import { useClient } from './scope.js';

export interface Query<T> {
  data?: T;
  error?: string;
  /** The answer in hand, if any, is to an earlier question. */
  pending: boolean;
  reload: () => void;
}

interface QueryOptions {
  /** A value whose change means that the answer may have changed. The old answer shows meanwhile. */
  refreshOn?: unknown;
  /** For what the server sends no notification of. */
  everyMs?: number;
  /** Shows the answer to the last question until this one has its own. */
  keepPrevious?: boolean;
}

/** Loads whenever `key` changes, and again after a reconnection. */
export function useQuery<T>(
  key: string,
  load: (client: AppServerClient) => Promise<T>,
  { refreshOn, everyMs, keepPrevious }: QueryOptions = {},
): Query<T> {
  const client = useClient();
  const [answer, setAnswer] = useState<{ key: string; data?: T; error?: string }>();
  const [attempt, setAttempt] = useState(0);
  const reload = useCallback(() => setAttempt((count) => count + 1), []);
  const loadLatest = useEffectEvent(load);

  useEffect(() => {
    let wanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const run = async (): Promise<void> => {
      try {
        const data = await loadLatest(client);
        if (wanted) setAnswer({ key, data });
      } catch (error) {
        if (wanted && !isDisconnection(error)) setAnswer({ key, error: messageOf(error) });
      }
      if (wanted && everyMs) timer = setTimeout(repeat, everyMs);
    };
    const repeat = (): void => {
      if (document.hidden) timer = setTimeout(repeat, everyMs);
      else void run();
    };
    void run();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [client, key, refreshOn, everyMs, attempt]);

  const pending = answer?.key !== key;
  const shown = pending && !keepPrevious ? undefined : answer;
  return { data: shown?.data, error: shown?.error, pending, reload };
}

export function useRequest<M extends Method>(method: M, params: Params<M>, options?: QueryOptions): Query<Result<M>> {
  return useQuery(JSON.stringify([method, params]), (client) => client.request(method, params), options);
}
