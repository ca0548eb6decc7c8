import { isObject } from '@epiphany/protocol';

export type JsonObject = Record<string, unknown>;

/** The object's own value for a key, so that `constructor` and `__proto__` are keys like any other. */
export function own(value: unknown, key: string): unknown {
  return isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

export function valueAt(root: unknown, keys: readonly string[]): unknown {
  return keys.reduce(own, root);
}

export function keysOfBoth(a: object, b: object): string[] {
  return [...new Set([...Object.keys(a), ...Object.keys(b)])];
}

/** Whether two values have the same JSON, in whatever order their keys come. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => sameJson(item, b[index]));
  }
  return isObject(a) && isObject(b) && keysOfBoth(a, b).every((key) => sameJson(own(a, key), own(b, key)));
}

export function isEmpty(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return isObject(value) ? Object.keys(value).length === 0 : value === undefined || value === '';
}

/** The object with these fields changed and the empty ones left out, or the same object if that changes nothing. */
export function amend<T extends object>(object: T, fields: Partial<T>): T {
  let amended = object;
  for (const [key, given] of Object.entries(fields)) {
    const value = isEmpty(given) ? undefined : given;
    if (sameJson(own(object, key), value)) continue;
    amended = { ...amended, [key]: value };
    if (value === undefined) Reflect.deleteProperty(amended, key);
  }
  return amended;
}

/** `amend` for a nested field. A parent that is left empty goes too. */
export function amendAt<T extends JsonObject>(root: T, [key, ...rest]: readonly string[], value: unknown): T {
  if (key === undefined) return root;
  const parent = own(root, key);
  const field = rest.length === 0 ? value : amendAt(isObject(parent) ? parent : {}, rest, value);
  // The caller vouches that the value suits the field that its keys name.
  return amend(root, { [key]: field } as Partial<T>);
}
