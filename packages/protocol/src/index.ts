export { DECLINED, EpiphanyError, type ErrorCode, isRefusal } from './errors.js';
export type { ApprovalRequest, ThreadEvent } from './events.js';
export type { Finish, FinishCheck } from './finish.js';
export {
  type ContextItem,
  contextItemOf,
  type Fragment,
  type HistoryItem,
  type StoredImage,
  type ToolCall,
  type ToolOutput,
  type UserItem,
} from './history.js';
export {
  type CommandItem,
  type FileChange,
  fileChangeSchema,
  keptOutput,
  type PlanStep,
  planStepSchema,
  type ReviewTarget,
  reviewTargetSchema,
  startedCommand,
  type ThreadItem,
  threadItemSchema,
  type TokenCounts,
  type TokenUsage,
  tokenUsageSchema,
  type Turn,
  type TurnError,
  turnErrorSchema,
  turnSchema,
  type UserInput,
  userInputSchema,
} from './items.js';
export { isInside } from './paths.js';
export {
  type ApprovalDecision,
  type ApprovalPolicy,
  approvalDecisionSchema,
  approvalPolicySchema,
  type SandboxMode,
  type SandboxPolicy,
  sandboxModeSchema,
  sandboxPolicySchema,
} from './policy.js';
export { type AnchoredRecord, anchoredRecords, isOutOfDate, isStale, mapAnchoredRecords } from './records.js';
export { repeatedKeyIn } from './repeated-key.js';
export {
  type EmbeddingsSummary,
  type IndexReport,
  type IndexSummary,
  indexReportSchema,
  type Retrieval,
  retrievalSchema,
  type SearchResult,
  type SymbolAnswer,
  type SymbolRelation,
  type SymbolResult,
  symbolAnswerSchema,
  symbolRelationSchema,
} from './retrieval.js';
export {
  type Payload,
  type RecordType,
  ROLLOUT_FORMAT_VERSION,
  type RolloutEntry,
  type RolloutRecord,
  rolloutPayloads,
  type ThreadSettings,
  type TurnKind,
} from './rollout.js';
export { lowerBound } from './sorted.js';
export { type Standing, standingOf, withLatestRun } from './standing.js';
export {
  type CodeRef,
  codeRefSchema,
  type EpiphanyThreadState,
  type Evidence,
  edgeSchema,
  evidenceSchema,
  type Graph,
  type GraphEdge,
  type GraphLink,
  type GraphNode,
  type Graphs,
  type Invariant,
  invariantSchema,
  type LedgerCheck,
  type LedgerFile,
  type LedgerRequest,
  linkSchema,
  nodeSchema,
  type Observation,
  type Origin,
  originSchema,
  type Subgoal,
  threadStateSchema,
} from './state.js';
export { type StateDelta, stateDeltaSchema } from './state-delta.js';
export {
  clip,
  flatLine,
  PLAN_ACCEPTED,
  quickHash,
  shellWord,
  slashCommandIn,
  snakeCase,
  someOf,
  textInput,
  textOf,
} from './text.js';
export {
  type RewindReport,
  rewindReportSchema,
  type TimelineEntry,
  timelineEntrySchema,
  turnDiffSchema,
} from './timeline.js';
export { checkDepth, parseArguments, parseInput } from './tools/arguments.js';
export type { Callbacks, Context, ToolUse, Verdict } from './tools/callbacks.js';
export type { Adjustment, CommandRun, EditedFile, Effect } from './tools/effect.js';
export { serverTool } from './tools/server-tool.js';
export {
  defineTool,
  type Outcome,
  parametersOf,
  type Step,
  type Tool,
  type ToolContext,
  type ToolResult,
  type ToolSpec,
  withNotes,
} from './tools/tool.js';
export { errnoOf, fieldOf, isObject, messageOf, problemsOf } from './unknown.js';
export { activeSubgoal, focusedSubgoalId } from './subgoals.js';
export {
  type AgentAction,
  agentActionSchema,
  type AgentStatus,
  type AgentTask,
  agentTaskSchema,
} from './agents.js';
export { reviewTargetOf } from './review-target.js';
export { PERMISSION_PRESETS, type PermissionPreset, presetOf } from './presets.js';
export {
  type ListedRule,
  listedRuleSchema,
  type Note,
  noteSchema,
  type RecallHit,
  recallHitSchema,
  type Rule,
  ruleSchema,
} from './memory.js';
export { describeFields } from './field-names.js';
export { AGENT_VERBS, isAtWork, isUnfinished, succeeded } from './agent-progress.js';
