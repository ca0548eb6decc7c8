import { PatchError, quote } from './errors.js';

type Reindent = (indent: string) => string | undefined;
/** How the hunk indents a line, and how the file does. */
type Pair = [hunk: string, file: string];

const indentOf = (line: string): string => /^[^\S\ufeff]*/.exec(line)?.[0] ?? '';

/** The ways in which one pair can come about: all lines shifted, or each level of one width written in another. */
function explanations([hunk, file]: Pair): Reindent[] {
  const ways: Reindent[] = [];
  const shift = Math.abs(hunk.length - file.length);
  // One space more or less is as likely a slip with the line's sign.
  const isSlip = shift === 1 && !(hunk + file).includes('\t');
  if (file.endsWith(hunk) && !isSlip) ways.push((indent) => file.slice(0, shift) + indent);
  if (hunk.endsWith(file) && !isSlip)
    ways.push((indent) => (indent.startsWith(hunk.slice(0, shift)) ? indent.slice(shift) : undefined));
  for (let levels = 1; levels <= Math.min(hunk.length, file.length, 40); levels++) {
    const [from, to] = [hunk.slice(0, hunk.length / levels), file.slice(0, file.length / levels)];
    if (from.repeat(levels) !== hunk || to.repeat(levels) !== file) continue;
    ways.push((indent) => {
      const count = indent.length / from.length;
      return Number.isInteger(count) && from.repeat(count) === indent ? to.repeat(count) : undefined;
    });
  }
  return ways;
}

/**
 * Given the lines that a hunk matched, as it has them and as the file does: how to give an added line the file's
 * indentation. It throws for a line whose indentation the matched ones do not settle.
 */
export function reindenter(
  matched: readonly [hunk: string, file: string][],
): (line: string, replaced?: [hunk: string, file: string]) => string {
  const all = matched
    .filter(([, file]) => file.trim() !== '')
    .map(([hunk, file]): Pair => [indentOf(hunk), indentOf(file)]);
  const pairs = [...new Map(all.map((pair) => [pair.join('|'), pair])).values()];
  const forgiven = pairs.find(([hunk, file]) => hunk !== file);
  if (!forgiven) return (line) => line;
  const ways = explanations(forgiven).filter((way) => pairs.every(([hunk, file]) => way(hunk) === file));
  return (line, replaced) => {
    if (line.trim() === '') return line;
    const indent = indentOf(line);
    if (replaced?.[1].trim() && indentOf(replaced[0]) === indent)
      return indentOf(replaced[1]) + line.slice(indent.length);
    const seen = pairs.filter(([hunk]) => hunk === indent).map(([, file]) => file);
    // It may be that only the added line is indented as the file is.
    const asItIs = pairs.some(([, file]) => file === indent) ? [indent] : [];
    const guesses = [...ways.flatMap((way) => way(indent) ?? []), ...asItIs];
    const [only, ...others] = new Set(seen.length > 0 ? seen : guesses);
    if (only !== undefined && others.length === 0) return only + line.slice(indent.length);
    throw new PatchError(
      `it indents with ${quote(forgiven[0])} where the file has ${quote(forgiven[1])}, so the place of ${quote(line)} is not clear. Send it again with the file's own tabs and spaces.`,
    );
  };
}
