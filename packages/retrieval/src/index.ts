export type { EmbeddingOptions } from './meaning/options.js';
export { rankTexts } from './rank-texts.js';
export {
  type BuildOptions,
  type IndexProgress,
  SearchIndex,
  type SearchIndexOptions,
  type SearchOptions,
} from './search-index.js';
export { highlightRanges } from './text/highlight.js';
