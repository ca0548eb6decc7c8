import type { Retrieval, SearchResult, SymbolAnswer, SymbolResult } from '@epiphany/protocol';

function describeHit({ path, lineStart, lineEnd, excerpt, nodeIds, kind }: SearchResult): string {
  const place = kind === 'exactDirectory' ? `${path}/` : lineStart ? `${path}:${lineStart}-${lineEnd}` : path;
  return [nodeIds ? `${place} (nodeIds: ${nodeIds.join(', ')})` : place, excerpt].filter(Boolean).join('\n');
}

export const describeRetrieval = ({ results, notes = [] }: Retrieval): string =>
  [results.map(describeHit).join('\n\n') || 'Nothing matches.', ...notes].join('\n\n');

/** Lines of source stand under their file, which is named once. */
function describeSymbol(symbol: SymbolResult, at: number, all: SymbolResult[]): string {
  const { path, lineStart, lineEnd, kind, name, text, byWord } = symbol;
  if (text === undefined) return `${path}:${lineStart}-${lineEnd} ${kind} ${name}`;
  const heading = all[at - 1]?.path === path ? '' : `${path}${byWord ? ' (by word)' : ''}\n`;
  return `${heading}  ${lineStart}: ${text}`;
}

export const describeSymbols = ({ results, notes = [] }: SymbolAnswer): string =>
  [results.map(describeSymbol).join('\n') || 'None found.', ...notes].join('\n\n');
