import { sameStamp, type Stamp } from '@epiphany/workspace';
import type { FileRecord, Segment } from './segment.js';
import { maxBytesOf } from './source-file.js';

const SMALL_SEGMENT_BYTES = 200_000;
const MAX_SMALL_SEGMENTS = 8;
/** Opening a file costs about as much as indexing this much text. */
const FILE_OVERHEAD_BYTES = 500;

export interface RefreshPlan {
  /** The records that are still true, by path, with the segment that holds each. */
  keep: Map<string, { segment: Segment; record: FileRecord }>;
  /** Segments that are no longer worth their room. */
  drop: Segment[];
  index: { path: string; bytes: number }[];
}

export const isSmall = (segment: Segment): boolean => segment.bytes.length < SMALL_SEGMENT_BYTES;

/** Works out how to get from some segments, however old or overlapping, to an index of the files as they are. */
export function planRefresh(segments: Segment[], files: Map<string, Stamp>, distrusted: Set<string>): RefreshPlan {
  const plan: RefreshPlan = { keep: new Map(), drop: [], index: [] };
  const isTrue = (record: FileRecord): boolean => {
    const stamp = files.get(record.path);
    return stamp !== undefined && sameStamp(stamp, record.stamp) && !record.unsettled && !distrusted.has(record.path);
  };
  // Each edit leaves a small segment. Indexing their files again, together, merges them.
  const mergeSmall = segments.filter(isSmall).length > MAX_SMALL_SEGMENTS;

  for (const segment of segments) {
    const useful = segment.files.filter((record) => isTrue(record) && !plan.keep.has(record.path));
    if (chunkCount(useful) * 3 <= segment.chunkLines.length || (mergeSmall && isSmall(segment)))
      plan.drop.push(segment);
    else for (const record of useful) plan.keep.set(record.path, { segment, record });
  }
  files.forEach(({ size }, path) => {
    if (!plan.keep.has(path))
      plan.index.push({ path, bytes: FILE_OVERHEAD_BYTES + (size > maxBytesOf(path) ? 0 : size) });
  });
  return plan;
}

const chunkCount = (records: FileRecord[]): number => records.reduce((sum, record) => sum + record.chunkCount, 0);
