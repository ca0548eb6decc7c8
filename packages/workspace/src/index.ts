export { WorkspaceError, type WorkspaceErrorCode } from './errors.js';
export { type FileList, listFiles, type SkipReason } from './listing/list-files.js';
export type { ListOptions } from './listing/scan.js';
export { resolveInside } from './paths.js';
export { isEnvFile, isSecretFile } from './secret-files.js';
export { type WorkspaceWatcher, watchWorkspace } from './watch.js';
export type { FileDelta, FileVersion } from './snapshots/file-delta.js';
export type { RestorePlan } from './snapshots/plan-restore.js';
export { type Snapshot, Snapshots } from './snapshots/snapshots.js';
