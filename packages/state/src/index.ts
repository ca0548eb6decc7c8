export { type CheckRun, markCurrent, recordCheck } from './checks.js';
export { applyDelta, changedFields, diffStates } from './delta.js';
export { closeRequests, openRequest, recordWrites } from './ledger.js';
export { applyPatch, type PatchOptions, type PatchResult } from './patch/apply.js';
export { patchJsonSchema } from './patch/json-schema.js';
export { recordPlan } from './plan.js';
export { type Promotion, type PromotionResult, promote } from './promote.js';
export { type Selection, selectState } from './select.js';
