import type { Corpus, Matches } from '../indexing/corpus.js';
import { termKey } from '../indexing/fields.js';
import { DEFINITION_RANK } from '../text/definitions.js';
import { rarity, saturate } from './bm25.js';
import type { Probe } from './passages.js';
import type { Query, QueryTerm } from './query.js';

/** A word that every file has, as "request" in a web framework, still tells which passage is about it. */
const LEAST_RARITY = 0.2;
const NAME_PART_WEIGHT = 0.4;
const DEFINED_IN_PASSAGE_WEIGHT = 0.5;

/** What the postings say of a query: a BM25 sum for each field of each file, by id. */
export class Evidence {
  readonly text: Float64Array;
  /** The same as `text`, for the words of a report's title alone. */
  readonly title: Float64Array;
  readonly defined: Float64Array;
  readonly symbol: Float64Array;
  readonly name: Float64Array;
  readonly folder: Float64Array;
  /** What to look for in the chunks of the best files. */
  readonly probes: Probe[] = [];
  /** The query's words, each with what it is worth in this corpus. */
  readonly words = new Map<string, number>();
  /** The `text` of a file that had each of the query's words once, those that no file has included. */
  fullText = 0;

  constructor(
    private readonly corpus: Corpus,
    query: Query,
  ) {
    const size = corpus.files.length;
    this.text = new Float64Array(size);
    this.title = new Float64Array(size);
    this.defined = new Float64Array(size);
    this.symbol = new Float64Array(size);
    this.name = new Float64Array(size);
    this.folder = new Float64Array(size);
    for (const [term, details] of query.terms) {
      this.#weighContent(term, details);
      this.#weighPath(term, details);
    }
    for (const [identifier, weight] of query.symbols) this.#weighSymbol(identifier, weight);
  }

  #rarity(holders: number): number {
    return rarity(holders, this.corpus.fileCount);
  }

  #weighContent(term: string, { kind, weight, inTitle }: QueryTerm): void {
    const inText = this.corpus.matches('text', term);
    const worth = weight * (this.#rarity(inText.ids.length || 1) + LEAST_RARITY);
    if (kind === 'word') this.fullText += worth;
    if (inText.ids.length === 0) return;
    const sureness = kind === 'guess' ? Math.min(1, weight) : 1;
    this.#addSaturated(this.text, inText, worth);
    if (inTitle) this.#addSaturated(this.title, inText, worth);
    this.probes.push({ key: termKey('text', term), term, sureness, worth, counted: true });
    if (kind === 'word') this.words.set(term, worth);

    const inDefined = this.corpus.matches('defined', term);
    if (inDefined.ids.length === 0) return;
    this.#addSaturated(this.defined, inDefined, weight * this.#rarity(inDefined.ids.length));
    this.probes.push({
      key: termKey('defined', term),
      term,
      sureness,
      worth: worth * DEFINED_IN_PASSAGE_WEIGHT,
      counted: false,
    });
  }

  #addSaturated(sums: Float64Array, { ids, counts }: Matches, worth: number): void {
    const { lengths, totalLength, fileCount } = this.corpus;
    const average = totalLength / fileCount;
    for (let at = 0; at < ids.length; at++)
      sums[ids[at]!]! += worth * saturate(counts[at]!, lengths[ids[at]!]! / average);
  }

  /** A term counts once for a path: in the name, else in a part of the name, and in a folder only if not in the name. */
  #weighPath(term: string, { kind, weight }: QueryTerm): void {
    const named = new Set(this.corpus.matches('name', term).ids);
    const add = (sums: Float64Array, ids: number[], worth: number): void => {
      for (const id of ids) if (!named.has(id)) sums[id]! += worth;
    };
    const nameWorth = weight * this.#rarity(named.size);
    for (const id of named) this.name[id]! += nameWorth;
    const inFolder = this.corpus.matches('folder', term).ids;
    add(this.folder, inFolder, weight * this.#rarity(inFolder.length));
    if (kind === 'guess') return;
    const inPart = this.corpus.matches('namePart', term).ids;
    const holders = Math.min(inPart.length + named.size, this.corpus.fileCount);
    add(this.name, inPart, NAME_PART_WEIGHT * weight * this.#rarity(holders));
  }

  #weighSymbol(identifier: string, weight: number): void {
    const { ids, counts } = this.corpus.matches('symbol', identifier);
    if (ids.length === 0) return;
    const worth = weight * this.#rarity(ids.length);
    ids.forEach((id, at) => (this.symbol[id]! += worth * Math.sqrt(Math.min(1, counts[at]! / DEFINITION_RANK.type))));
    // Enough that a definition is shown rather than the passage that repeats the name most.
    this.probes.push({
      key: termKey('symbol', identifier),
      sureness: Math.min(1, weight),
      worth: worth + weight,
      counted: false,
    });
  }
}
