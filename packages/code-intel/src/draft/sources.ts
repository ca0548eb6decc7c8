import { extname, join } from 'node:path';
import { tryStat } from '@epiphany/workspace';
import { grammarOf } from '../symbols/languages.js';

export interface SourceFile {
  path: string;
  bytes: number;
}

/** Languages with no parser here. Their folders are nodes all the same, with no edges. */
const OTHER_CODE = /^\.(swift|kts?|scala|exs?|erl|lua|dart|zig|hs|ml|clj|jl|r|m|mm|vue|svelte|sh|pl|fs|nim)$/i;
/** Folders that stand beside a product and are not part of it. */
const ASIDE =
  /^(\..*|_?_?(tests?|specs?|mocks?|fixtures?)_?_?|test[-_]?(data|files|helpers)|.*[.-]tests?|(example|sample|demo|doc|benchmark)s?|.* example|benches|vendor(ed)?|third[-_]?party|node_modules|dist)$/i;
const NOT_PRODUCT =
  /^(test_.*|tests?\.\w+|.*[._-](test|spec|config|min|d)\.\w+|.*Tests?\.\w+|setup\.py|conftest\.py|build\.rs|mix\.exs|Package(@.*)?\.swift|.*\.gradle\.kts|\..*)$/;

function isProduct(path: string): boolean {
  const folders = path.split('/');
  const name = folders.pop() ?? '';
  // Below `src/main`, folders spell a package's name: `com/example` is no example.
  const main = folders.findIndex((folder, index) => folder === 'main' && folders[index - 1] === 'src');
  return !NOT_PRODUCT.test(name) && !(main < 0 ? folders : folders.slice(0, main)).some((folder) => ASIDE.test(folder));
}

/** The product's own code: no tests, examples, docs or vendored code, unless there is nothing else. */
export function sourceFiles(root: string, paths: string[]): SourceFile[] {
  const code = paths.filter((path) => grammarOf(path) !== undefined || OTHER_CODE.test(extname(path)));
  const product = code.filter(isProduct);
  return (product.length > 0 ? product : code).map((path) => ({
    path,
    bytes: tryStat(join(root, path))?.size ?? 0,
  }));
}
