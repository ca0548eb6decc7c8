import { PatchError, quote } from './errors.js';
import { MAX_OPERATIONS, MAX_PATCH_BYTES, MEBIBYTE } from './limits.js';

export interface HunkLine {
  sign: ' ' | '-' | '+';
  text: string;
}

export interface Hunk {
  /** The text of each `@@` line: lines to find first, outermost first. */
  headings: string[];
  lines: HunkLine[];
  atEnd: boolean;
}

export type Operation =
  | { kind: 'add'; path: string; text: string }
  | { kind: 'delete'; path: string }
  | { kind: 'update'; path: string; movePath?: string; hunks: Hunk[] };

interface Line {
  number: number;
  text: string;
}

interface Section {
  verb: string;
  path: string;
  header: Line;
  body: Line[];
}

const BEGIN = '*** Begin Patch';
const END = '*** End Patch';
const END_OF_FILE = '*** End of File';
const MOVE = '*** Move to:';
const HEADER = /^\*\*\* (Add|Delete|Update) File:(.*)$/s;
const HEADERS = '"*** Add File: <path>", "*** Update File: <path>" or "*** Delete File: <path>"';
/** Models slip into the headers of unified diffs, whose numbers are rarely right. */
const LINE_NUMBERS = /^-\d+(,\d+)? \+\d+(,\d+)? @@/;

const refusal = (line: Line, problem: string): PatchError =>
  new PatchError(`Line ${line.number} of the patch, ${quote(line.text)}: ${problem}`);

export function parsePatch(patch: string): Operation[] {
  const sections = splitSections(linesInsideEnvelope(patch));
  if (sections.length === 0) throw new PatchError(`The patch is empty. Give at least one of ${HEADERS}.`);
  if (sections.length > MAX_OPERATIONS) {
    throw new PatchError(`The patch names ${sections.length} files, and the limit is ${MAX_OPERATIONS}. Split it.`);
  }
  return sections.map(parseSection);
}

/** What a patch says that it does to each path, in order. A move deletes one path and adds another. Reads no file. */
export function patchEffects(patch: string): { path: string; kind: Operation['kind'] }[] {
  return parsePatch(patch).flatMap((operation) =>
    operation.kind === 'update' && operation.movePath
      ? [
          { path: operation.path, kind: 'delete' },
          { path: operation.movePath, kind: 'add' },
        ]
      : [{ path: operation.path, kind: operation.kind }],
  );
}

function linesInsideEnvelope(patch: string): Line[] {
  if (Buffer.byteLength(patch) > MAX_PATCH_BYTES) {
    throw new PatchError(`The patch is larger than the limit of ${MAX_PATCH_BYTES / MEBIBYTE} MiB. Split it.`);
  }
  const all = patch.split(/\r?\n/).map((text, index) => ({ number: index + 1, text }));
  const hasText = (line: Line): boolean => line.text.trim() !== '';
  const first = all.find(hasText);
  const last = all.findLast(hasText);
  if (!first || !last) throw new PatchError(`The patch is empty. Start it with "${BEGIN}" and end it with "${END}".`);
  if (first.text.trim() !== BEGIN) throw refusal(first, `a patch starts with the line "${BEGIN}".`);
  if (last.text.trim() !== END) {
    throw refusal(last, `a patch ends with the line "${END}". If it was cut short, send it in smaller parts.`);
  }
  return all.slice(first.number, last.number - 1);
}

/** Markers may be padded, but in an update one leading space makes a context line, unless the header has it too. */
function markerOf(line: Line, section: Section | undefined): string {
  const isContext = section?.verb === 'Update' && line.text.startsWith(' *') && section.header.text.startsWith('*');
  return isContext ? '' : line.text.trim();
}

function splitSections(lines: Line[]): Section[] {
  const sections: Section[] = [];
  for (const line of lines) {
    const section = sections.at(-1);
    const [, verb, path = ''] = HEADER.exec(markerOf(line, section)) ?? [];
    if (verb) sections.push({ verb, path: checkedPath(path, line), header: line, body: [] });
    else if (section) section.body.push(line);
    else if (line.text.trim() !== '') throw refusal(line, `expected ${HEADERS}.`);
  }
  // Empty lines between two files belong to neither.
  for (const { body } of sections) while (body.at(-1)?.text === '') body.pop();
  return sections;
}

function checkedPath(written: string, line: Line): string {
  const path = written.trim();
  if (path === '') throw refusal(line, 'the path is missing.');
  if (path.endsWith('/')) throw refusal(line, 'that is a folder. Name a file; its folders are made as needed.');
  if (/[\0-\x1f]/.test(path)) throw refusal(line, 'a path cannot hold control characters.');
  return path;
}

function parseSection(section: Section): Operation {
  const { verb, path, body } = section;
  if (verb === 'Update') return parseUpdate(section);
  if (verb === 'Delete') {
    const extra = body.find((line) => line.text.trim() !== '');
    if (extra) throw strayLine(extra, '"*** Delete File" takes no lines. Remove them.');
    return { kind: 'delete', path };
  }
  const content = body.at(-1)?.text.trim() === END_OF_FILE ? body.slice(0, -1) : body;
  const bare = content.find((line) => !line.text.startsWith('+'));
  if (bare) throw strayLine(bare, 'every line of a new file starts with "+", even an empty one.');
  return { kind: 'add', path, text: content.map((line) => `${line.text.slice(1)}\n`).join('') };
}

function strayLine(line: Line, advice: string): PatchError {
  const text = line.text.trim();
  if (text === BEGIN || text === END) return refusal(line, `put all files between one "${BEGIN}" and one "${END}".`);
  if (text.startsWith(MOVE)) return refusal(line, `"${MOVE}" belongs right after "*** Update File: <path>".`);
  return refusal(line, text.startsWith('*** ') ? `this marker is not known here. Use ${HEADERS}.` : advice);
}

function parseUpdate(section: Section): Operation {
  const { path, header, body } = section;
  const [first] = body;
  if (first?.text.trim().startsWith(MOVE)) {
    const movePath = checkedPath(first.text.trim().slice(MOVE.length), first);
    return { kind: 'update', path, movePath, hunks: parseHunks(body.slice(1), section) };
  }
  const hunks = parseHunks(body, section);
  if (hunks.length === 0) {
    throw refusal(header, 'the update has no hunk. Add "@@", then lines that start with " ", "-" or "+".');
  }
  return { kind: 'update', path, hunks };
}

function parseHunks(body: Line[], section: Section): Hunk[] {
  const drafts: { hunk: Hunk; start: Line; numbered: boolean }[] = [];
  const open = (start: Line) => {
    const hunk: Hunk = { headings: [], lines: [], atEnd: false };
    const draft = { hunk, start, numbered: false };
    drafts.push(draft);
    return draft;
  };

  for (const line of body) {
    const current = drafts.at(-1);
    const sign = line.text[0] ?? ' ';
    if (line.text.startsWith('@@')) {
      const draft = current?.hunk.lines.length === 0 ? current : open(line);
      const heading = line.text.slice(2).replace(/^ /, '');
      if (LINE_NUMBERS.test(heading)) draft.numbered = true;
      else if (heading.trim() !== '') draft.hunk.headings.push(heading);
    } else if (current?.hunk.lines.length && markerOf(line, section) === END_OF_FILE) {
      current.hunk.atEnd = true;
    } else if (line.text === '' && (!current || current.hunk.atEnd)) {
      continue;
    } else if (current?.hunk.atEnd) {
      throw strayLine(line, `only "@@" or another file may follow "${END_OF_FILE}".`);
    } else if (sign === ' ' || sign === '-' || sign === '+') {
      (current ?? open(line)).hunk.lines.push({ sign, text: line.text.slice(1) });
    } else {
      throw strayLine(line, 'each line of a hunk starts with " " (unchanged), "-" (removed) or "+" (added).');
    }
  }

  // A bare "@@" is often written to close the last hunk.
  const last = drafts.at(-1)?.hunk;
  if (last?.lines.length === 0 && last.headings.length === 0) drafts.pop();

  return drafts.map(({ hunk, start, numbered }) => {
    if (hunk.lines.length === 0) throw refusal(start, 'the hunk has no lines. Give its changes below it.');
    if (numbered && hunk.lines.every(({ sign }) => sign === '+')) {
      throw refusal(start, 'line numbers do not place a hunk. Add the unchanged line before it, starting with " ".');
    }
    return hunk;
  });
}
