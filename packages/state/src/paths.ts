/** The path in the state's own form (`a/b`, or `.` for the root), or undefined if it leaves the workspace. */
export function workspacePath(path: string): string | undefined {
  if (/^([/\\]|~[/\\]|[a-z]:[/\\]|[a-z]+:\/\/)|\0/i.test(path)) return undefined;
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === '..') {
      if (parts.pop() === undefined) return undefined;
    } else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.join('/') || '.';
}

/** The path and each folder above it, innermost first. */
export function selfAndParents(path: string): string[] {
  const parts = workspacePath(path)?.split('/');
  return parts ? [...parts.map((_, up) => parts.slice(0, parts.length - up).join('/')), '.'] : [];
}

/** A test of whether a path is one of these files, or lies in one of these folders. */
export function within(places: readonly string[] = []): (path: string) => boolean {
  const known = new Set(places.map(workspacePath));
  return (path) => selfAndParents(path).some((place) => known.has(place));
}

/** Whether the file is a test, by the usual names. */
export function isTestPath(path: string): boolean {
  return (
    /(^|[/_.-])(tests?|specs?|testdata|conftest|fixtures?|snapshots?|e2e)([/_.-]|$)/i.test(path) ||
    /[a-z\d](Tests?|Spec)\.\w+$/.test(path)
  );
}

const PATH_KEYS = new Set(['path', 'paths', 'dirty_paths', 'changed_files', 'protect', 'pathPrefixes']);

/** Gives a path the name by which someone knows it. */
export type Naming = (path: string) => string;

/** A copy of a state, a patch or a search result with each of its paths renamed. `copies` spares repeated work. */
export function mapPaths<T>(value: T, rename: Naming, copies = new WeakMap<object, unknown>()): T {
  const copy = (inner: unknown, key: string): unknown => {
    if (typeof inner === 'string') return PATH_KEYS.has(key) ? rename(inner) : inner;
    if (typeof inner !== 'object' || inner === null) return inner;
    const made =
      copies.get(inner) ??
      (Array.isArray(inner)
        ? inner.map((item) => copy(item, key))
        : Object.fromEntries(Object.entries(inner).map(([name, field]) => [name, copy(field, name)])));
    copies.set(inner, made);
    return made;
  };
  // Only strings are replaced, and by strings.
  return copy(value, '') as T;
}
