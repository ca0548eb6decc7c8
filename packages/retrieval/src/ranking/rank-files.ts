import type { Corpus, IndexedFile } from '../engine/corpus.js';
import { termKey } from '../indexing/fields.js';
import { nameStems } from '../indexing/paths.js';
import { DEFINITION_RANK } from '../text/outline.js';
import { resolveMentions } from './mentions.js';
import { PassageScorer, saturate, type Probe } from './passages.js';
import type { PathMatches } from './path-matches.js';
import type { Query } from './query.js';
import { roleWeight } from './weights.js';

export interface RankedFile {
  file: IndexedFile;
  score: number;
  /** The query is its path, or part of it. */
  byPath: boolean;
  /** The score of each of its chunks. */
  passages: number[];
  /** A line of it that the query names. */
  line: number | undefined;
}

const FINALISTS = 50;

const largest = (values: ArrayLike<number>): number => {
  let most = 0;
  for (let at = 0; at < values.length; at++) if (values[at]! > most) most = values[at]!;
  return most;
};

export function rankFiles(
  corpus: Corpus,
  query: Query,
  paths: PathMatches,
  allowed: Set<number> | undefined,
): { ranked: RankedFile[]; words: Map<string, number> } {
  const words = new Map<string, number>();
  const w = query.weights;
  const signal = (): Float64Array => new Float64Array(corpus.files.length);
  const [text, defined, symbol, name, folder] = [signal(), signal(), signal(), signal(), signal()];
  const average = corpus.totalLength / corpus.fileCount || 1;
  const lengths = signal();
  const prior = signal();
  for (const file of corpus.files) {
    if (!file || (allowed && !allowed.has(file.id))) continue;
    lengths[file.id] = file.record.length / average;
    prior[file.id] = query.wantedRoles.has(file.record.role) ? 1 : roleWeight(w, file.record.role);
  }
  const probes: Probe[] = [];
  let nameTotal = 0;
  for (const { term, weight, kind } of query.terms) {
    const inText = corpus.matches('text', term);
    const worth = weight * (corpus.rarity(inText.ids.length) + w.rarityFloor);
    if (inText.ids.length > 0) {
      inText.ids.forEach((id, at) => (text[id]! += worth * saturate(inText.counts[at]!, lengths[id]!, w.k, w.b)));
      if (kind === 'word') words.set(term, worth);
      probes.push({ key: termKey('text', term), weight: worth, counted: true });
      const inDefined = corpus.matches('defined', term);
      const definedWorth = weight * corpus.rarity(inDefined.ids.length);
      inDefined.ids.forEach(
        (id, at) =>
          (defined[id]! += definedWorth * saturate(inDefined.counts[at]!, lengths[id]!, w.definedK, w.definedB)),
      );
      if (inDefined.ids.length > 0)
        probes.push({ key: termKey('defined', term), weight: worth * w.chunkDefined, counted: false });
    }
    const inName = corpus.matches('name', term).ids;
    const nameWorth = weight * corpus.rarity(inName.length);
    nameTotal = Math.max(nameTotal, weight * corpus.rarity(1));
    for (const id of inName) name[id]! += nameWorth;
    if (kind !== 'prefix') {
      const inPart = corpus.matches('namePart', term).ids;
      const named = new Set(inName);
      for (const id of inPart)
        if (!named.has(id)) name[id]! += w.namePart * weight * corpus.rarity(inPart.length + inName.length);
    }
    const inFolder = corpus.matches('folder', term).ids;
    for (const id of inFolder) folder[id]! += weight * corpus.rarity(inFolder.length);
  }
  let symbolTotal = 0;
  for (const [identifier, weight] of query.symbols) {
    const { ids, counts } = corpus.matches('symbol', identifier);
    symbolTotal = Math.max(symbolTotal, corpus.rarity(1) * Math.max(1, weight));
    if (ids.length === 0) continue;
    const worth = weight * corpus.rarity(ids.length);
    ids.forEach((id, at) => (symbol[id]! += worth * Math.sqrt(Math.min(1, counts[at]! / DEFINITION_RANK.type))));
    probes.push({ key: termKey('symbol', identifier), weight: worth * w.chunkSymbol, counted: false });
  }
  const mentioned = resolveMentions(corpus, query.mentions);

  const top = (values: Float64Array): number => largest(values.map((value, id) => value * prior[id]!));
  const textScale = w.text / (top(text) || 1);
  const definedScale = w.defined / (top(defined) || 1);
  const symbolScale = w.symbol / (Math.max(top(symbol), symbolTotal) || 1);
  const nameScale = w.name / (Math.max(top(name), nameTotal) || 1);
  const folderScale = w.folder / (nameTotal || 1);
  const rough = signal();
  for (let id = 1; id < rough.length; id++) {
    rough[id] =
      text[id]! * textScale +
      defined[id]! * definedScale +
      symbol[id]! * symbolScale +
      folder[id]! * folderScale +
      w.mention * (mentioned.get(id)?.strength ?? 0);
    prior[id]! *= (lengths[id]! + 0.05) ** w.size;
  }
  const first = rough.map((value, id) => (value + name[id]! * nameScale) * prior[id]! + (paths.files.get(id) ?? 0));
  const threshold = first.toSorted().at(-FINALISTS) ?? 0;
  const finalists = corpus.files.filter(
    (file): file is IndexedFile => file !== undefined && first[file.id]! > 0 && first[file.id]! >= threshold,
  );

  const scorer = new PassageScorer(corpus, probes, w);
  const passages = finalists.map((file) => scorer.score(file));
  const best = passages.map(largest);
  const passageScale = w.passage / (largest(best.map((score, at) => score * prior[finalists[at]!.id]!)) || 1);
  const typed = new Set(query.terms.map(({ term }) => term));
  const ranked = finalists.map((file, at) => {
    const { id } = file;
    let coverage = 0;
    if (name[id]! > 0) {
      const stems = nameStems(file.record.path);
      coverage = typed.has(stems.join('')) ? 1 : stems.filter((stem) => typed.has(stem)).length / stems.length;
    }
    const score =
      prior[id]! *
      (rough[id]! + best[at]! * passageScale + name[id]! * nameScale * (1 - w.coverage + w.coverage * coverage));
    const fit = paths.files.get(id) ?? 0;
    return {
      file,
      score: score + fit,
      byPath: fit > 0,
      passages: passages[at]!,
      line: fit > 0 ? (paths.line ?? 1) : mentioned.get(id)?.line,
    };
  });
  return { ranked, words };
}
