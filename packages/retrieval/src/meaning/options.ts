/** How to search by meaning. The code's text goes to `embed` and nowhere else. */
export interface EmbeddingOptions {
  /** Keeps this model's vectors apart from any other's. */
  model: string;
  /** A vector for each text, in order. */
  embed: (texts: string[], signal: AbortSignal) => Promise<ArrayLike<number>[]>;
  /** Some models are trained with a prefix on each text, such as `query: ` and `passage: `. */
  queryPrefix?: string | undefined;
  documentPrefix?: string | undefined;
  /** Whether a file's text may be sent. Files of secrets never are, whatever it says. */
  allows?: ((path: string) => boolean) | undefined;
  /** Applied to each text before it is sent. */
  mask?: ((text: string) => string) | undefined;
  /** Without it, vectors are kept in `cacheDir`. It needs the package `@qdrant/js-client-rest`. */
  qdrant?: { url: string; apiKey?: string | undefined } | undefined;
}
