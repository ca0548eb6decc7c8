import type { CodeRef, Note, EpiphanyThreadState as State } from '@epiphany/protocol';

/** Anchors work on states, so notes pass through them as observations. */
export const notesAsState = (notes: readonly Pick<Note, 'id' | 'ref'>[]): State => ({
  revision: 0,
  observations: notes.map(({ id, ref }) => ({
    id,
    summary: '',
    source_kind: 'note',
    status: 'pending',
    code_refs: ref && [ref],
  })),
});
export const refAt = (state: State, at: number): CodeRef | undefined => state.observations?.[at]?.code_refs?.[0];
