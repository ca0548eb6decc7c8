// For Epiphany's own packages. Anything here may change in any release.
export { baseInstructions } from './base-instructions.js';
export { agentsMdFragment } from './fragments/agents-md.js';
export { collaborationModeFragment } from './fragments/collaboration-mode.js';
export { developerInstructionsFragment } from './fragments/developer-instructions.js';
export { environmentFragment } from './fragments/environment.js';
export { interruptedFragment } from './fragments/interrupted.js';
export { permissionsFragment } from './fragments/permissions.js';
export { personalityFragment } from './fragments/personality.js';
export { renderReview, reviewInstructions, reviewRequest } from './fragments/review.js';
export { skillsFragment } from './fragments/skills.js';
export { summaryFragment, summaryRequestFragment } from './fragments/summary.js';
export { userCommandFragment } from './fragments/user-command.js';
export { withdrawnFragment } from './fragments/withdrawn.js';
export * from './index.js';
export { rulesThatDoNotFit } from './state/block.js';
export { flagsOf, focusOf } from './state/focus.js';
export { renderStateUpdate } from './state/update.js';
