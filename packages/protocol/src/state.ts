import * as z from 'zod';
import { indexSummaryStateSchema } from './retrieval.js';

// Stored records are loose objects, so that a key written by a later release survives an earlier one.

export const originSchema = z.enum(['user', 'model', 'harness']);
export type Origin = z.infer<typeof originSchema>;

const ids = z.array(z.string()).optional();

export const codeRefSchema = z.looseObject({
  path: z.string(),
  start_line: z.int().min(1).optional(),
  end_line: z.int().min(1).optional(),
  symbol: z.string().optional(),
  note: z.string().optional(),
  /** Enough to find the anchored lines again. Opaque outside `@epiphany/code-intel`. */
  fingerprint: z.string().optional(),
  /** Derived on every read, and never stored. */
  freshness: z.enum(['fresh', 'stale', 'missing']).optional(),
});
export type CodeRef = z.infer<typeof codeRefSchema>;

const record = { id: z.string(), origin: originSchema.optional() };
const anchored = { ...record, code_refs: z.array(codeRefSchema).optional() };

/** Its status is the user's word, which no check bears out. */
const vouched = z.boolean().optional();

const subgoalSchema = z.looseObject({
  ...record,
  title: z.string(),
  status: z.enum(['pending', 'active', 'blocked', 'done', 'dropped']),
  summary: z.string().optional(),
  /** The title that the model gave a step which the user has since edited. */
  edited_from: z.string().optional(),
});
export type Subgoal = z.infer<typeof subgoalSchema>;

export const invariantSchema = z.looseObject({
  ...anchored,
  description: z.string(),
  status: z.enum(['assumed', 'verified', 'violated']),
  rationale: z.string().optional(),
  check: z.string().optional(),
  /** The files and folders that a rule of the user's makes read-only, from the top of the worktree. */
  protect: z.array(z.string()).optional(),
  /** What the model suggests for a rule that has no check. It is never run. */
  proposed_check: z.string().optional(),
  vouched,
  /** Derived, and never stored: whether its own check gave it this status on the code as it is now. */
  current: z.boolean().optional(),
  /** Derived too: why its check could not run. */
  blocked: z.string().optional(),
  /** The rule is the project's, and reaches all its threads. */
  scope: z.enum(['project']).optional(),
  /** The model took the rule from the user's words. It holds for the thread until the user pins or removes it. */
  proposed: z.boolean().optional(),
});
export type Invariant = z.infer<typeof invariantSchema>;

export const nodeSchema = z.looseObject({
  ...anchored,
  title: z.string(),
  purpose: z.string().optional(),
  mechanism: z.string().optional(),
  metaphor: z.string().optional(),
  status: z.string().optional(),
});
export type GraphNode = z.infer<typeof nodeSchema>;

export const edgeSchema = z.looseObject({
  ...anchored,
  source_id: z.string(),
  target_id: z.string(),
  kind: z.string(),
  label: z.string().optional(),
  mechanism: z.string().optional(),
});
export type GraphEdge = z.infer<typeof edgeSchema>;

export const linkSchema = z.looseObject({
  ...anchored,
  dataflow_node_id: z.string(),
  architecture_node_id: z.string(),
  relationship: z.string().optional(),
});
export type GraphLink = z.infer<typeof linkSchema>;

const graphSchema = z.looseObject({ nodes: z.array(nodeSchema).optional(), edges: z.array(edgeSchema).optional() });
export type Graph = z.infer<typeof graphSchema>;

const graphsSchema = z.looseObject({
  architecture: graphSchema.optional(),
  dataflow: graphSchema.optional(),
  links: z.array(linkSchema).optional(),
});
export type Graphs = z.infer<typeof graphsSchema>;

const observationSchema = z.looseObject({
  ...anchored,
  summary: z.string(),
  source_kind: z.string(),
  status: z.enum(['pending', 'promoted', 'discarded']),
  evidence_ids: ids,
  vouched,
});
export type Observation = z.infer<typeof observationSchema>;

/** What a check ran on. `current` is derived on every read, by comparing the digest with the workspace's. */
const ranOn = {
  workspace_digest: z.string().optional(),
  current: z.boolean().optional(),
  /** What the sandbox kept from it. It then says nothing of the code. */
  blocked: z.string().optional(),
};

export const evidenceSchema = z.looseObject({
  ...anchored,
  kind: z.string(),
  status: z.enum(['ok', 'failed', 'partial']),
  summary: z.string(),
  command: z.string().optional(),
  exit_code: z.int().optional(),
  ...ranOn,
  /** The SHA-256 of a check's (capped) output, which names its blob. */
  output_digest: z.string().optional(),
  /** The files that the thread had changed when the check ran, tests first. */
  changed_files: z.array(z.string()).optional(),
});
export type Evidence = z.infer<typeof evidenceSchema>;

const ledgerRequestSchema = z.looseObject({
  turn_id: z.string(),
  text: z.string(),
  status: z.enum(['open', 'answered', 'interrupted', 'failed']),
  /** Counts the requests that followed the turn's first, from 1. */
  steer: z.int().optional(),
  /** On a workspace thread: the host's conversation that made the request. */
  conversation_id: z.string().optional(),
});
export type LedgerRequest = z.infer<typeof ledgerRequestSchema>;

export const changeSchema = z.enum(['added', 'modified', 'deleted']);

const ledgerFileSchema = z.looseObject({
  path: z.string(),
  change: changeSchema,
  turn_id: z.string(),
  /** How often the thread has written the file. */
  writes: z.int().optional(),
});
export type LedgerFile = z.infer<typeof ledgerFileSchema>;

const ledgerCheckSchema = z.looseObject({
  command: z.string(),
  exit_code: z.int(),
  ...ranOn,
  /** How many runs in a row have failed. */
  failures: z.int().optional(),
  /** It has written ignored files, which other checks may read. */
  builds: z.boolean().optional(),
  /** It ran within a longer command, whose output need not be its own. */
  embedded: z.boolean().optional(),
});
export type LedgerCheck = z.infer<typeof ledgerCheckSchema>;

/** What a thread currently understands. Empty fields are left out. */
export const threadStateSchema = z.looseObject({
  revision: z.int().min(0),
  objective: z.string().optional(),
  active_subgoal_id: z.string().optional(),
  subgoals: z.array(subgoalSchema).optional(),
  invariants: z.array(invariantSchema).optional(),
  graphs: graphsSchema.optional(),
  graph_frontier: z
    .looseObject({
      active_node_ids: ids,
      active_edge_ids: ids,
      open_question_ids: ids,
      open_gap_ids: ids,
      dirty_paths: z.array(z.string()).optional(),
    })
    .optional(),
  graph_checkpoint: z
    .looseObject({
      checkpoint_id: z.string(),
      graph_revision: z.int().min(0),
      summary: z.string().optional(),
      frontier_node_ids: ids,
      open_question_ids: ids,
      open_gap_ids: ids,
    })
    .optional(),
  retrieval: indexSummaryStateSchema.optional(),
  scratch: z
    .looseObject({
      summary: z.string().optional(),
      hypothesis: z.string().optional(),
      next_probe: z.string().optional(),
      notes: z.array(z.string()).optional(),
    })
    .optional(),
  /** Newest first. */
  observations: z.array(observationSchema).optional(),
  /** Newest first. */
  recent_evidence: z.array(evidenceSchema).optional(),
  churn: z
    .looseObject({
      understanding_status: z.string().optional(),
      diff_pressure: z.enum(['low', 'medium', 'high']).optional(),
      graph_freshness: z.enum(['fresh', 'stale']).optional(),
      warning: z.string().optional(),
      unexplained_writes: z.int().min(0).optional(),
    })
    .optional(),
  mode: z.looseObject({ name: z.enum(['observe', 'enforce']), kind: z.string().optional() }).optional(),
  intent: z.looseObject({ reason: z.string(), paths: z.array(z.string()).optional(), invariant_ids: ids }).optional(),
  /** Each list is oldest first. */
  ledger: z
    .looseObject({
      requests: z.array(ledgerRequestSchema).optional(),
      files: z.array(ledgerFileSchema).optional(),
      /** Changed while `command` ran, by it or by someone else. */
      uncertain_files: z.array(ledgerFileSchema.extend({ command: z.string() })).optional(),
      checks: z.array(ledgerCheckSchema).optional(),
    })
    .optional(),
  last_updated_turn_id: z.string().optional(),
});
export type EpiphanyThreadState = z.infer<typeof threadStateSchema>;
