import type { AppServerClient } from '@epiphany/app-server-protocol';

/** Our own undo: files go back with the conversation, and the user's rules stay. */
export const undoTurns = (client: AppServerClient, threadId: string, numTurns: number) =>
  client.request('thread/rollback', { threadId, numTurns, restoreFiles: true, keepRules: true, excludeTurns: true });
