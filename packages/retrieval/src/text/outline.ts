import { DEFINITION_RANK, type Definition, type DefinitionFinder } from './definitions.js';

export interface Chunk {
  line: number;
  start: number;
  end: number;
  definitions: Definition[];
}

const MIN_CHUNK_LINES = 6;
const MAX_CHUNK_LINES = 40;
const MAX_CHUNK_BYTES = 4000;
const MAX_DEFINITION_LINE = 240;

const isSpace = (code: number): boolean => code === 0x20 || code === 0x09 || code === 0x0d;

const PREAMBLE_STARTS = [...Buffer.from('/*#@-[;')];

/** Comments and annotations, which belong to the definition below them. */
const isPreamble = (code: number): boolean => PREAMBLE_STARTS.includes(code);

/** A place to cut a very long line: between words if there is one near, else between characters. */
function breakAfter(text: string, at: number): number {
  const ahead = text.slice(at, at + 200);
  const betweenWords = ahead.search(/[^\w\x80-\xff]/);
  return at + Math.max(0, betweenWords >= 0 ? betweenWords : ahead.search(/[^\x80-\xbf]/));
}

/**
 * Cuts a file into chunks that cover it: at definitions where it can, else at blank lines.
 * `text` has one character for each byte of the file, so offsets are byte offsets.
 */
export function outline(text: string, definitionAt: DefinitionFinder | undefined): Chunk[] {
  let chunk: Chunk = { line: 1, start: 0, end: text.length, definitions: [] };
  const chunks = [chunk];
  const cut = (line: number, start: number): void => {
    chunk.end = start;
    chunk = { line, start, end: text.length, definitions: [] };
    chunks.push(chunk);
  };

  // Where the current run of comments began, and where the current paragraph did.
  let [preambleLine, preambleStart, paragraphLine, paragraphStart] = [1, 0, 1, 0];
  for (let line = 1, start = 0; start < text.length; line++) {
    const next = text.indexOf('\n', start) + 1 || text.length + 1;
    let first = start;
    while (first < next - 1 && isSpace(text.charCodeAt(first))) first++;
    const blank = first === next - 1;

    if (line - chunk.line >= MAX_CHUNK_LINES || start - chunk.start >= MAX_CHUNK_BYTES) {
      if (paragraphLine - chunk.line >= MAX_CHUNK_LINES / 2) cut(paragraphLine, paragraphStart);
      else cut(line, start);
    }
    for (let at = start; next - at > 2 * MAX_CHUNK_BYTES; cut(line, at)) at = breakAfter(text, at + MAX_CHUNK_BYTES);
    const definition = !blank && next - first < MAX_DEFINITION_LINE ? definitionAt?.(text, first) : undefined;
    if (definition) {
      const startsChunk = definition.rank > DEFINITION_RANK.value && preambleLine - chunk.line >= MIN_CHUNK_LINES;
      if (startsChunk) cut(preambleLine, preambleStart);
      chunk.definitions.push(definition);
    }
    if (blank) {
      paragraphLine = line + 1;
      paragraphStart = next;
    }
    if (blank || !isPreamble(text.charCodeAt(first))) {
      preambleLine = line + 1;
      preambleStart = next;
    }
    start = next;
  }
  return chunks;
}
