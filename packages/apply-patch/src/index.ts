export { applyPlan } from './apply.js';
export { unifiedDiff } from './diff.js';
export { PatchError } from './errors.js';
export { patchGrammar } from './grammar.js';
export { planPatch, type PatchPlan, type PlannedChange } from './plan.js';
export { patchInShellCommand } from './shell-command.js';
