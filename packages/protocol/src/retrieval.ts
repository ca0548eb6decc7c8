import * as z from 'zod';

const status = z.enum(['unavailable', 'ready', 'stale', 'indexing']);

const searchResultSchema = z.object({
  kind: z.enum(['exactFile', 'exactDirectory', 'semanticChunk']),
  /** Relative to the workspace, with forward slashes. */
  path: z.string(),
  score: z.number(),
  lineStart: z.int().nullable(),
  lineEnd: z.int().nullable(),
  excerpt: z.string().nullable(),
  /** The line of this file that the query names, as `app.py:120` or a stack frame does, or quotes. */
  line: z.int().optional(),
  /** The map's nodes that are anchored here. */
  nodeIds: z.array(z.string()).optional(),
});
export type SearchResult = z.infer<typeof searchResultSchema>;

/** How search by meaning stands. `stale` is for chunks that have no vector yet, and `unavailable` for words alone. */
const embeddingsSummarySchema = z.object({
  status,
  /** These two are null if the config cannot be used. */
  model: z.string().nullable(),
  store: z.enum(['local', 'qdrant']).nullable(),
  /** Null until they have been counted, which a query does not wait for. */
  pendingChunkCount: z.int().nullable(),
  /** Why words answer alone, or why embedding has stopped. */
  reason: z.string().nullable(),
});
export type EmbeddingsSummary = z.infer<typeof embeddingsSummarySchema>;

const indexSummarySchema = z.object({
  workspaceRoot: z.string(),
  indexRevision: z.string().nullable(),
  status,
  /** Whether passages are ranked, as they are by words with no model. */
  semanticAvailable: z.boolean(),
  lastIndexedAtUnixSeconds: z.int().nullable(),
  indexedFileCount: z.int(),
  indexedChunkCount: z.int(),
  /** Files that are not searched as text: too large, binary, unreadable, special, or links that lead outside. */
  skippedFileCount: z.int(),
  shards: z.array(
    z.object({
      shardId: z.string(),
      pathPrefix: z.string(),
      indexedFileCount: z.int(),
      indexedChunkCount: z.int(),
      status,
      exactAvailable: z.boolean(),
      semanticAvailable: z.boolean(),
    }),
  ),
  dirtyPaths: z.array(z.string()),
  /** Absent unless embeddings are configured. */
  embeddings: embeddingsSummarySchema.optional(),
});
export type IndexSummary = z.infer<typeof indexSummarySchema>;

/** The index summary as a state holds it: in snake_case, with empty fields left out. */
export const indexSummaryStateSchema = z.looseObject({
  workspace_root: z.string(),
  index_revision: z.string().optional(),
  status,
  semantic_available: z.boolean(),
  last_indexed_at_unix_seconds: z.int().optional(),
  indexed_file_count: z.int(),
  indexed_chunk_count: z.int(),
  skipped_file_count: z.int(),
  shards: z
    .array(
      z.looseObject({
        shard_id: z.string(),
        path_prefix: z.string(),
        indexed_file_count: z.int(),
        indexed_chunk_count: z.int(),
        status,
        exact_available: z.boolean(),
        semantic_available: z.boolean(),
      }),
    )
    .optional(),
  dirty_paths: z.array(z.string()).optional(),
  embeddings: z
    .looseObject({
      status,
      model: z.string().optional(),
      store: z.string().optional(),
      pending_chunk_count: z.int().optional(),
      reason: z.string().optional(),
    })
    .optional(),
});

/** Sentences on what an answer leaves out or is unsure of, fit to show beside it. */
const notes = z.array(z.string()).optional();

export const retrievalSchema = z.object({
  query: z.string(),
  indexSummary: indexSummarySchema,
  results: z.array(searchResultSchema),
  notes,
});
export type Retrieval = z.infer<typeof retrievalSchema>;

export const indexReportSchema = z.object({
  indexSummary: indexSummarySchema,
  /** By this run. */
  embeddedChunkCount: z.int(),
  prunedChunkCount: z.int(),
});
export type IndexReport = z.infer<typeof indexReportSchema>;

export const symbolRelationSchema = z.enum(['definitions', 'references', 'outline', 'imports']);
export type SymbolRelation = z.infer<typeof symbolRelationSchema>;

export const symbolResultSchema = z.object({
  name: z.string(),
  kind: z.string(),
  path: z.string(),
  lineStart: z.int(),
  lineEnd: z.int(),
  /** The line of a reference, or of what was found by word. */
  text: z.string().optional(),
  /** No parser read the file, so this may be a comment or a string. */
  byWord: z.boolean().optional(),
});
export type SymbolResult = z.infer<typeof symbolResultSchema>;

export const symbolAnswerSchema = z.object({ results: z.array(symbolResultSchema), notes });
export type SymbolAnswer = z.infer<typeof symbolAnswerSchema>;
