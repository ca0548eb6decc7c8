import type { IndexSummary } from '@epiphany/protocol';
import type { FileRecord } from './indexing/segment.js';

const MAX_DIRTY_PATHS = 100;

/** What the index held after its latest refresh. */
export interface Contents {
  revision: string;
  indexedAt: number;
  files: number;
  chunks: number;
  skipped: number;
  /** Those of the skipped that have no record: broken links, pipes and the like. */
  unlisted: number;
}

/** The revision follows from the versions of the files alone, so two processes agree on it. */
export function describeContents(records: Iterable<FileRecord>, unlisted: number): Contents {
  const contents = { indexedAt: Date.now(), files: 0, chunks: 0, skipped: unlisted, unlisted };
  let revision = 0;
  for (const { isText, chunkCount, stamp } of records) {
    if (isText) {
      contents.files++;
      contents.chunks += chunkCount;
    } else {
      contents.skipped++;
    }
    // A rename changes `ctime` too.
    revision =
      (revision + Math.imul((stamp.ctimeMs * 1000) ^ Math.imul(stamp.ino, 0x01000193), 0x9e3779b1) + stamp.size) >>> 0;
  }
  return { ...contents, revision: revision.toString(16).padStart(8, '0') };
}

export function toSummary(
  root: string,
  status: IndexSummary['status'],
  contents?: Contents,
  dirtyPaths: Iterable<string> = [],
): IndexSummary {
  const available = contents !== undefined;
  const shared = {
    status,
    semanticAvailable: available,
    indexedFileCount: contents?.files ?? 0,
    indexedChunkCount: contents?.chunks ?? 0,
  };
  return {
    workspaceRoot: root,
    indexRevision: contents?.revision ?? null,
    ...shared,
    lastIndexedAtUnixSeconds: contents ? Math.floor(contents.indexedAt / 1000) : null,
    skippedFileCount: contents?.skipped ?? 0,
    shards: available ? [{ shardId: 'workspace', pathPrefix: '.', exactAvailable: true, ...shared }] : [],
    dirtyPaths: [...dirtyPaths].sort().slice(0, MAX_DIRTY_PATHS),
  };
}
