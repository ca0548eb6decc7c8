export interface FileVersion {
  /** The git blob id of the exact bytes, or of a symlink's target. */
  oid: string;
  /** Octal, with every permission bit: `100644`, `100600`, or `120000` for a symlink. */
  mode: string;
}

/** One change to one file, as plain JSON. `null` is no file. */
export interface FileDelta {
  path: string;
  before: FileVersion | null;
  after: FileVersion | null;
  /** How many folders above a new or deleted file came or went with it. If absent, all that it alone fills. */
  folders?: number;
  /** Why this change cannot be taken back. */
  unrestorable?: string;
}

export const LINK_MODE = '120000';

export const sameVersion = (a: FileVersion | null, b: FileVersion | null): boolean =>
  a?.oid === b?.oid && a?.mode === b?.mode;

export const byPath = (a: { path: string }, b: { path: string }): number => (a.path < b.path ? -1 : 1);
