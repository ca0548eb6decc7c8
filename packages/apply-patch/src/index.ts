export { applyPlan } from './apply.js';
export { editedLines, unifiedDiff } from './diff.js';
export { PatchError } from './errors.js';
export { patchGrammar } from './grammar.js';
export { patchEffects } from './parse.js';
export { planPatch, type PatchPlan, type PlannedChange } from './plan.js';
export { patchInShellCommand } from './shell-command.js';
