// The bundler puts this in the place of `web-tree-sitter`.
import { setFlagsFromString } from 'node:v8';

// V8's optimising compiler spends many seconds on the grammars, and Node waits for it. Setting the flag at start-up
// instead would make V8 reject all cached code, Node's own included.
setFlagsFromString('--liftoff-only');

export { Language, Parser } from 'web-tree-sitter';
