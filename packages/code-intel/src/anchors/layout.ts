// The structure of code as its indentation shows it. It needs no parser, so it holds for every language.
import { combine, hashText, type Lines, type Range } from './lines.js';

const COMMENT = /^(\/\/|\/\*|\*( |\/|$)|#(?!\[))/;
const DECORATOR = /^(@[A-Za-z_][\w.]*(\(|$| [^=|+-])|#\[)/;
const CLOSER = /^([)\]}]|end\b)/;
/** A line that goes on with the statement above it, although it is not indented. */
const SEQUEL = /^([){]|(else|elif|elsif|except|finally|rescue|ensure|where)\b)/;

export const isComment = (lines: Lines, line: number): boolean => COMMENT.test(lines.text(line));
const isCode = (lines: Lines, line: number): boolean => !lines.isBlank(line) && !isComment(lines, line);

function nextCode(lines: Lines, after: number): number | undefined {
  for (let line = after + 1; line < lines.count; line++) if (isCode(lines, line)) return line;
  return undefined;
}

/** The line that says what a range is: its first, past any comments and decorators. */
export function headOf(lines: Lines, { start, end }: Range): number {
  for (let line = start; line <= Math.min(end, start + 255); line++) {
    const text = lines.text(line);
    const isOutermost = lines.indent(line) <= lines.indent(start);
    if (isOutermost && isCode(lines, line) && !DECORATOR.test(text) && !CLOSER.test(text)) return line;
  }
  return start;
}

/** The last line of the block that `head` opens. */
export function blockEnd(lines: Lines, head: number): number {
  let end = head;
  for (let line = nextCode(lines, head); line !== undefined; line = nextCode(lines, line)) {
    const depth = lines.indent(line) - lines.indent(head);
    const text = lines.text(line);
    if (depth < 0) break;
    if (depth === 0 && !SEQUEL.test(text)) {
      if (!CLOSER.test(text)) break;
      if (!/[{([]$/.test(text)) return line;
    }
    end = line;
  }
  return end;
}

/** The range's end, moved past the lines that carry on its last block where no bracket closes it. */
export function openEnd(lines: Lines, { start, end }: Range): number {
  if (lines.indent(end) <= lines.indent(start) && CLOSER.test(lines.text(end))) return end;
  let last = end;
  for (let line = nextCode(lines, end); line !== undefined; line = nextCode(lines, line)) {
    if (lines.indent(line) <= lines.indent(start)) break;
    last = line;
  }
  return last;
}

/** The first line of the decorators, and of the comments if asked, that stand directly above `head`. */
export function preambleStart(lines: Lines, head: number, withComments: boolean): number {
  let start = head;
  for (let line = head - 1; line >= 0 && !lines.isBlank(line); line--) {
    const text = lines.text(line);
    const depth = lines.indent(line) - lines.indent(head);
    if (COMMENT.test(text)) start = withComments && start === line + 1 ? line : start;
    else if (depth === 0 && DECORATOR.test(text)) start = line;
    else if (depth < 0 || (depth === 0 && !text.startsWith(')'))) break;
  }
  return start;
}

/** What a line declares, so far as that can be told without its language: the part that outlives a new signature. */
function nameOf(text: string): string {
  const plain = text.replace(/<[^<>]*>|^pub\([^)]*\)/g, '');
  const stop = plain.search(/[={;]|(?<!:):(?!:)|(?<=[\w$])\(/);
  const lead = (stop < 0 ? plain : plain.slice(0, stop)).trimEnd();
  return plain[stop] === '(' ? lead.slice(lead.lastIndexOf(' ') + 1) : lead;
}

/** For each line, hashes of what it declares and of what surrounds it. */
export interface Layout {
  names: Int32Array;
  /** The names of all the blocks that hold the line. */
  scopes: Int32Array;
  /** The line that opens the block that holds it, or -1. */
  parents: Int32Array;
  /** The two filled lines before it, with one more entry for the end of the file, and the two after it. */
  before: Int32Array;
  after: Int32Array;
  /** What comes after the start of the file. */
  opening: number;
}

/** The neighbours of a line at the start or the end of a file. */
export const NO_NEIGHBOURS = combine(0, 0);

function neighbours(hashes: Int32Array): Int32Array {
  let [far, near] = [0, 0];
  const padded = new Int32Array(hashes.length + 1);
  padded.set(hashes);
  return padded.map((hash) => {
    const seen = combine(far, near);
    if (hash !== 0) [far, near] = [near, hash];
    return seen;
  });
}

export const layoutOf = (lines: Lines): Layout => lines.derived(layOut);

function layOut(lines: Lines): Layout {
  const names = new Int32Array(lines.count);
  const scopes = new Int32Array(lines.count);
  const parents = new Int32Array(lines.count).fill(-1);
  let opener = -1;
  for (let line = 0; line < lines.count; line++) {
    if (lines.isBlank(line)) continue;
    let parent = opener;
    while (parent >= 0 && lines.indent(parent) >= lines.indent(line)) parent = parents[parent] ?? -1;
    parents[line] = parent;
    scopes[line] = parent < 0 ? 0 : combine(scopes[parent] ?? 0, names[parent] ?? 0);
    const text = lines.text(line);
    names[line] = hashText(nameOf(text));
    if (!COMMENT.test(text) && !/^([){]|where\b|(public|private|protected):)/.test(text)) opener = line;
  }
  const after = neighbours(lines.hashes.toReversed()).reverse();
  return {
    names,
    scopes,
    parents,
    before: neighbours(lines.hashes),
    after: after.subarray(1),
    opening: after[0] ?? 0,
  };
}
