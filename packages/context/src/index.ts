export type { Fragment } from './fragment.js';
export { EpiphanyStateInstructions, rulesThatDoNotFit } from './state/block.js';
