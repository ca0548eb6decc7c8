import { isObject } from '@epiphany/protocol';

export const MAX_STATE_BYTES = 8 * 1024 * 1024;

const measured = new WeakMap<object, number>();

function measure(value: object): number {
  if (Array.isArray(value)) return value.reduce((sum: number, item) => sum + jsonBytes(item) + 1, 1);
  if (!isObject(value) || 'id' in value) return Buffer.byteLength(JSON.stringify(value));
  return Object.entries(value).reduce((sum, [key, field]) => sum + jsonBytes(key) + jsonBytes(field) + 2, 1);
}

/** The size of a value's JSON. States share what did not change, so only what is new is measured. */
export function jsonBytes(value: unknown): number {
  if (typeof value !== 'object' || value === null) return Buffer.byteLength(JSON.stringify(value) ?? '');
  const bytes = measured.get(value) ?? measure(value);
  measured.set(value, bytes);
  return bytes;
}
