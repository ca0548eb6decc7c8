// For Epiphany's own packages. Anything here may change in any release.
export { hasChecks, invariantsCheckedBy } from './checks.js';
export { anchoredAt, invariantsAt, nodeIdsAt, staleClaimIds } from './claims.js';
export { gateWrite, reportStaleWrites } from './gates.js';
export * from './index.js';
export { checkpoint } from './ledger.js';
export { dropDangling } from './references.js';
export { keepRules, stateFromMap } from './rules.js';
