import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { LineError } from './line-error.js';

export const lineAt = (text: string, offset = 0): number => text.slice(0, offset).split('\n').length;

function repeatedKey({ type, children = [] }: Node): Node | undefined {
  const seen = new Set<unknown>();
  for (const child of children) {
    const key = type === 'object' ? child.children?.[0] : undefined;
    const found = key && seen.has(key.value) ? key : repeatedKey(child);
    if (found) return found;
    seen.add(key?.value);
  }
  return undefined;
}

/** JSON, with comments and trailing commas. A mistake, a repeated key too, is thrown with its line. */
export function parseJsonTree(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error) {
    const reason = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
    throw new LineError(lineAt(text, error.offset), reason.toLowerCase());
  }
  const twice = root && repeatedKey(root);
  if (twice) throw new LineError(lineAt(text, twice.offset), `${JSON.stringify(twice.value)} is there twice`);
  return root;
}
