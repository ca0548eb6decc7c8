export type { EmbeddingOptions } from './meaning/options.js';
export type { BuildOptions, IndexProgress, SearchIndexOptions, SearchOptions } from './options.js';
export { rankTexts } from './rank-texts.js';
export { SearchIndex } from './search-index.js';
export { indexTexts, type RankedText, rankTexts, type TextIndex } from './text-index.js';
export {
  type BuildOptions,
  type IndexProgress,
  SearchIndex,
  type SearchIndexOptions,
  type SearchOptions,
} from './search-index.js';
export { highlightRanges } from './text/highlight.js';
