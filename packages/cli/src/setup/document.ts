export type Path = (string | number)[];

/** A settings file's text, and edits that leave the rest of it as it was. */
export interface Document {
  readonly text: string;
  readonly value: unknown;
  /** Sets a key whose parent exists. An array's length as the last index appends to it. */
  set(path: Path, value: unknown): void;
  remove(path: Path): void;
}

export const valueAt = (root: unknown, path: Path): unknown =>
  path.reduce<unknown>(
    (inner, key) =>
      typeof inner === 'object' && inner && Object.hasOwn(inner, key) ? Reflect.get(inner, key) : undefined,
    root,
  );

export const isEmpty = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && Object.keys(value).length === 0;
