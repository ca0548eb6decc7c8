import type { Payload } from '@epiphany/protocol';

type Changes = Payload<'file_changes'>;

/** A file from before the thread first changed it to how it was last seen. Its path is relative to `root`. */
export interface TouchedFile {
  delta: Changes['changes'][number];
  root: string;
  timestamp: string;
  turnId: string;
}

/** Takes in one record's changes. Only the thread's own work starts an entry, but anyone's change moves it on. */
export function noteTouched(
  files: Map<string, TouchedFile>,
  { changes, git }: Changes,
  place: Omit<TouchedFile, 'delta'>,
): void {
  for (const delta of changes) {
    const key = `${place.root}/${delta.path}`;
    const earlier = files.get(key);
    const isOwn = !delta.uncertain && !delta.ignored && !(git && delta.unrestorable);
    if (earlier) earlier.delta = { ...earlier.delta, after: delta.after };
    else if (isOwn) files.set(key, { delta, ...place });
  }
}
