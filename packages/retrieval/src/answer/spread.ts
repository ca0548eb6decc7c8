import { lowerBound } from '@epiphany/protocol';
import type { IndexedFile } from '../indexing/corpus.js';
import { holdsCode } from '../indexing/paths.js';
import type { RankedFile } from '../ranking/rank.js';
import type { Focus } from './excerpt.js';

export interface FileHit {
  kind: 'exactFile' | 'semanticChunk';
  score: number;
  file: IndexedFile;
  /** Its number in the file's segment. */
  chunk: number;
  /** Without it, the lines that have most of the query are shown. */
  show?: Focus;
  /** The line that the query names. */
  line?: number;
}

export type Hit = FileHit | { kind: 'exactDirectory'; score: number; path: string };

/** The least scores of the hits of an exact name. Scores by content stay below these, and those of paths start at 10. */
export const TIERS = { definition: 8, use: 7, mention: 6 };
/** Each further passage of a file is worth this much of the one before, so that other files come first. */
const REPEAT_WORTH = 0.4;
const MAX_DIRECTORIES = 3;

export const kindOf = ({ byPath, file }: RankedFile): FileHit['kind'] =>
  byPath || !file.record.isText ? 'exactFile' : 'semanticChunk';

/** One ranked list of passages and folders. `files` are best first, and `sure` are the hits of an exact name. */
export function spreadHits(
  files: RankedFile[],
  sure: FileHit[],
  directories: Map<string, number>,
  limit: number,
): Hit[] {
  const isNew = ({ file, chunk }: FileHit): boolean =>
    !sure.some((hit) => hit.file === file && (hit.chunk === chunk || !holdsCode(file.record.role)));
  const hits = [...sure, ...files.slice(0, limit).flatMap(hitsOf).filter(isNew)];
  // A file that bears the name comes right after the definitions.
  for (const { file, byPath } of sure.length > 0 ? files : []) {
    const best = byPath ? hits.filter((hit) => hit.file === file).sort((a, b) => b.score - a.score)[0] : undefined;
    if (best) best.score = Math.max(best.score, TIERS.definition);
  }
  const belowBest = (hits.length > 0 ? Math.max(...hits.map(({ score }) => score)) : 1) * 0.9;
  const folders = [...directories]
    .map(([path, fit]): Hit & { path: string } => ({ kind: 'exactDirectory', path, score: fit || belowBest }))
    .sort((a, b) => b.score - a.score || a.path.length - b.path.length || (a.path < b.path ? -1 : 1))
    .slice(0, [...directories.values()].includes(0) ? 1 : MAX_DIRECTORIES);
  return [...hits, ...folders].sort((a, b) => b.score - a.score).slice(0, limit);
}

function hitsOf(ranked: RankedFile): FileHit[] {
  const { file, score, passages, line } = ranked;
  const { firstChunk, chunkCount, role } = file.record;
  const { chunkLines } = file.segment;
  const kind = kindOf(ranked);
  if (line !== undefined) {
    const chunk = line > 1 ? lowerBound(chunkLines, line + 1, firstChunk + 1, firstChunk + chunkCount) - 1 : firstChunk;
    return [{ kind, score, file, chunk, line, show: { around: Math.max(0, line - chunkLines[chunk]!) } }];
  }
  const [best] = passages;
  if (!best) return [{ kind, score, file, chunk: firstChunk, show: { from: 0 } }];
  return (role === 'generated' ? [best] : passages).map(({ chunk, merit }, place) => ({
    kind,
    score: score * (merit / best.merit) * REPEAT_WORTH ** place,
    file,
    chunk,
  }));
}
