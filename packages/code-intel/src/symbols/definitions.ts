import type { Node } from 'web-tree-sitter';
import { field } from './grammar.js';
import type { Source } from './parse.js';

export interface Definition {
  name: string;
  /** With the definitions that hold it: `Session.save`. */
  qualifiedName: string;
  kind: string;
  lineStart: number;
  lineEnd: number;
  nameLine: number;
  /** Where its name starts, in UTF-16 units. */
  nameIndex: number;
}

/** Nodes that belong to the definition in them: decorators, `export`, `template <...>`. */
const WRAPPERS = ['decorated_definition', 'export_statement', 'template_declaration'];
const PREFIXES = ['decorator', 'attribute_item'];
/** Functions with no name, whose variables are as local as any other function's. */
const CLOSURES = ['arrow_function', 'function_expression', 'func_literal', 'lambda_expression'];
/** Deeper than any code that people write. Each level makes the next one slower to read. */
const MAX_DEPTH = 32;
const CALLABLE = new Set(['function', 'method', 'constructor', 'closure']);
const TYPES = new Set(['class', 'struct', 'interface', 'enum', 'impl']);
const VALUES = new Set(['variable', 'prototype']);

/** A node that takes in its last newline ends on the line before. */
export function linesOf({ startPosition, endPosition }: Node): { lineStart: number; lineEnd: number } {
  const lineStart = startPosition.row + 1;
  return { lineStart, lineEnd: Math.max(lineStart, endPosition.row + Number(endPosition.column > 0)) };
}

function extentOf(node: Node): { lineStart: number; lineEnd: number } {
  const { parent } = node;
  const whole = parent && WRAPPERS.includes(parent.type) ? parent : node;
  let first = whole;
  for (let above = whole.previousSibling; above && PREFIXES.includes(above.type); above = above.previousSibling)
    first = above;
  return { ...linesOf(whole), lineStart: first.startPosition.row + 1 };
}

/** What a file defines, in its order. Local variables are left out. */
export function definitionsIn({ grammar, root }: Source): Definition[] {
  const found: Definition[] = [];
  const holders: { endIndex: number; qualifiedName: string; kind: string }[] = [];
  for (const node of root.descendantsOfType([...Object.keys(grammar.definitions), ...CLOSURES])) {
    if (!node.isNamed) continue;
    while ((holders.at(-1)?.endIndex ?? Infinity) <= node.startIndex) holders.pop();
    if (holders.length >= MAX_DEPTH) continue;
    const holder = holders.at(-1) ?? { qualifiedName: '', kind: 'module' };
    const rule = grammar.definitions[node.type];
    if (rule === undefined) {
      holders.push({ endIndex: node.endIndex, qualifiedName: holder.qualifiedName, kind: 'closure' });
      continue;
    }
    const declared = typeof rule === 'string' ? { kind: rule, name: field(node, 'name'), owner: '' } : rule(node);
    if (!declared?.name?.text || (VALUES.has(declared.kind) && CALLABLE.has(holder.kind))) continue;
    const name = declared.name.text;
    const qualifiedName = [holder.qualifiedName, declared.owner, dotted(name)].filter(Boolean).join('.');
    const asMember = declared.kind === 'function' ? 'method' : declared.kind === 'variable' ? 'field' : declared.kind;
    const kind = TYPES.has(holder.kind) ? asMember : declared.kind;
    holders.push({ endIndex: node.endIndex, qualifiedName, kind });
    const { startPosition, startIndex } = declared.name;
    found.push({
      name,
      qualifiedName,
      kind,
      ...extentOf(node),
      nameLine: startPosition.row + 1,
      nameIndex: startIndex,
    });
  }
  return found;
}

/** `A::b`, `A#b`, `A\b` and `A->b` are all `A.b`. The `#` of a private name stays. */
export const dotted = (name: string): string => name.replace(/\(\)$/, '').replace(/::|\\|->|(?<=\w)#/g, '.');

/** Picks the definitions of a name, which may be qualified by any number of its holders. */
export function isNamed(name: string): (definition: Definition) => boolean {
  const suffix = `.${dotted(name)}`;
  return ({ kind, qualifiedName }) => kind !== 'impl' && `.${qualifiedName}`.endsWith(suffix);
}
