import { DEFINITION_RANK, type Definition, type DefinitionFinder } from './definitions.js';

export interface Chunk {
  line: number;
  start: number;
  end: number;
  definitions: Definition[];
}

export interface Outline {
  chunks: Chunk[];
  lineCount: number;
}

const MIN_CHUNK_LINES = 6;
const MAX_CHUNK_LINES = 40;
const MAX_CHUNK_BYTES = 4000;
const MAX_DEFINITION_LINE = 240;

/** Comments and annotations start with these. They belong to the definition below them. */
const STARTS_PREAMBLE = Uint8Array.from({ length: 256 }, (_, code) =>
  Number('/*#@-[;'.includes(String.fromCharCode(code))),
);

function skipSpace(text: string, at: number, end: number): number {
  while (at < end && text.charCodeAt(at) <= 0x20) at++;
  return at;
}

/** A place to cut a very long line: between words if there is one near, else between characters. */
function breakAfter(text: string, at: number): number {
  const ahead = text.slice(at, at + 200);
  const betweenWords = ahead.search(/[^\w\x80-\xff]/);
  return at + Math.max(0, betweenWords >= 0 ? betweenWords : ahead.search(/[^\x80-\xbf]/));
}

/** Ends the last chunk at `start`, and gives the new one, with the definitions that are now in it. */
function cut(chunks: Chunk[], line: number, start: number): Chunk {
  const last = chunks[chunks.length - 1]!;
  const moved = last.definitions.findIndex(({ at }) => at >= start);
  const chunk: Chunk = { line, start, end: last.end, definitions: moved < 0 ? [] : last.definitions.splice(moved) };
  last.end = start;
  chunks.push(chunk);
  return chunk;
}

/**
 * Cuts a file into chunks that cover it: at definitions where it can, else at blank lines.
 * `text` has one character for each byte of the file, so offsets are byte offsets.
 */
export function outline(text: string, definitionAt: DefinitionFinder | undefined): Outline {
  let chunk: Chunk = { line: 1, start: 0, end: text.length, definitions: [] };
  const chunks = [chunk];
  // Where the current run of comments began, and where the current paragraph did.
  const preamble = { line: 1, start: 0 };
  const paragraph = { line: 1, start: 0 };

  let line = 1;
  for (let start = 0; start < text.length; line++) {
    const next = text.indexOf('\n', start) + 1 || text.length;
    const first = skipSpace(text, start, next);
    const blank = first === next;

    if (line - chunk.line >= MAX_CHUNK_LINES || start - chunk.start >= MAX_CHUNK_BYTES) {
      const atParagraph = paragraph.line - chunk.line >= MAX_CHUNK_LINES / 2;
      chunk = cut(chunks, atParagraph ? paragraph.line : line, atParagraph ? paragraph.start : start);
    }
    if (next - start > 2 * MAX_CHUNK_BYTES) chunk = cutLongLine(text, chunks, line, start, next);
    const definition = !blank && next - first < MAX_DEFINITION_LINE ? definitionAt?.(text, first) : undefined;
    if (definition) {
      const startsChunk = definition.rank > DEFINITION_RANK.value && preamble.line - chunk.line >= MIN_CHUNK_LINES;
      if (startsChunk) chunk = cut(chunks, preamble.line, preamble.start);
      chunk.definitions.push(definition);
    }
    if (blank) {
      paragraph.line = line + 1;
      paragraph.start = next;
    }
    if (blank || STARTS_PREAMBLE[text.charCodeAt(first)] === 0) {
      preamble.line = line + 1;
      preamble.start = next;
    }
    start = next;
  }
  return { chunks, lineCount: line - 1 };
}

function cutLongLine(text: string, chunks: Chunk[], line: number, start: number, end: number): Chunk {
  const chunk = cut(chunks, line, breakAfter(text, start + MAX_CHUNK_BYTES));
  return end - chunk.start > 2 * MAX_CHUNK_BYTES ? cutLongLine(text, chunks, line, chunk.start, end) : chunk;
}
