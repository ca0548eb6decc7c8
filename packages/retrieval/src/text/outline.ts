/** Higher is likelier to be what someone means by the bare name. */
export const DEFINITION_RANK = { value: 1, function: 2, type: 4 } as const;

export interface Definition {
  name: string;
  rank: number;
}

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

// The text is bytes read as Latin-1, so any character from 0x80 up is part of a letter in another script.
const NAME = String.raw`[A-Za-z_\x80-\xff][\w\x80-\xff]*`;
const OWNERS = String.raw`(?:[\w$]+(?:\.|::?))*`;
const MODIFIERS = String.raw`(?:(?:export|default|declare|pub(?:\([\w ]+\))?|public|private|protected|internal|fileprivate|open|static|final|abstract|sealed|partial|data|case|inline|override|suspend|async|unsafe|extern(?: "C")?|const|local|readonly|typedef|enum|mutating|@\w+) )*`;
const TYPE_WORDS =
  'class|struct|enum|union|interface|trait|protocol|type|typealias|newtype|record|object|actor|module|defmodule|defprotocol';
const FUNCTION_WORDS = String.raw`defp?|defmacrop?|fn|fun|func(?: \([^)\n]*\))?|function\*?|sub|proc|macro_rules!`;
const NOT_STATEMENT = String.raw`(?!(?:if|else|elif|elseif|for|foreach|while|switch|catch|return|new|throw|raise|await|yield|assert|match|case|when|with|do|try|function|using)\b)`;

/** One pattern for the definitions of most languages, tried at the start of each line. It needs no parser. */
const DEFINITION = new RegExp(
  [
    // class Name, pub struct Name<T>; but not `struct name *variable` or prose that starts with "type of"
    String.raw`${MODIFIERS}(?:${TYPE_WORDS}) ${OWNERS}(${NAME})(?= *(?:[{(<:=[\r\n]|(?:extends|implements|struct|interface|func|do|where)\b)|(?<=[A-Z]\w*) [^*])`,
    // def name(, func (r *Receiver) Name(, function M.name(
    String.raw`${MODIFIERS}(?:${FUNCTION_WORDS}) ${OWNERS}(${NAME})(?= *[^\w ]| do\b)`,
    // name = function, const name = (a) =>
    String.raw`${MODIFIERS}(?:let |var )?${OWNERS}(${NAME}) ?[:=] (?:async )?(?:function\b|\([^)\n]*\) =>)`,
    // static int name(void) {, and methods with no keyword; but not calls or prototypes
    String.raw`${NOT_STATEMENT}(?:[\w<>[\]:,*&?]+ [*&]*){0,6}(?:\w+::)*(${NAME})\((?:[^\n;()]*\)[\w ,:<>[\]]*\{|(?<=^[^\n(]*\w[>\]*&]* [*&]*[\w:]+\()[^\n;()."'=]*[,)]?\r?$)`,
    // Constants and macros, at the top level only
    String.raw`^(?:#\s?define |${MODIFIERS}(?:let |var |val )?(?=\w+(?:: [^=\n]+)? = ))(${NAME})`,
  ].join('|'),
  'my',
);
const RANK_BY_GROUP = [
  0,
  DEFINITION_RANK.type,
  DEFINITION_RANK.function,
  DEFINITION_RANK.function,
  DEFINITION_RANK.function,
  DEFINITION_RANK.value,
];

function definitionAt(text: string, at: number): Definition | undefined {
  DEFINITION.lastIndex = at;
  const match = DEFINITION.exec(text);
  if (!match) return undefined;
  const group = match.findIndex((name, index) => index > 0 && name !== undefined);
  return { name: match[group] ?? '', rank: RANK_BY_GROUP[group] ?? 0 };
}

const isSpace = (code: number): boolean => code === 0x20 || code === 0x09 || code === 0x0d;

/** Comments and annotations, which belong to the definition below them. */
const isPreamble = (first: string): boolean => '/*#@-[;'.includes(first);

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
export function outline(text: string, isCode: boolean): Chunk[] {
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
    const definition = isCode && !blank && next - first < MAX_DEFINITION_LINE ? definitionAt(text, first) : undefined;
    if (definition) {
      const startsChunk = definition.rank > DEFINITION_RANK.value && preambleLine - chunk.line >= MIN_CHUNK_LINES;
      if (startsChunk) cut(preambleLine, preambleStart);
      chunk.definitions.push(definition);
    }
    if (blank) {
      paragraphLine = line + 1;
      paragraphStart = next;
    }
    if (blank || !isPreamble(text.charAt(first))) {
      preambleLine = line + 1;
      preambleStart = next;
    }
    start = next;
  }
  return chunks;
}
