import { readFileSync } from 'node:fs';
import { EpiphanyError, messageOf } from '@epiphany/protocol';
import { isAbsent } from '@epiphany/workspace';
import { parse, TomlError } from 'smol-toml';
import type * as z from 'zod';
import type { Table } from './overrides.js';

export const valueAt = (table: unknown, path: readonly PropertyKey[]): unknown =>
  path.reduce((outer, key) => {
    // Of an array of tables, the last is the one that a line adds to.
    const inner: unknown = Array.isArray(outer) && typeof key === 'string' ? outer.at(-1) : outer;
    return typeof inner === 'object' && inner ? Reflect.get(inner, key) : undefined;
  }, table);

/** The parser keeps no positions, so this finds the last line that names the key and before which it is undefined. */
function lineOfKey(text: string, path: readonly PropertyKey[]): number {
  const lines = text.split('\n');
  const index = lines.findLastIndex((line, at) => {
    if (!path.some((key) => typeof key === 'string' && line.includes(key))) return false;
    try {
      return valueAt(parse(`${lines.slice(0, at).join('\n')}\n`), path) === undefined;
    } catch {
      // The line lies inside a value of several lines.
      return false;
    }
  });
  return Math.max(index, 0) + 1;
}

function parseFile(path: string, text: string): Table {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const key = /^\s*([\w."-]+)\s*=/.exec(text.split('\n')[error.line - 1] ?? '')?.[1];
    const reason = error.message.split('\n')[0]?.replace('Invalid TOML document: ', '');
    throw new EpiphanyError('invalidConfig', `${path}:${error.line}: ${key ? `${key}: ` : ''}${reason}`);
  }
}

export function readText(path: string): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)).replaceAll('\r\n', '\n');
  } catch (error) {
    if (isAbsent(error)) return undefined;
    throw new EpiphanyError('invalidConfig', `${path} cannot be read as UTF-8 text: ${messageOf(error)}`);
  }
}

/** Some keys, and how to tell the user where one of them stands. */
export interface Layer {
  table: Table;
  placeOf(path: readonly PropertyKey[]): string;
}

export const fileLayer = (file: string, text: string): Layer => ({
  table: parseFile(file, text),
  placeOf: (path) => `${file}:${lineOfKey(text, path)}`,
});

export const refuse = (problems: string[]): EpiphanyError =>
  new EpiphanyError('invalidConfig', problems.slice(0, 10).join('\n'));

/** The layer's keys as `schema` reads them, or else an error with the line of each mistake. */
export function checked<T>(layer: Pick<Layer, 'placeOf'> & { table: unknown }, schema: z.ZodType<T>): T {
  const parsed = schema.safeParse(layer.table);
  if (parsed.success) return parsed.data;
  throw refuse(
    parsed.error.issues
      .slice(0, 10)
      .map(
        ({ path, message }) => `${layer.placeOf(path)}: ${path.join('.')}: ${message.replace(/^Invalid \w+: /, '')}`,
      ),
  );
}
