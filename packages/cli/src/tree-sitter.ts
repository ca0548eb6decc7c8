// The bundler puts this in the place of `web-tree-sitter`.
import { setFlag } from './v8-flag.js';

// V8's optimising compiler spends many seconds on the grammars, and Node waits for it. Setting the flag at start-up
// instead would make V8 reject all cached code, Node's own included.
setFlag('--liftoff-only');

export { Language, Parser } from 'web-tree-sitter';
