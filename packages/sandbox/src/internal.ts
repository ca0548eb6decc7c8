// For Epiphany's own packages. Anything here may change in any release.
export { startCommandUnder } from './command.js';
export { ProcessTree } from './process/tree.js';
