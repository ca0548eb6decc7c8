import { definitionFinderFor } from './definitions.js';
import { IDENTIFIER, isAscii } from './words.js';

const MAX_LINE_LENGTH = 240;
/** `impl Display for Point`, `extension Point` */
const EXTENSION = /^\s*(?:\w+ )?(?:impl\b(?:<.*?>)?(?: .* for)?|extension|namespace) (?:\w+(?:\.|::))*(\w+)/;
/** `func (p *Point) `, `Point::`, `Point.prototype.`: a method that is declared outside its type. */
const RECEIVER = /^\s*func \(\w* ?\*?(\w+)|^[^(=]*?((?:\w+(?:\.|::?))+)\w+\s*(?:[(=]|do\b|$)/;

const indentOf = (line: string): number => line.search(/\S/);

/** The finder reads bytes as Latin-1. */
function nameDefinedBy(line: string, path: string): string | undefined {
  if (line.length > MAX_LINE_LENGTH || indentOf(line) < 0) return undefined;
  const bytes = isAscii(line) ? line : Buffer.from(line).toString('latin1');
  const name = definitionFinderFor(path)(`${bytes}\n`, indentOf(line))?.name;
  return name && bytes !== line ? Buffer.from(name, 'latin1').toString() : name;
}

/** The lines of a text, from 0, that define a name. */
export function definedIn(text: string, path: string, name: string): number[] {
  if (!text.includes(name)) return [];
  return text.split('\n').flatMap((line, at) => (line.includes(name) && nameDefinedBy(line, path) === name ? at : []));
}

/** The names of what holds the definition on the last of these lines: its receiver, and the less indented ones above. */
export function holdersOf(lines: string[], path: string): string[] {
  const last = (lines.at(-1) ?? '').slice(0, MAX_LINE_LENGTH);
  const [, receiver, qualifiers] = RECEIVER.exec(last) ?? [];
  const holders: string[] = (receiver ?? qualifiers)?.match(IDENTIFIER) ?? [];
  for (let at = lines.length - 2, indent = indentOf(last); at >= 0 && indent > 0; at--) {
    const line = lines[at]!;
    if (indentOf(line) >= indent || line.length > MAX_LINE_LENGTH) continue;
    const name = EXTENSION.exec(line)?.[1] ?? nameDefinedBy(line, path);
    if (name === undefined) continue;
    holders.push(name);
    indent = indentOf(line);
  }
  return holders;
}
