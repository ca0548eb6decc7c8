// For Epiphany's own packages. Anything here may change in any release.
export { highlightRanges } from './text/highlight.js';
