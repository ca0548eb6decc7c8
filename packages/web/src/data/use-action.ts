import type { AppServerClient } from '@epiphany/app-server-protocol';
import { messageOf } from '@epiphany/protocol';
import { useRef, useState } from 'react';
import { useClient } from './scope.js';

export interface Action {
  run: (work: (client: AppServerClient) => Promise<unknown>) => void;
  busy: boolean;
  error?: string;
}

/** Something that the user asked for, with its progress and its failure. It is not begun again while it is under way. */
export function useAction(): Action {
  const client = useClient();
  const [progress, setProgress] = useState<Omit<Action, 'run'>>({ busy: false });
  const working = useRef(false);
  const run: Action['run'] = (work) => {
    if (working.current) return;
    working.current = true;
    setProgress({ busy: true });
    work(client)
      .finally(() => (working.current = false))
      .then(
        () => setProgress({ busy: false }),
        (error: unknown) => setProgress({ busy: false, error: messageOf(error) }),
      );
  };
  return { run, ...progress };
}
