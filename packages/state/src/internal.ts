// For Epiphany's own packages. Anything here may change in any release.
export { hasChecks, invariantsCheckedBy } from './checks.js';
export { anchoredAt, invariantsAt, nodeIdsAt } from './claims.js';
export { reportStaleWrites } from './gates.js';
export * from './index.js';
export { checkpoint } from './ledger.js';
export { dropDangling } from './references.js';
export { keepRules, stateFromMap } from './rules.js';
