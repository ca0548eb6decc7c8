import type { CodeRef } from '@epiphany/protocol';
import { type Definition, definitionsIn, isNamed } from '../symbols/definitions.js';
import { parseSource } from '../symbols/parse.js';
import { blockEnd, isComment } from './layout.js';
import type { Lines, Range } from './lines.js';

const outlineOf = (lines: Lines, path: string): Promise<Definition[] | undefined> =>
  parseSource(path, lines.read(lines.all), definitionsIn);

/** The lines of each definition of a symbol in a file; undefined if no parser reads the file. */
export async function symbolRanges(lines: Lines, path: string, symbol: string): Promise<Range[] | undefined> {
  const found = (await lines.derived(outlineOf, path))?.filter(isNamed(symbol));
  return found?.map(({ lineStart, lineEnd }) => ({ start: lineStart - 1, end: lineEnd - 1 }));
}

/** For a language with no parser: the block that opens at the outermost line that mentions the symbol. */
function mentionRange(lines: Lines, symbol: string): Range | undefined {
  const mentions = [...lines.hashes.keys()].filter((line) => {
    const text = lines.text(line);
    const at = text.indexOf(symbol);
    return at >= 0 && !/\w/.test(text.charAt(at - 1) + text.charAt(at + symbol.length));
  });
  const [start] = mentions.filter((line) => !isComment(lines, line)).sort((a, b) => lines.indent(a) - lines.indent(b));
  return start === undefined ? undefined : { start, end: blockEnd(lines, start) };
}

export const namesLines = (ref: CodeRef): boolean => ref.start_line !== undefined || ref.end_line !== undefined;

/** What a ref names in its file as it is now, going by its lines, else its symbol, else its path. */
export async function placeOf(
  lines: Lines,
  ref: CodeRef,
): Promise<{ range: Range; kind: 'lines' | 'symbol' | 'file' } | undefined> {
  if (namesLines(ref)) {
    const first = ref.start_line ?? 1;
    const range = { start: first - 1, end: Math.min(ref.end_line ?? first, lines.count) - 1 };
    return range.start <= range.end ? { range, kind: 'lines' } : undefined;
  }
  if (!ref.symbol) return { range: lines.all, kind: 'file' };
  const ranges = await symbolRanges(lines, ref.path, ref.symbol);
  // Of overloads and declarations, the longest is the one with the body.
  const range = ranges
    ? ranges.sort((a, b) => b.end - b.start - (a.end - a.start))[0]
    : mentionRange(lines, ref.symbol);
  return range && { range, kind: 'symbol' };
}
