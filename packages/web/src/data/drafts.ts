import { useMemo, useSyncExternalStore } from 'react';
import { DraftStore } from './draft-store.js';
import { useScope } from './scope.js';

export const drafts = new DraftStore(localStorage);
addEventListener('storage', (event) => drafts.hear(event));

/** What the keys of the open thread's drafts start with or, with none, the workspace's. */
export function useOwner(): string {
  const { thread, workspace } = useScope();
  return thread?.id ?? JSON.stringify(workspace.cwd);
}

export function useDraft(key: string): [string, (text: string) => void] {
  return [useSyncExternalStore(drafts.subscribe, () => drafts.get(key)), (text) => drafts.set(key, text)];
}

/** What follows the prefix in the key of each draft that has it. */
export function useDraftsUnder(prefix: string): string[] {
  const names = useSyncExternalStore(drafts.subscribe, () => drafts.under(prefix).join('\n'));
  return useMemo(() => (names ? names.split('\n') : []), [names]);
}
