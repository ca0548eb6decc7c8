import type { ChunkReader } from '../indexing/chunk-reader.js';
import type { Corpus, IndexedFile } from '../indexing/corpus.js';
import { termKey } from '../indexing/fields.js';
import { holdsCode } from '../indexing/paths.js';
import { chunksWith } from '../indexing/segment.js';
import type { ExactName } from '../ranking/exact-name.js';
import type { RankedFile } from '../ranking/rank.js';
import { declares } from '../text/declarations.js';
import { definedIn, holdersOf } from '../text/definition-lines.js';
import { hasWord } from '../text/words.js';
import { MAX_LINES } from './excerpt.js';
import { type FileHit, kindOf, TIERS } from './spread.js';

/** Each further hit in a file is worth this much of the one before. */
const REPEAT_WORTH = 0.5;
const MAX_OVERLOADS = 3;
/** The index knows a name by its stems, so chunks are read to be sure. This many reads fill any page. */
const MAX_READS = 200;
/** A declaration is looked for in the best files, where they first have the name. */
const DECLARING = { files: 10, chunks: 3 };
const IMPORT_OR_COMMENT = /^\s*(import\b|from\s|use\s|using\s|#(?!\[|define|if)|\/[/*]|\*\s|--|:\w)/;
/** Lines above a use, when its excerpt cannot start with its chunk. */
const LEAD_LINES = 3;

/** Documentation in code puts names in backticks. */
const isUse = (line: string, name: string): boolean =>
  !IMPORT_OR_COMMENT.test(line) && hasWord(line.replace(/`[~\w.:#]+(\(\))?`/g, ''), name);

const inTier = (tier: number, score: number): number => tier + score / (score + 1);

/** The lines of a chunk's text, from 0, that define a name. Asking the index first spares most chunks a reading. */
export const definingLines = (file: IndexedFile, chunk: number, text: string, name: string): number[] =>
  chunksWith(file, termKey('symbol', name)).includes(chunk) ? definedIn(text, file.record.path, name) : [];

/** Where a name is defined; then where code uses it; then where imports, comments and prose mention it. */
export function exactHits(
  corpus: Corpus,
  reader: ChunkReader,
  exact: ExactName,
  files: RankedFile[],
  limit: number,
): FileHit[] {
  const definers = new Set(corpus.matches('symbol', exact.name).ids);
  const definitions = files
    .filter(({ file }) => definers.has(file.id))
    .flatMap((ranked) => definitionsIn(reader, exact, ranked));
  const uses = usesIn(reader, exact, files, limit - definitions.length);
  const declaration = definitions.length === 0 ? declarationIn(reader, exact, files) : undefined;
  if (!declaration) return [...definitions, ...uses];
  return [declaration, ...uses.filter(({ file, chunk }) => file !== declaration.file || chunk !== declaration.chunk)];
}

/** For a name that the index knows no definition of: the line that looks most like its declaration. */
function declarationIn(
  reader: ChunkReader,
  { name, owner, term }: ExactName,
  files: RankedFile[],
): FileHit | undefined {
  let [best, most]: [FileHit | undefined, number] = [undefined, 0];
  for (const ranked of files.filter(({ file }) => holdsCode(file.record.role)).slice(0, DECLARING.files)) {
    const { file } = ranked;
    for (const chunk of chunksWith(file, termKey('text', term)).slice(0, DECLARING.chunks)) {
      for (const [offset, line] of (reader.read(file, chunk)?.text ?? '').split('\n').entries()) {
        const sureness = line.includes(name) ? declares(line, file.record.path, name) : 0;
        if (sureness === 0) continue;
        const fit = owner ? fitOfOwner(reader, file, { chunk, offset }, owner) : 0;
        const merit = fit + sureness + Number(file.record.role === 'source');
        if (merit <= most) continue;
        most = merit;
        best = { kind: kindOf(ranked), score: TIERS.definition, file, chunk, show: { from: offset } };
      }
    }
  }
  return best;
}

function definitionsIn(reader: ChunkReader, { name, owner }: ExactName, ranked: RankedFile): FileHit[] {
  const { file, score } = ranked;
  const places = chunksWith(file, termKey('symbol', name))
    .slice(0, owner ? MAX_READS : MAX_OVERLOADS)
    .flatMap((chunk) => {
      const passage = reader.read(file, chunk);
      if (!passage) return [];
      return definedIn(passage.text, file.record.path, name).map((offset) => ({ chunk, offset }));
    })
    .map((place) => ({ ...place, fit: owner ? fitOfOwner(reader, file, place, owner) : 0 }))
    .sort((a, b) => b.fit - a.fit)
    // A chunk's first excerpt shows its other overloads too.
    .filter(({ chunk }, at, all) => all.findIndex((other) => other.chunk === chunk) === at);
  return places.slice(0, MAX_OVERLOADS).map(({ chunk, offset, fit }, place) => ({
    kind: kindOf(ranked),
    score: TIERS.definition + (fit + inTier(0, score * REPEAT_WORTH ** place)) / 2,
    file,
    chunk,
    show: { from: offset },
  }));
}

/** From 0 to 3: how surely `Owner.name` means the definition on this line. */
function fitOfOwner(
  reader: ChunkReader,
  file: IndexedFile,
  place: { chunk: number; offset: number },
  owner: string,
): number {
  const { path, firstChunk } = file.record;
  const before = place.chunk > firstChunk ? reader.read(file, firstChunk, place.chunk - 1)?.text : '';
  const own = reader.read(file, place.chunk)?.text.split('\n', place.offset + 1) ?? [];
  const holders = holdersOf([...(before ?? '').split('\n'), ...own], path);
  if (holders.includes(owner)) return 3;
  // A module or a package offers what stands at its top level.
  const isInModule = `${reader.root}/${path}`.split(/[/.]/).includes(owner);
  if (isInModule && holders.length === 0) return 2;
  // An instance is often named for its class.
  return Number(isInModule || holders.some((name) => name.toLowerCase() === owner.toLowerCase()));
}

/** Takes turns among the files, best first, and reads no further than the page needs. */
function usesIn(reader: ChunkReader, { name, term }: ExactName, files: RankedFile[], wanted: number): FileHit[] {
  const key = termKey('text', term);
  const queue = files.map((ranked) => ({ ranked, score: ranked.score, chunks: chunksWith(ranked.file, key) }));
  const hits: FileHit[] = [];
  const mentioning = new Set<IndexedFile>();
  for (let reads = 0, uses = 0; uses < wanted && reads < MAX_READS && queue.length > 0; ) {
    const next = queue.reduce((best, other) => (other.score > best.score ? other : best));
    const { file } = next.ranked;
    const { role } = file.record;
    const chunk = next.chunks.shift();
    if (chunk === undefined || (!holdsCode(role) && mentioning.has(file))) {
      queue.splice(queue.indexOf(next), 1);
      continue;
    }
    reads++;
    const text = reader.read(file, chunk)?.text ?? '';
    if (!hasWord(text, name)) continue;
    const defined = definingLines(file, chunk, text, name);
    const isShown = (at: number): boolean => defined.some((start) => at >= start && at < start + MAX_LINES);
    const lines = text.split('\n');
    const having = lines.flatMap((line, at) => (hasWord(line, name) && !isShown(at) ? at : []));
    const use = holdsCode(role) ? having.find((at) => isUse(lines[at]!, name)) : undefined;
    const offset = use ?? having[0];
    if (offset === undefined || (use === undefined && mentioning.has(file))) continue;
    const score = inTier(use === undefined ? TIERS.mention : TIERS.use, next.score);
    const show = defined.length > 0 ? { from: Math.max(0, offset - LEAD_LINES) } : { around: offset };
    hits.push({ kind: kindOf(next.ranked), score, file, chunk, show });
    if (use === undefined) mentioning.add(file);
    else [uses, next.score] = [uses + 1, next.score * REPEAT_WORTH];
  }
  return hits;
}
