import type { MapModel, MapNode, Wire } from './map-model.js';

const wordsOf = (text: string): string[] =>
  text
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .split(/[^\p{L}\p{M}\p{N}]+/u)
    .filter(Boolean);

/** Zero unless every term is somewhere in the record. The title counts most, and a whole word more than a part. */
function scoreOf(
  { id, title, purpose = '', code_refs: refs = [] }: MapNode | Wire,
  query: string,
  terms: string[],
): number {
  const lower = title.toLowerCase();
  const places = [id, ...refs.flatMap(({ path, symbol = '' }) => [path, symbol])].join('\n').toLowerCase();
  const all = `${lower}\n${places}\n${purpose.toLowerCase()}`;
  if (!terms.every((term) => all.includes(term))) return 0;
  const words = wordsOf(title);
  const worth = (term: string): number => {
    if (words.includes(term)) return 8;
    if (words.some((word) => word.startsWith(term))) return 6;
    return lower.includes(term) ? 4 : places.includes(term) ? 2 : 1;
  };
  const exact = title === query ? 2000 : lower === query.toLowerCase() ? 1000 : 0;
  return exact + terms.reduce((sum, term) => sum + worth(term), 0);
}

/** The nodes that have all the query's words, in any order, the best first. If none has, the edges that do. */
export function findRecords({ nodes, wires }: MapModel, query: string): (MapNode | Wire)[] {
  const terms = query.toLowerCase().split(/\s+/).filter(Boolean);
  const ranked = (records: (MapNode | Wire)[]) =>
    records
      .map((record) => ({ record, score: scoreOf(record, query.trim(), terms) }))
      .filter(({ score }) => score > 0)
      .toSorted((a, b) => b.score - a.score || a.record.title.length - b.record.title.length)
      .map(({ record }) => record);
  const found = ranked([...nodes.values()]);
  return found.length > 0 ? found : ranked([...wires.values()]);
}
