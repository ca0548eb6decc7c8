export interface FileVersion {
  /** The git blob id of the exact bytes, or of a symlink's target. */
  oid: string;
  /** Octal, with every permission bit: `100644`, `100600`, or `120000` for a symlink. */
  mode: string;
}

/** One change to one file, as plain JSON. `null` is no file. */
export interface FileDelta {
  /** Relative to the root, unless `outside`. A folder that is not kept, such as `node_modules/`, ends in a slash. */
  path: string;
  before: FileVersion | null;
  after: FileVersion | null;
  /** The path is absolute, and lies outside the root. */
  outside?: boolean;
  /** Git ignores the file, so it may hold secrets. */
  ignored?: boolean;
  /** How many folders above a new or deleted file came or went with it. If absent, all that it alone fills. */
  folders?: number;
  /** Why the bytes of `before` are not in the store. */
  unkept?: string;
  /** Why this change is never taken back. */
  unrestorable?: string;
  /** Why it is not known whose change this is. It is taken back only on request. */
  uncertain?: string;
  /** The same for all the changes of one command or edit. */
  call?: number;
  /** An edit tool made it, from the model's own text. */
  edit?: boolean | undefined;
}

export const LINK_MODE = '120000';
export const FOLDER_MODE = '40000';

export const isFolderDelta = ({ path }: Pick<FileDelta, 'path'>): boolean => path.endsWith('/');

export const sameVersion = (a: FileVersion | null, b: FileVersion | null): boolean =>
  a?.oid === b?.oid && a?.mode === b?.mode;

export const byPath = (a: { path: string }, b: { path: string }): number => (a.path < b.path ? -1 : 1);

export const changeOf = ({ before, after }: Pick<FileDelta, 'before' | 'after'>): 'added' | 'modified' | 'deleted' =>
  before === null ? 'added' : after === null ? 'deleted' : 'modified';

/** One delta for each path, from how it was first to how it was last. */
export function netDeltas(deltas: readonly FileDelta[]): FileDelta[] {
  const net = new Map<string, FileDelta>();
  for (const delta of deltas) {
    const earlier = net.get(delta.path);
    net.set(delta.path, earlier ? { ...delta, before: earlier.before } : delta);
  }
  return [...net.values()].filter(({ before, after }) => !sameVersion(before, after));
}

/** The change that leads back. */
export const reversed = (delta: FileDelta): FileDelta => ({ ...delta, before: delta.after, after: delta.before });
