import { type AppServerClient, hasCode, type Result } from '@epiphany/app-server-protocol';
import { formatRewindPreview } from '../format/timeline.js';

export type UndoPreview = Result<'thread/epiphany/previewRewind'>;

/** How the user takes part in an undo. */
export interface UndoDialog {
  show(text: string): void;
  /** `all` also takes back the uncertain changes. */
  ask(preview: UndoPreview): Promise<'yes' | 'all' | undefined>;
}

export const UNDO_QUESTION = 'Undo? What you wrote stays.';

/**
 * Our own undo: files go back with the conversation, and what the user wrote stays. Only what was shown happens: if
 * that has changed by the time of the answer, it is shown again. Undefined if the user says no.
 */
export async function undoTurns(
  client: AppServerClient,
  request: { threadId: string; numTurns: number; includeUncertain?: boolean },
  dialog: UndoDialog,
): Promise<{ preview: UndoPreview; result: Result<'thread/rollback'> } | undefined> {
  const preview = await client.request('thread/epiphany/previewRewind', request);
  dialog.show(formatRewindPreview(preview));
  const answer = await dialog.ask(preview);
  if (!answer) return undefined;
  const includeUncertain = request.includeUncertain === true || answer === 'all';
  try {
    const options = { restoreFiles: true, keepRules: true, excludeTurns: true, expectedPlanId: preview.planId };
    return { preview, result: await client.request('thread/rollback', { ...request, ...options, includeUncertain }) };
  } catch (error) {
    if (!hasCode(error, 'previewOutdated')) throw error;
    dialog.show('\nThe thread or its files have changed since, so nothing was undone. This is how it stands now:');
    return undoTurns(client, request, dialog);
  }
}
