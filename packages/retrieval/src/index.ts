export type { EmbeddingOptions } from './meaning/options.js';
export type { BuildOptions, IndexProgress, SearchIndexOptions, SearchOptions } from './options.js';
export { SearchIndex } from './search-index.js';
export { highlightRanges } from './text/highlight.js';
export { indexTexts, rankTexts, type TextIndex } from './text-index.js';
