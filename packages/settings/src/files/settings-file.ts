import { statSync } from 'node:fs';
import { EpiphanyError, messageOf } from '@epiphany/protocol';
import { attempt } from '@epiphany/workspace';
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { fileLayer, type Layer } from '../config/layer.js';
import { isTable } from '../config/overrides.js';
import { readStart } from './read.js';

const MAX_KB = { toml: 64, json: 1024 };

function repeatedKey({ type, children = [] }: Node): Node | undefined {
  const seen = new Set<unknown>();
  for (const child of children) {
    const key = type === 'object' ? child.children?.[0] : undefined;
    const found = key && seen.has(key.value) ? key : repeatedKey(child);
    if (found) return found;
    seen.add(key?.value);
  }
  return undefined;
}

/** JSON, with comments and trailing commas. */
function jsonLayer(file: string, text: string): Layer {
  const at = (offset = 0): string => `${file}:${text.slice(0, offset).split('\n').length}`;
  const errors: ParseError[] = [];
  const root = parseTree(text.trim() ? text : '{}', errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error) {
    const reason = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
    throw new EpiphanyError('invalidConfig', `${at(error.offset)}: ${reason.toLowerCase()}`);
  }
  const table: unknown = root && JSON.parse(JSON.stringify(getNodeValue(root)));
  if (!root || !isTable(table)) throw new EpiphanyError('invalidConfig', `${at(root?.offset)}: expected an object`);
  const twice = repeatedKey(root);
  if (twice)
    throw new EpiphanyError('invalidConfig', `${at(twice.offset)}: ${JSON.stringify(twice.value)} is there twice`);
  // A key that is missing has the line of what should hold it.
  const nearest = (path: (string | number)[]): Node => findNodeAtLocation(root, path) ?? nearest(path.slice(0, -1));
  return { table, placeOf: (path) => at(nearest(path.filter((key) => typeof key !== 'symbol')).offset) };
}

/** A TOML or JSON file of settings, if it is there. A mistake in it is an error that names the line. */
export function readSettingsFile(file: string, maxKb?: number): Layer | undefined {
  if (!attempt(() => statSync(file, { throwIfNoEntry: false }))) return undefined;
  const kind = file.endsWith('.toml') ? 'toml' : 'json';
  const limit = maxKb ?? MAX_KB[kind];
  try {
    const { text, isCut } = readStart(file, limit * 1024);
    if (isCut) throw new Error(`it is over ${limit} KB`);
    return (kind === 'toml' ? fileLayer : jsonLayer)(file, text);
  } catch (error) {
    if (error instanceof EpiphanyError) throw error;
    const reason = error instanceof RangeError ? 'it is nested too deeply' : messageOf(error);
    throw new EpiphanyError('invalidConfig', `${file} cannot be read: ${reason}`);
  }
}
