import { EpiphanyError, messageOf } from '@epiphany/protocol';
import { tryStat } from '@epiphany/workspace';
import { findNodeAtLocation, getNodeValue, type Node } from 'jsonc-parser';
import { fileLayer, type Layer } from '../config/layer.js';
import { isTable } from '../config/overrides.js';
import { lineAt, parseJsonTree } from './json.js';
import { LineError } from './line-error.js';
import { readWhole } from './read.js';

const MAX_KB = { toml: 64, json: 1024 };

function jsonLayer(file: string, text: string): Layer {
  const at = (offset?: number): string => `${file}:${lineAt(text, offset)}`;
  const root = parseJsonTree(text.trim() ? text : '{}');
  const table: unknown = root && JSON.parse(JSON.stringify(getNodeValue(root)));
  if (!root || !isTable(table)) throw new EpiphanyError('invalidConfig', `${at(root?.offset)}: expected an object`);
  // A key that is missing has the line of what should hold it.
  const nearest = (path: (string | number)[]): Node => findNodeAtLocation(root, path) ?? nearest(path.slice(0, -1));
  return { table, placeOf: (path) => at(nearest(path.filter((key) => typeof key !== 'symbol')).offset) };
}

/** A TOML or JSON file of settings, if it is there. A mistake in it is an error that names the line. */
export function readSettingsFile(file: string, maxKb?: number): Layer | undefined {
  if (!tryStat(file)) return undefined;
  const kind = file.endsWith('.toml') ? 'toml' : 'json';
  try {
    return (kind === 'toml' ? fileLayer : jsonLayer)(file, readWhole(file, maxKb ?? MAX_KB[kind]));
  } catch (error) {
    if (error instanceof EpiphanyError) throw error;
    if (error instanceof LineError) throw new EpiphanyError('invalidConfig', `${file}:${error.line}: ${error.reason}`);
    const reason = error instanceof RangeError ? 'it is nested too deeply' : messageOf(error);
    throw new EpiphanyError('invalidConfig', `${file} cannot be read: ${reason}`);
  }
}
