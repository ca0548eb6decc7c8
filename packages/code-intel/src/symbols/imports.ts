import { linesOf } from './definitions.js';
import type { Source } from './parse.js';

export interface Import {
  /** The module, package or file, as the source spells it. */
  name: string;
  lineStart: number;
  lineEnd: number;
}

export function importsIn({ grammar, root }: Source): Import[] {
  return root.descendantsOfType(Object.keys(grammar.imports)).flatMap((node) => {
    const names = grammar.imports[node.type]?.(node) ?? [];
    return names.flatMap((name) => (name ? [{ name, ...linesOf(node) }] : []));
  });
}
