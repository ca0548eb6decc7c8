import { findCopies, surroundings } from './copies.js';
import { MAX_MARKS, type Print } from './fingerprint.js';
import { blockEnd, headOf, isComment, layoutOf, openEnd, preambleStart } from './layout.js';
import type { Lines, Range } from './lines.js';

/** The longest line of each quarter: long lines are the least likely to stand elsewhere too. */
function pickMarks(lines: Lines, { start, end }: Range, head: number): number[] {
  const marks: number[] = [];
  const size = Math.ceil((end - start + 1) / MAX_MARKS);
  for (let from = start; from <= end; from += size) {
    let best = { hash: 0, length: 'end;'.length };
    for (let line = from; line < from + size && line <= end; line++) {
      const [hash, length] = [lines.hash(line), lines.text(line).length];
      if (length > best.length && hash !== head && !marks.includes(hash)) best = { hash, length };
    }
    if (best.hash !== 0) marks.push(best.hash);
  }
  return marks;
}

function isTrivial(text: string): boolean {
  const words = text.slice(0, 1000).match(/[\p{L}\p{N}_]+/gu) ?? [];
  return words.length < 4 && words.join('').length < 20;
}

/** Describes the code in `named` well enough to find it again. `keep` stores its text and gives the digest. */
export function takePrint(
  lines: Lines,
  named: Range,
  kind: 'lines' | 'symbol' | 'file',
  keep: (text: string) => string,
): Print {
  const range = lines.trim(named);
  const { start, end } = range;
  const head = headOf(lines, range);
  const { names, scopes, before, after } = layoutOf(lines);
  const text = lines.read(range);
  const print: Print = {
    kind: kind === 'file' ? 'file' : 'lines',
    digest: keep(text),
    shape: lines.shape(range),
    count: end - start + 1,
    lead: start - named.start,
    headOffset: head - start,
    head: lines.hash(head),
    name: names[head] ?? 0,
    scope: scopes[start] ?? 0,
    before: before[start] ?? 0,
    after: after[end] ?? 0,
    marks: pickMarks(lines, range, lines.hash(head)),
    isBlock: end > head && blockEnd(lines, head) === end,
    isClosed: openEnd(lines, range) === end,
    isBare: preambleStart(lines, start, false) === start,
    isNamed: !names.some((name, line) => name === names[head] && line !== head && scopes[line] === scopes[head]),
    isTrivial: isTrivial(text),
    isSymbol: kind === 'symbol',
    isCommented: isComment(lines, start),
    twins: 0,
    rank: 0,
    twinFit: 0,
    holders: 0,
  };
  const twins = findCopies(lines, print, head).filter((copy) => copy.start !== start);
  return {
    ...print,
    twins: twins.length,
    rank: twins.filter((twin) => twin.start < start).length,
    twinFit: Math.max(0, ...twins.map((twin) => surroundings(lines, print, twin).fit)),
  };
}
