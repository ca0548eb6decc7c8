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
  /** The map's nodes that are anchored here. */
  nodeIds: z.array(z.string()).optional(),
});
export type SearchResult = z.infer<typeof searchResultSchema>;

const indexSummarySchema = z.object({
  workspaceRoot: z.string(),
  indexRevision: z.string().nullable(),
  status,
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
});

export const retrievalSchema = z.object({
  query: z.string(),
  indexSummary: indexSummarySchema,
  results: z.array(searchResultSchema),
});
export type Retrieval = z.infer<typeof retrievalSchema>;

export const symbolRelationSchema = z.enum(['definitions', 'references', 'outline', 'imports']);
export type SymbolRelation = z.infer<typeof symbolRelationSchema>;

export const symbolResultSchema = z.object({
  name: z.string(),
  kind: z.string(),
  path: z.string(),
  lineStart: z.int(),
  lineEnd: z.int(),
});
export type SymbolResult = z.infer<typeof symbolResultSchema>;
