export { attempt, isAbsent, listingRefusal, WorkspaceError, type WorkspaceErrorCode } from './errors.js';
export { gitAdvice } from './git/advice.js';
export { type IndexEntries, indexEntriesAround, isAsIndexed } from './git/index-entries.js';
export type { GitMove } from './git/moves.js';
export type { GitPosition } from './git/position.js';
export {
  type FileList,
  listAfter,
  listFiles,
  type Listing,
  readListing,
  type SkipReason,
} from './listing/list-files.js';
export type { ListOptions } from './listing/scan.js';
export { stillHolds } from './listing/witnesses.js';
export { isNotebook, MAX_NOTEBOOK_BYTES, type NotebookCell, notebookCells } from './notebook.js';
export { Pace } from './pace.js';
export { foldersAbove, realPath, relativeInside, resolveInside, selfAndParents } from './paths.js';
export { findProject, type Project } from './project/find-project.js';
export { type Lineage, lineageOf } from './project/lineage.js';
export { Places } from './project/places.js';
export { readSmall } from './read-small.js';
export { isEnvFile, isSecretFile } from './secret-files.js';
export { writesBeyondView } from './snapshots/beyond-view.js';
export {
  changeOf,
  type FileDelta,
  type FileVersion,
  isFolderDelta,
  netDeltas,
  reversed,
} from './snapshots/file-delta.js';
export type { RestorePlan } from './snapshots/plan-restore.js';
export type { SetAside } from './snapshots/set-aside.js';
export { isIncidental, type Sight } from './snapshots/sight.js';
export { type Observation, type Snapshot, Snapshots } from './snapshots/snapshots.js';
export { entriesIn, isSettled, sameStamp, type Stamp, stampOf, tryLstat, tryStat } from './stamp.js';
export { Journal } from './view/journal.js';
export { View } from './view/view.js';
export { watchWorkspace, type WorkspaceWatcher } from './watch.js';
export { syncFolder, writeWhole } from './write-whole.js';
export { copyAt, type CopyOrigin, ORIGIN_FILE } from './project/copies.js';
export type { Repository } from './listing/git.js';
export { isTooBroad, type Scan, scanWorkspace } from './listing/scan.js';
export { LINK_MODE, sameVersion } from './snapshots/file-delta.js';
export { isByProduct, isCache } from './snapshots/small-tree.js';
export { type GitStatus, gitStatus } from './git/status.js';
export { leftStaged } from './snapshots/left-staged.js';
