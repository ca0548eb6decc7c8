import { IDENTIFIER } from './words.js';

const MAX_LINE_LENGTH = 240;
// In these, a line has `§` in place of the name.
/** `private static final int § = 5`, `pub const §: Self`, `var § Type` */
const BY_KEYWORD =
  /^(?:(?:public|private|protected|internal|static|extern|const|let|va[lr]|pub(?:\(\w+\))?|readonly|final) [^=(){}§]*§[?!]?\s*(?:[=;:[]|$)|var § )/;
/** `§ = 5`, `§: int = 5` */
const BY_ASSIGNMENT = /^§(?:: [^=]+)? += /;
/** A field, or a member of a group of constants: `§ []byte` */
const BY_GO_TYPE = /^§ +[\w*[]/;

/**
 * From 0 to 1: how surely a line declares a field, a constant or a variable by this name. The index leaves these out,
 * since they are many and would drown what a file is about.
 */
export function declares(line: string, path: string, name: string): number {
  if (line.length > MAX_LINE_LENGTH) return 0;
  const shape = line.trim().replace(IDENTIFIER, (word) => (word === name ? '§' : word));
  if (BY_KEYWORD.test(shape) || (path.endsWith('.go') && BY_GO_TYPE.test(shape))) return 1;
  return BY_ASSIGNMENT.test(shape) ? 0.5 : 0;
}
