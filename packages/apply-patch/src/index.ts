export { applyPlan } from './apply.js';
export { unifiedDiff } from './diff.js';
export { PatchError } from './errors.js';
export { planEdit, planWrite } from './file-edits.js';
export { patchGrammar } from './grammar.js';
export { planPatch, type PatchPlan, type PlannedChange } from './plan.js';
export { numberedLines, readTextFile } from './read.js';
export { patchInShellCommand } from './shell-command.js';
export { versionOf } from './text-file.js';
