import type { EmbeddingOptions } from './meaning/options.js';

export interface IndexProgress {
  /** Files indexed so far, or chunks embedded, of those that need it. */
  done: number;
  total: number;
}

export interface SearchIndexOptions {
  /** Where to keep the index between processes. Workspaces can share the folder. By default nothing is written. */
  cacheDir?: string | undefined;
  /** Absolute paths of folders to leave out, as if they were ignored. */
  exclude?: string[] | undefined;
  onProgress?: ((progress: IndexProgress) => void) | undefined;
  /** Watch for changes, so that `summary` shows them, and embed in the background. True by default. */
  watch?: boolean | undefined;
  /** Turns on search by meaning. It is asked before each use, so the answer may change. If it throws, words answer alone. */
  embeddings?: (() => EmbeddingOptions | undefined) | undefined;
}

export interface BuildOptions {
  /** Also removes the vectors that nobody has used for 30 days. */
  prune?: boolean | undefined;
  /** Only tries the model and the store, and counts the chunks that have no vector. */
  dryRun?: boolean | undefined;
  onProgress?: ((progress: IndexProgress) => void) | undefined;
}

export interface SearchOptions {
  /** 10 by default, and at most 50. */
  limit?: number | undefined;
  /** Search only these files and folders, given relative to the root. */
  pathPrefixes?: string[] | undefined;
  /** The folder that the asker works in. Files elsewhere are found too, but must match better to come first. */
  folder?: string | undefined;
}
