import { createRequire } from 'node:module';
import type { Node, Parser } from 'web-tree-sitter';
import type { Grammar } from './grammar.js';
import { grammarOf } from './languages.js';

export interface Source {
  grammar: Grammar;
  root: Node;
}

/** Source files are far smaller. A larger one is generated, and would take seconds. */
export const MAX_PARSED_BYTES = 2 * 1024 * 1024;
const MAX_PARSE_MS = 10_000;

let runtime: Promise<typeof import('web-tree-sitter')> | undefined;
const parsers = new Map<string, Promise<Parser>>();

async function loadRuntime(): Promise<typeof import('web-tree-sitter')> {
  const treeSitter = await import('web-tree-sitter');
  await treeSitter.Parser.init();
  return treeSitter;
}

async function loadParser(wasm: string): Promise<Parser> {
  runtime ??= loadRuntime();
  const { Language, Parser } = await runtime;
  const file = createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${wasm}.wasm`);
  const language = await Language.load(file);
  return new Parser().setLanguage(language);
}

/** Gives `read` the syntax tree, which lives only during the call. Undefined if no parser reads the file. */
export async function parseSource<T>(path: string, text: string, read: (source: Source) => T): Promise<T | undefined> {
  const grammar = grammarOf(path);
  if (!grammar || text.length > MAX_PARSED_BYTES) return undefined;
  const loading = parsers.get(grammar.wasm) ?? loadParser(grammar.wasm);
  parsers.set(grammar.wasm, loading);
  const parser = await loading;
  const deadline = performance.now() + MAX_PARSE_MS;
  const tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
  if (!tree) {
    parser.reset();
    return undefined;
  }
  try {
    return read({ grammar, root: tree.rootNode });
  } finally {
    tree.delete();
  }
}
