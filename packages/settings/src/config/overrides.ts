import { EpiphanyError, isObject } from '@epiphany/protocol';
import { parse } from 'smol-toml';

export type Table = Record<string, unknown>;

export const isTable = (value: unknown): value is Table => isObject(value) && !(value instanceof Date);

export function mergeTables(base: Table, over: Table): Table {
  const merged = Object.entries(over)
    .filter(([, value]) => value !== null)
    .map(([key, value]) => {
      const under = Object.hasOwn(base, key) ? base[key] : undefined;
      return [key, isTable(value) ? mergeTables(isTable(under) ? under : {}, value) : value];
    });
  return { ...base, ...Object.fromEntries(merged) };
}

/** `{"a.b": 1}`, as a client's `config` has it, becomes `{a: {b: 1}}`. */
export const expandDottedKeys = (table: Table): Table =>
  Object.entries(table)
    .map(([key, value]) => key.split('.').reduceRight((inner, part) => ({ [part]: inner }), value))
    .filter(isTable)
    .reduce(mergeTables, {});

/** `-c key=value`. The value is TOML; one that does not parse is a plain string, so `-c model=gpt-5.5` needs no quotes. */
export function parseOverride(override: string): Table {
  const at = override.indexOf('=');
  const [key, value] = [override.slice(0, Math.max(at, 0)), override.slice(at + 1).trim()];
  for (const literal of [value, JSON.stringify(value)]) {
    try {
      return parse(`${key} = ${literal}`);
    } catch {
      continue;
    }
  }
  throw new EpiphanyError('invalidConfig', `-c ${override}: expected key=value, such as -c model=gpt-5.5.`);
}
