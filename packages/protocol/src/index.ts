export { EpiphanyError, type ErrorCode } from './errors.js';
export type {
  FileChange,
  PlanStep,
  ReviewTarget,
  ThreadItem,
  TokenCounts,
  TokenUsage,
  Turn,
  TurnError,
  UserInput,
} from './items.js';
export type { ApprovalDecision, ApprovalPolicy, SandboxMode, SandboxPolicy } from './policy.js';
export type {
  EmbeddingsSummary,
  IndexReport,
  IndexSummary,
  Retrieval,
  SearchResult,
  SymbolAnswer,
  SymbolRelation,
  SymbolResult,
} from './retrieval.js';
export { threadStateSchema } from './state.js';
export type {
  CodeRef,
  EpiphanyThreadState,
  Evidence,
  Graph,
  GraphEdge,
  GraphLink,
  GraphNode,
  Graphs,
  Invariant,
  LedgerCheck,
  LedgerFile,
  LedgerRequest,
  Observation,
  Origin,
  Subgoal,
} from './state.js';
export type { RewindReport, TimelineEntry } from './timeline.js';
export type { ApprovalRequest, ThreadEvent } from './events.js';
export { repeatedKeyIn } from './repeated-key.js';
