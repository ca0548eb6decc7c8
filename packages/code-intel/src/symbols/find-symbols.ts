import { statSync } from 'node:fs';
import { posix } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { EpiphanyError, type SymbolRelation, type SymbolResult } from '@epiphany/protocol';
import { clip } from '@epiphany/protocol/internal';
import { listFiles, resolveInside } from '@epiphany/workspace';
import { readTextInside } from '../read-inside.js';
import { definitionsIn, dotted, isNamed } from './definitions.js';
import { importsIn } from './imports.js';
import { grammarOf, LANGUAGE_NAMES } from './languages.js';
import { MAX_PARSED_BYTES, parseSource, type Source } from './parse.js';
import { referenceLines } from './references.js';

export interface SymbolQuery {
  relation: SymbolRelation;
  /** Plain or qualified: `save`, `Session.save`, `Session::save`. */
  name?: string;
  /** A file; or with a name, the folder to look in. */
  path?: string;
}

const MAX_NAME_LENGTH = 500;
const MAX_RESULTS = { byName: 200, inFile: 2000 };
/** A few seconds of parsing. The likeliest files come first. */
const MAX_PARSED_PER_QUERY = 8 * 1024 * 1024;

const refusal = (message: string): EpiphanyError => new EpiphanyError('invalidQuery', message);
const lastPart = (name: string): string => dotted(name).split(/[./]/).findLast(Boolean) ?? name;

function read(source: Source, text: string, { relation, name }: SymbolQuery): Omit<SymbolResult, 'path'>[] {
  if (relation === 'imports') {
    const parts = (path: string): string => `.${dotted(path).replaceAll('/', '.')}.`;
    return importsIn(source)
      .filter((each) => !name || parts(each.name).includes(parts(name)))
      .map((each) => ({ ...each, kind: 'import' }));
  }
  if (relation === 'references' && name) {
    const plain = lastPart(name);
    return referenceLines(source, text, plain, MAX_RESULTS.byName).map((line) => ({
      name: plain,
      kind: 'reference',
      lineStart: line,
      lineEnd: line,
    }));
  }
  const found = name ? definitionsIn(source).filter(isNamed(name)) : definitionsIn(source);
  return found.map((each) => ({ name: each.name, kind: each.kind, lineStart: each.lineStart, lineEnd: each.lineEnd }));
}

/** Checks a query's path, and says whether it is one file. */
function isFile(root: string, path: string): boolean {
  const shown = JSON.stringify(clip(path, 200));
  const file = resolveInside(root, path);
  if (file === undefined) throw refusal(`${shown} is outside the workspace. Give a relative path inside it.`);
  let stats;
  try {
    stats = statSync(file);
  } catch {
    throw refusal(`${shown} does not exist in the workspace.`);
  }
  if (stats.isDirectory()) return false;
  if (!grammarOf(path))
    throw refusal(`${shown} is not in a language with symbols: ${LANGUAGE_NAMES}. Use search instead.`);
  if (stats.size > MAX_PARSED_BYTES) throw refusal(`${shown} is too large to parse (over 2 MB). Use search instead.`);
  return true;
}

async function filesFor(
  root: string,
  { relation, name, path }: SymbolQuery,
  candidates: (name: string) => Promise<string[]>,
): Promise<string[]> {
  if (name && name.length > MAX_NAME_LENGTH) throw refusal(`A name has at most ${MAX_NAME_LENGTH} characters.`);
  if (relation === 'references' && !name) throw refusal('Finding references needs a name.');
  if (path && isFile(root, path)) return [path];
  if (relation === 'outline') throw refusal('An outline needs the path of a file.');
  if (!name) throw refusal(`Finding ${relation} needs a name, or the path of a file.`);
  const folder = path && path !== '.' ? `${path}/` : '';
  return (await candidates(lastPart(name))).filter((file) => file.startsWith(folder) && grammarOf(file));
}

/**
 * Definitions, references, an outline or imports. Names are matched as text: nothing is resolved by type.
 * `candidates` narrows the files that may hold a name, likeliest first; without it, every file is read.
 */
export async function findSymbols(
  root: string,
  { relation, name: givenName, path: givenPath }: SymbolQuery,
  candidates: (name: string) => Promise<string[]> = async () => (await listFiles(root)).files,
): Promise<SymbolResult[]> {
  const name = givenName?.trim();
  const query = { relation, name, path: givenPath && posix.normalize(givenPath).replace(/(?<=.)\/$/, '') };
  const limit = name ? MAX_RESULTS.byName : MAX_RESULTS.inFile;
  const results: SymbolResult[] = [];
  let parsed = 0;
  for (const path of await filesFor(root, query, candidates)) {
    if (results.length >= limit || parsed > MAX_PARSED_PER_QUERY) break;
    await setImmediate();
    const text = readTextInside(root, path, MAX_PARSED_BYTES);
    if (text === undefined || (name && !text.includes(lastPart(name)))) continue;
    parsed += text.length;
    const found = (await parseSource(path, text, (source) => read(source, text, query))) ?? [];
    for (const each of found.slice(0, limit - results.length))
      results.push({ ...each, name: clip(each.name, MAX_NAME_LENGTH), path });
  }
  return results;
}
