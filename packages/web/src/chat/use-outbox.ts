import { useEffect } from 'react';
import { amended, navigate } from '../app/navigation.js';
import { useDraftsUnder, useOwner } from '../data/drafts.js';
import { draftKeys, inquire, sendingAt } from '../data/outbox.js';
import { useClient, useScope } from '../data/scope.js';

/** Follows a first message into the thread that it started, unless the user has gone to another. */
export function followInto(threadId: string | undefined): void {
  const route = amended({});
  if (threadId && !route.threadId) navigate({ ...route, threadId });
}

/** The messages that are on their way. It sees to those that a lost connection or a reload left in doubt. */
export function useOutbox(): { id: string; text: string }[] {
  const [client, owner, { live }] = [useClient(), useOwner(), useScope()];
  const { sending } = draftKeys(owner);
  const ids = useDraftsUnder(sending);
  useEffect(() => {
    for (const id of live ? ids : []) void inquire(client, owner, id).then(followInto);
  }, [client, live, owner, ids]);
  return ids.map((id) => ({ id, text: sendingAt(sending + id).text }));
}
