import { createRequire } from 'node:module';
import type { Node, Parser } from 'web-tree-sitter';

let loading: Promise<Parser> | undefined;

async function loadParser(): Promise<Parser> {
  // The CommonJS build is an instance of its own. Two users that initialise one instance at once would corrupt it.
  const load = createRequire(import.meta.url);
  const { Language, Parser }: typeof import('web-tree-sitter') = load('web-tree-sitter');
  await Parser.init();
  const grammar = load.resolve('@vscode/tree-sitter-wasm/wasm/tree-sitter-bash.wasm');
  return new Parser().setLanguage(await Language.load(grammar));
}

/** What `read` makes of a script's syntax tree, which lives only for that call. Undefined if the script has an error. */
export async function readScript<T>(script: string, read: (root: Node) => T): Promise<T | undefined> {
  loading ??= loadParser();
  const tree = (await loading).parse(script);
  if (!tree) return undefined;
  try {
    return tree.rootNode.hasError ? undefined : read(tree.rootNode);
  } finally {
    tree.delete();
  }
}
