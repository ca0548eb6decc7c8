export type { Fragment } from './fragment.js';
export { EpiphanyStateInstructions } from './state/block.js';
