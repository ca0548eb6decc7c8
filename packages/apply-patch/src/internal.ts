// For Epiphany's own packages. Anything here may change in any release.
export { editedLines } from './diff.js';
export { patchEffects } from './parse.js';
