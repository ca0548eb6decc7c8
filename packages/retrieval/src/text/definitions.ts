/** Higher is likelier to be what someone means by the bare name. */
export const DEFINITION_RANK = { value: 1, function: 2, type: 4 } as const;

export interface Definition {
  name: string;
  /** Where the name is in the text. */
  at: number;
  rank: number;
}

/** Gives what the line that starts at `at`, after its indent, defines. */
export type DefinitionFinder = (text: string, at: number) => Definition | undefined;

// The text is bytes read as Latin-1, so any character from 0x80 up is part of a letter in another script.
const NAME = String.raw`([A-Za-z_\x80-\xff][\w\x80-\xff]*)`;
const OWNERS = String.raw`(?:[\w$]+(?:\.|::?))*`;
const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;
const MODIFIERS = `(?:${anyOf(String.raw`export default declare pub(?:\([\w\x20]+\))? public private protected internal
  fileprivate open static final abstract sealed partial data case inline implicit annotation override operator suspend
  async unsafe extern(?:\x20"C")? const local readonly typedef enum mutating @\w+`)} ){0,6}`;
const TYPE_WORD =
  anyOf(`class struct enum union interface trait protocol type typealias newtype data record object actor
  module defmodule defprotocol`);
const FUNCTION_WORD =
  anyOf(String.raw`defp? defmacrop? fn fun(?:\x20<[^>\n]*>)? func(?:\x20\([^)\n]*\))? function\*? sub
  proc macro_rules!`);
const STATEMENT_WORD = anyOf(
  'if else for foreach while switch catch return new throw await yield case do try function using',
);

interface Form {
  rank: number;
  /** Its one group is the name. */
  pattern: string;
}

/** `class Name`, `pub struct Name<T>`; but not `struct name *variable`, or prose such as "type of the value". */
const TYPE: Form = {
  rank: DEFINITION_RANK.type,
  pattern: String.raw`${TYPE_WORD} ${OWNERS}${NAME}(?= *(?:[{(<:=[\r\n]|${anyOf('extends implements struct interface func do where')}\b)|(?<=[A-Z]\w*) [^*])`,
};
/** `def name(`, `func (r *Receiver) Name(`, `function M.name(` */
const FUNCTION: Form = {
  rank: DEFINITION_RANK.function,
  pattern: String.raw`${FUNCTION_WORD} ${OWNERS}${NAME}(?= *[^\w ]| do\b)`,
};
/** `app.name = function`, `const name = (a) =>`, `name :: Type` */
const ASSIGNED: Form = {
  rank: DEFINITION_RANK.function,
  pattern: String.raw`(?:let |var )?${OWNERS}${NAME}(?: :: | ?[:=] (?:async )?(?:(?:function|struct)\b|\([^)\n]*\) =>))`,
};
/** `static int name(void) {`, and methods with no keyword; but not calls or prototypes. */
const SIGNATURE: Form = {
  rank: DEFINITION_RANK.function,
  pattern: String.raw`(?![^\n]*;)(?!${STATEMENT_WORD}\b)(?:[\w<>[\]:,*&?]+ [*&]*){0,6}(?:\w+::)*${NAME}\((?:[^\n()]*\)[\w ,:<>[\]]*\{|(?<=\w[>\]*&]* [*&]*[\w:]+\()[^\n()."'=]*[,)]?\r?$)`,
};
/** Constants and macros, at the top level only; but not what is merely imported. */
const VALUE: Form = {
  rank: DEFINITION_RANK.value,
  pattern: String.raw`^(?:#\s?define |${MODIFIERS}(?:let |var |val )?(?=\w+(?:: [^=\n]+)? = (?!require\b|@import\b)))${NAME}`,
};

function finderOf(forms: Form[]): DefinitionFinder {
  const all = [...forms, VALUE];
  const pattern = new RegExp(`${MODIFIERS}(?:${forms.map((form) => form.pattern).join('|')})|${VALUE.pattern}`, 'my');
  return (text, at) => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (!match) return undefined;
    const form = all.findIndex((_, index) => match[index + 1] !== undefined);
    const name = match[form + 1]!;
    return { name, at: text.indexOf(name, at), rank: all[form]!.rank };
  };
}

const BY_KEYWORD = finderOf([TYPE, FUNCTION]);
const BY_ANY_FORM = finderOf([TYPE, FUNCTION, ASSIGNED, SIGNATURE]);
/** Where every function starts with a keyword, the other forms could only match by mistake. */
const KEYWORD_LANGUAGES = /\.(pyi?|rb|exs?|go|rs|swift|kts?|scala|php)$/i;

/** Finds definitions by the look of a line. That needs no parser, and works for most languages. */
export const definitionFinderFor = (path: string): DefinitionFinder =>
  KEYWORD_LANGUAGES.test(path) ? BY_KEYWORD : BY_ANY_FORM;
