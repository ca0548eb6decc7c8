import { onTestFinished } from 'vitest';
import { SearchIndex, type SearchOptions } from '../src/index.js';

/** An index with no watcher unless asked, closed when the test ends. */
export function openIndex(root, options = {}) {
  const index = new SearchIndex(root, { watch: false, ...options });
  onTestFinished(() => index.close());
  return index;
}

/** The paths of the results, each once. */
export async function find(index: SearchIndex, query: string, options?: SearchOptions): Promise<string[]> {
  const { results } = await index.search(query, options);
  return [...new Set(results.map((result) => result.path))];
}

export const filler = (lines, word = 'padding') =>
  Array.from({ length: lines }, (_, at) => `record(${word}, ${at});\n`).join('');
