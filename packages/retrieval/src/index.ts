export { SearchIndex, type IndexProgress, type SearchIndexOptions, type SearchOptions } from './search-index.js';
