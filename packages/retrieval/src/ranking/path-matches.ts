import type { Corpus, IndexedFile } from '../indexing/corpus.js';
import { baseName, foldPath } from '../indexing/paths.js';

/** How well a path fits a query that is a path. All of these are above any score for content. */
const FIT = { whole: 40, tail: 30, withoutExtension: 20, part: 10 } as const;
/** A bare word may as well be a symbol, so being a file's name only adds to what its content earns. */
const BARE_NAME_FIT = 1;
/** Of files that fit alike, the one nearest the root is likeliest to be meant. */
const NEARNESS = 0.5;
/** Of the files with the name, one that has the line comes first, whatever their folders and content. */
const HAS_LINE = 20;
const MAX_PATH_LENGTH = 1024;
/** A line after a file's name, as compilers, links and people give it: `:12:5:`, `#L12-L20`, `(12,5)`, `, line 12`. */
const LINE = /(?<=\.\w{1,10})["'`]?(?::L?|#L|\(|,? line )(\d+)(?:[:,C-]L?\d+){0,3}[):]{0,2}(?=["'`]?$)/;
const PATH = /^["'`]?(?:\.?\/|\*\*\/\*?|\*)?(.+?)(?::(\d+)(?:[:-]\d+)?)?["'`]?$/;

export interface PathMatches {
  /** By id. */
  files: Map<number, number>;
  /** A fit of 0 is for a bare word, which is likelier to mean the code than some inner folder. */
  directories: Map<string, number>;
  /** With no slash, dot or line, the query may as well be a symbol. */
  isBareWord: boolean;
  /** As in `src/app.ts:120`. */
  line: number | undefined;
}

export function matchPaths(corpus: Corpus, query: string, allowed: Set<number> | undefined): PathMatches {
  const matches: PathMatches = { files: new Map(), directories: new Map(), isBareWord: true, line: undefined };
  if (query.length > MAX_PATH_LENGTH) return matches;
  const [, typed, line] = PATH.exec(query.trim().replaceAll('\\', '/').replace(LINE, ':$1')) ?? [];
  if (typed === undefined) return matches;
  const wanted = foldPath(typed).replace(/\/$/, '');
  const isBareWord = !/[/.]/.test(typed);
  // Three words with no slash or dot are a question. They still find a file of that name, by its words.
  if (isBareWord && typed.split(' ').length > 2) return matches;
  matches.isBareWord = isBareWord && !line;
  matches.line = Number(line) || undefined;

  for (const file of filesWithin(corpus, wanted)) {
    if (allowed && !allowed.has(file.id)) continue;
    const path = `/${file.foldedPath}`;
    const isNamed = isBareWord && baseName(file.record.path).startsWith(`${typed}.`);
    const fit = isNamed ? BARE_NAME_FIT : fitOfFile(path, wanted, isBareWord);
    const hasLine = fit >= FIT.tail && file.record.lineCount >= (matches.line ?? Infinity);
    if (fit > 0) matches.files.set(file.id, fit + NEARNESS / path.split('/').length + (hasLine ? HAS_LINE : 0));
    const at = path.indexOf(`/${wanted}/`);
    if (at < 0) continue;
    const depth = path.slice(1, at + 1 + wanted.length).split('/').length;
    const directory = file.record.path.split('/', depth).join('/');
    if (!isBareWord) matches.directories.set(directory, at === 0 ? FIT.whole : FIT.tail);
    else if (directory === typed) matches.directories.set(directory, FIT.whole);
    else if (directory.endsWith(typed)) matches.directories.set(directory, 0);
  }
  return matches;
}

function filesWithin({ files }: Corpus, part: string): IndexedFile[] {
  const found: IndexedFile[] = [];
  for (let id = 0; id < files.length; id++) if (files[id]?.foldedPath.includes(part)) found.push(files[id]!);
  return found;
}

function fitOfFile(path: string, wanted: string, isBareWord: boolean): number {
  if (path.endsWith(`/${wanted}`)) return path.length === wanted.length + 1 ? FIT.whole : FIT.tail;
  if (isBareWord) return 0;
  return path.replace(/\.[^./]*$/, '').endsWith(`/${wanted}`) ? FIT.withoutExtension : FIT.part;
}
