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
/** Type parameters, however nested. */
const GENERICS = String.raw`(?:<[^(\n]*>)?`;
const OWNERS = String.raw`(?:[\w$]+(?:\.|::?))*`;
const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;
const MODIFIERS = `(?:${anyOf(String.raw`export default declare pub(?:\([\w:\x20]+\))? public (?:private|protected)(?:\[\w+\])?
  internal fileprivate package open static final abstract (?:non-)?sealed partial data case inline implicit annotation
  override operator suspend infix tailrec expect actual value inner nonisolated indirect async unsafe extern(?:\x20"C")?
  const local readonly ref typedef (?:enum|record|class|fun)(?=\x20(?:class|struct|func|interface)\x20) mutating
  template\x20?<[^(\n]*> @\w+`)} ){0,6}`;
const TYPE_WORD =
  anyOf(`class struct enum union @?interface trait protocol type typealias newtype data record object actor
  module defmodule defprotocol`);
/** What may stand before a type's name: a macro that exports it in C++, or a context in Haskell. */
const TYPE_LEAD = String.raw`(?:(?<=class )(?:[A-Z][A-Z\d]*_[A-Z\d_]+ |[^=\n]+ => )|family )?`;
const FUNCTION_WORD =
  anyOf(String.raw`defp? defmacrop? defguardp? fn func(?:\x20\([^)\n]*\))? function\*? sub proc macro_rules!
  (?:module\.)?exports\x20=\x20(?:async\x20)?function`);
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
  pattern: String.raw`${TYPE_WORD} ${TYPE_LEAD}${OWNERS}${NAME}(?= *(?:[{(<:=[\r\n]|\/\/|${anyOf('extends implements struct interface func do where final')}\b)|(?<=[A-Z]\w*) [^*]|(?<=pub struct \w+);)`,
};
/** `def name(`, `func (r *Receiver) Name(`, `function M.name(`, `fun <T> List<T>.name(` */
const FUNCTION: Form = {
  rank: DEFINITION_RANK.function,
  pattern: String.raw`(?:${FUNCTION_WORD} &?${OWNERS}|fun ${GENERICS} ?(?:[\w.]+${GENERICS}\??\.)?)${NAME}(?= *[^\w .]| do\b|(?<=def [\w.]+) \w)`,
};
/** `app.name = function`, `const name = (a) =>`, `name :: Type`, `using name =` */
const ASSIGNED: Form = {
  rank: DEFINITION_RANK.function,
  pattern: String.raw`(?:let |var |using )?${OWNERS}${NAME}(?:'? :: |(?<=using \w+) =| ?[:=] (?:async )?(?:(?:function|struct)\b|\([^)\n]*\)(?:: [^=\n]+)? =>))`,
};
/** `static int name(void) {`, and methods with no keyword; but not calls or prototypes. */
const SIGNATURE: Form = {
  rank: DEFINITION_RANK.function,
  pattern: String.raw`(?![^\n]*;)(?!${STATEMENT_WORD}\b)(?:[\w<>[\]:,*&?]+ [*&]*){0,6}(?:\w+::)*${NAME}(?:<\w+>)?\((?:[^\n()]*\)[\w ,:<>[\]|-]*\{|(?<=\w[>\]*&]* [*&]*[\w:]+\()[^\n()."'=]*[,)]?\r?$|(?<=^\w+\()\w+ \**\w[\w *,]*[,)]\r?$)`,
};
/** After a word of access, whatever is called before any `=` is being declared. */
const MEMBER: Form = {
  rank: DEFINITION_RANK.function,
  pattern: String.raw`(?:public|private|protected|internal) (?:[^=(){\n]* )?${NAME}${GENERICS}\(`,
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
const BY_ANY_FORM = finderOf([TYPE, FUNCTION, ASSIGNED, SIGNATURE, MEMBER]);
/** Where every function starts with a keyword, the other forms could only match by mistake. */
const KEYWORD_LANGUAGES = /\.(pyi?|rb|exs?|go|rs|swift|kts?|scala|php)$/i;

/** Finds definitions by the look of a line. That needs no parser, and works for most languages. */
export const definitionFinderFor = (path: string): DefinitionFinder =>
  KEYWORD_LANGUAGES.test(path) ? BY_KEYWORD : BY_ANY_FORM;
