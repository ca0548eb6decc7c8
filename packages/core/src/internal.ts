// For Epiphany's own packages. Anything here may change in any release.
export {
  defaultModel,
  defaultProviderId,
  probe,
  resolveModel,
  resolveProvider,
  secretVariables,
} from './config/providers.js';
export type { Config } from './config/schema.js';
export { type Choices, checkFolder, type Settings, sandboxPolicyOf, settingsOf } from './config/settings.js';
export { Harness, type HarnessOptions, type ThreadOptions } from './harness.js';
export { latestEpiphanyStateFromRolloutItems, replay, type ThreadHeader, type ThreadView } from './rollout/replay.js';
export { indexOfTurn, surviving } from './rollout/surviving.js';
export { fileDeltasOf, netDeltas, timelineOf } from './rollout/timeline.js';
export { turnsOf, unixSeconds } from './rollout/transcript.js';
export type { Approver } from './session/approvals.js';
export { findSkills } from './session/instructions.js';
export { previewRewind, redo, rewind } from './session/rewind.js';
export { runnerLock, type Session } from './session/session.js';
export { callToolForHost, prepareForHost } from './sidecar/call-tool.js';
export { check } from './state/check.js';
export { show } from './state/show.js';
export { messageOf } from './store/files.js';
export { isHeld } from './store/locks.js';
export type { ListedThread } from './store/thread-list.js';
export { type StateTool, stateTools } from './tools/state-tools.js';
export { checkDepth } from './tools/tool.js';
export { VERSION } from './version.js';
export { codeAt } from './workspace/code.js';
export { fileChangesOf } from './workspace/diffs.js';
export { initMap, reanchorMap, saveMap, showMap } from './workspace/map.js';
export { runProgram } from './workspace/run-program.js';
export type { Workspace } from './workspace/workspace.js';
export { workspaceThreadId, worktreeOf } from './workspace/workspace-thread.js';
