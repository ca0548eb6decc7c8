import { posix } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { clip, EpiphanyError, type SymbolRelation, type SymbolResult } from '@epiphany/protocol';
import { isNotebook, isSecretFile, listFiles, MAX_NOTEBOOK_BYTES, resolveInside, tryStat } from '@epiphany/workspace';
import { readTextInside } from '../read-inside.js';
import { lineAround, linesWithWord, mayHoldCode } from './by-word.js';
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
const MAX_UNPARSED_BYTES = 4 * 1024 * 1024;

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
    const lines = text.split('\n');
    return referenceLines(source, text, plain, MAX_RESULTS.byName).map((line) => ({
      name: plain,
      kind: 'reference',
      lineStart: line,
      lineEnd: line,
      text: lineAround(lines[line - 1] ?? '', plain),
    }));
  }
  const found = name ? definitionsIn(source).filter(isNamed(name)) : definitionsIn(source);
  return found.map((each) => ({ name: each.name, kind: each.kind, lineStart: each.lineStart, lineEnd: each.lineEnd }));
}

/** What can be looked for with no parser, if the query is of that kind. */
const wordKindOf = ({ relation, name }: SymbolQuery): 'definition' | 'reference' | undefined =>
  !name ? undefined : relation === 'definitions' ? 'definition' : relation === 'references' ? 'reference' : undefined;

/** Checks a query's path, and says whether it is one file. */
function isFile(root: string, path: string, needsParser: boolean): boolean {
  const shown = JSON.stringify(clip(path, 200));
  const file = resolveInside(root, path);
  if (file === undefined) throw refusal(`${shown} is outside the workspace. Give a relative path inside it.`);
  const stats = tryStat(file);
  if (!stats) throw refusal(`${shown} does not exist in the workspace.`);
  if (stats.isDirectory()) return false;
  if (isSecretFile(path)) throw refusal(`${shown} holds secrets, so it is not searched.`);
  if (!needsParser) return true;
  if (!grammarOf(path))
    throw refusal(`${shown} is not in a language with symbols: ${LANGUAGE_NAMES}. Use search instead.`);
  if (stats.size > MAX_PARSED_BYTES) throw refusal(`${shown} is too large to parse (over 2 MB). Use search instead.`);
  return true;
}

async function filesFor(
  root: string,
  query: SymbolQuery,
  candidates: (name: string) => Promise<string[]>,
): Promise<string[]> {
  const { relation, name, path } = query;
  if (name && name.length > MAX_NAME_LENGTH) throw refusal(`A name has at most ${MAX_NAME_LENGTH} characters.`);
  if (relation === 'references' && !name) throw refusal('Finding references needs a name.');
  if (path && isFile(root, path, !wordKindOf(query))) return [path];
  if (relation === 'outline') throw refusal('An outline needs the path of a file.');
  if (!name) throw refusal(`Finding ${relation} needs a name, or the path of a file.`);
  const folder = path && path !== '.' ? `${path}/` : '';
  const files = (await candidates(lastPart(name))).filter((file) => file.startsWith(folder) && !isSecretFile(file));
  const unparsed = wordKindOf(query) ? files.filter((file) => !grammarOf(file) && mayHoldCode(file)) : [];
  return [...files.filter(grammarOf), ...unparsed];
}

/**
 * Definitions, references, an outline or imports. Names are matched as text: nothing is resolved by type.
 * `candidates` narrows the files that may hold a name, likeliest first; without it, every file is read.
 * `note` hears, in a sentence, of each way in which the answer falls short.
 */
export async function findSymbols(
  root: string,
  { relation, name: givenName, path: givenPath }: SymbolQuery,
  candidates: (name: string) => Promise<string[]> = async () => (await listFiles(root)).files,
  note: (sentence: string) => void = () => {},
): Promise<SymbolResult[]> {
  const name = givenName?.trim();
  const query = { relation, name, path: givenPath && posix.normalize(givenPath).replace(/(?<=.)\/$/, '') };
  const [word, wordKind] = [lastPart(name ?? ''), wordKindOf(query)];
  const limit = name ? MAX_RESULTS.byName : MAX_RESULTS.inFile;
  const results: SymbolResult[] = [];
  const unparsed: string[] = [];
  let parsed = 0;
  for (const path of await filesFor(root, query, candidates)) {
    await setImmediate();
    const text = readTextInside(root, path, isNotebook(path) ? MAX_NOTEBOOK_BYTES : MAX_UNPARSED_BYTES);
    if (!text?.includes(word) || (!grammarOf(path) && text.includes('\0'))) continue;
    if (parsed > MAX_PARSED_PER_QUERY) {
      note('Stopped after parsing 8 MB, so there may be more. Give a path to look in.');
      break;
    }
    if (grammarOf(path)) parsed += text.length;
    const found = await parseSource(path, text, (source) => read(source, text, query));
    if (!found) unparsed.push(path);
    for (const each of found ?? (wordKind ? linesWithWord(path, text, word, wordKind, limit) : []))
      results.push({ ...each, name: clip(each.name, MAX_NAME_LENGTH), path });
    if (results.length >= limit) {
      note(`Stopped at ${limit} results, so there may be more.${name ? ' Give a path to look in.' : ''}`);
      break;
    }
  }
  if (results.some(({ byWord }) => byWord))
    note('Some files have no parser and were searched by word, so those lines may be comments or strings.');
  else if (results.length === 0 && unparsed.length > 0)
    note(`No parser reads these files, which may have it: ${clip(unparsed.join(', '), 300)}`);
  return results.slice(0, limit);
}
