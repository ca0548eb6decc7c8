import type { Node } from 'web-tree-sitter';

/** What a syntax node defines. `owner` is for a member that is declared outside its type. */
export interface Declared {
  kind: string;
  name: Node | null | undefined;
  owner?: string;
}

/** How to read one language's syntax trees. Both tables are keyed by node type. */
export interface Grammar {
  /** Languages of one family can import each other. */
  family: 'javascript' | 'python' | 'rust' | 'go' | 'java' | 'csharp' | 'c' | 'ruby' | 'php';
  wasm: string;
  /** A string is the kind of a node that has its name in the field `name`. */
  definitions: Record<string, string | ((node: Node) => Declared | undefined)>;
  /** What a node imports, as the source spells it. */
  imports: Record<string, (node: Node) => (string | undefined)[]>;
}

export const field = (node: Node | null | undefined, name: string): Node | undefined =>
  node?.childForFieldName(name) ?? undefined;

export const childrenOf = (node: Node | null | undefined, ...types: string[]): Node[] =>
  node?.namedChildren.filter((child) => types.includes(child.type)) ?? [];

export const unquote = (node: Node | undefined): string | undefined => node?.text.replace(/^["'`<]|["'`>]$/g, '');
