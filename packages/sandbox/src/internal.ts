// For Epiphany's own packages. Anything here may change in any release.
export { ProcessTree } from './process/tree.js';
