import type { IndexedFile } from '../engine/corpus.js';
import { lowerBound } from '../indexing/segment.js';
import type { RankedFile } from './rank.js';

export interface FileHit {
  kind: 'exactFile' | 'semanticChunk';
  score: number;
  file: IndexedFile;
  /** Its number in the file's segment. */
  chunk: number;
  /** The line to show, if the query names one. */
  line: number | undefined;
}

export type Hit = FileHit | { kind: 'exactDirectory'; score: number; path: string };

/** Each further passage of a file is worth this much of the one before, so that other files come first. */
const REPEAT_WORTH = 0.4;
const MAX_DIRECTORIES = 3;

/** One ranked list of passages and folders. `files` are best first. */
export function spreadHits(files: RankedFile[], directories: Map<string, number>, limit: number): Hit[] {
  const belowBest = (files[0]?.score ?? 1) * 0.9;
  const folders = [...directories]
    .map(([path, fit]): Hit & { path: string } => ({ kind: 'exactDirectory', path, score: fit || belowBest }))
    .sort((a, b) => b.score - a.score || a.path.length - b.path.length || (a.path < b.path ? -1 : 1))
    .slice(0, [...directories.values()].includes(0) ? 1 : MAX_DIRECTORIES);
  return [...files.flatMap(hitsOf), ...folders].sort((a, b) => b.score - a.score).slice(0, limit);
}

function hitsOf({ file, score, byPath, passages, line }: RankedFile): FileHit[] {
  const { firstChunk, chunkCount, role } = file.record;
  const kind = byPath || !file.record.isText ? 'exactFile' : 'semanticChunk';
  if (line !== undefined) {
    const next = lowerBound(file.segment.chunkLines, line + 1, firstChunk + 1, firstChunk + chunkCount);
    const chunk = line > 1 ? next - 1 : firstChunk;
    return [{ kind, score, file, chunk, line }];
  }
  const [best] = passages;
  if (!best) return [{ kind, score, file, chunk: firstChunk, line: 1 }];
  return (role === 'generated' ? [best] : passages).map((passage, place) => ({
    kind,
    score: score * (passage.merit / best.merit) * REPEAT_WORTH ** place,
    file,
    chunk: passage.chunk,
    line: undefined,
  }));
}
