import { type AppServerClient, hasCode } from '@epiphany/app-server-protocol';
import type { EpiphanyThreadState } from '@epiphany/protocol';

/** A record as a form holds it: text by field name. */
export type Values = Record<string, string>;

export interface Edit {
  /** The record in a state; undefined if it is not there. */
  read: (state: EpiphanyThreadState) => Values | undefined;
  /** The patch that sets these fields. A field that was emptied is null. */
  patch: (changes: Record<string, string | null>) => object;
  /** The record as the user saw it on starting; undefined for a new one. */
  base: Values | undefined;
  draft: Values;
  /** The user stands by a status that its check speaks against. */
  overrule?: boolean;
}

/** Someone else changed these fields too. With no `theirs`, they removed the record. */
export interface Conflict {
  theirs: Values | undefined;
  fields: string[];
}

const ATTEMPTS = 5;

const changedFields = ({ base, draft }: Edit): string[] =>
  Object.keys(draft).filter((name) => draft[name]?.trim() !== (base?.[name] ?? '').trim());

/** Only a field that both sides changed, to different values, is in conflict. */
export function findConflict(edit: Edit, state: EpiphanyThreadState): Conflict | undefined {
  const { base, draft } = edit;
  const theirs = edit.read(state);
  if (!theirs) return base && { theirs, fields: [] };
  const fields = changedFields(edit).filter((name) => theirs[name] !== base?.[name] && theirs[name] !== draft[name]);
  return fields.length > 0 ? { theirs, fields } : undefined;
}

/** Saves the fields that the user changed, or returns the conflict and writes nothing. */
export async function saveEdit(
  client: AppServerClient,
  threadId: string,
  known: EpiphanyThreadState,
  edit: Edit,
): Promise<Conflict | undefined> {
  const fields = changedFields(edit);
  if (fields.length === 0) return undefined;
  const patch = edit.patch(Object.fromEntries(fields.map((name) => [name, edit.draft[name]?.trim() || null])));
  for (let state = known, attempt = 1; ; attempt++) {
    const conflict = findConflict(edit, state);
    if (conflict) return conflict;
    try {
      await client.request('thread/epiphany/update', {
        threadId,
        patch,
        expectedRevision: state.revision,
        overrule: edit.overrule,
      });
      return undefined;
    } catch (error) {
      if (!hasCode(error, 'revisionConflict') || attempt === ATTEMPTS) throw error;
      state = (await client.request('thread/epiphany/read', { threadId })).epiphanyState ?? { revision: 0 };
    }
  }
}
