import { approvalPolicySchema, sandboxModeSchema } from '@epiphany/protocol';
import * as z from 'zod';

const count = z.int().positive();
const seconds = z.number().positive().max(86_400);
export const strings = z.record(z.string(), z.string());
const paths = z.array(
  z.string().regex(/^(?!\$)[^*\0]+$/, 'expected the path of a file or folder, with no pattern or variable'),
);
export const httpUrl = z.url({ protocol: /^https?$/, error: 'expected an http or https URL' });

/** Codex's finer policies are tables. Each asks when the model does, unless it turns down all leaving of the sandbox. */
const approvalPolicy = z.preprocess((value) => {
  if (!z.record(z.string(), z.unknown()).safeParse(value).success) return value;
  const refusing = z.object({ granular: z.object({ sandbox_approval: z.literal(false) }) });
  return refusing.safeParse(value).success ? 'never' : 'on-request';
}, approvalPolicySchema);

const providerSchema = z.object({
  name: z.string().optional(),
  base_url: httpUrl.optional(),
  env_key: z.string().optional(),
  wire_api: z.enum(['responses', 'chat', 'messages', 'ollama']).optional(),
  http_headers: strings.optional(),
  env_http_headers: strings.optional(),
  query_params: strings.optional(),
  request_max_retries: z.int().min(0).max(100).optional(),
  stream_idle_timeout_ms: count.max(86_400_000).optional(),
});

const toolApproval = z.enum(['auto', 'prompt', 'writes', 'approve']);

const mcpServerSchema = z
  .object({
    command: z.string().optional(),
    args: z.array(z.string()).optional(),
    env: strings.optional(),
    env_vars: z.array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)])).optional(),
    cwd: z.string().optional(),
    url: httpUrl.optional(),
    bearer_token_env_var: z.string().optional(),
    http_headers: strings.optional(),
    env_http_headers: strings.optional(),
    enabled: z.boolean().optional(),
    enabled_tools: z.array(z.string()).optional(),
    disabled_tools: z.array(z.string()).optional(),
    default_tools_approval_mode: toolApproval.optional(),
    tools: z.record(z.string(), z.object({ approval_mode: toolApproval.optional() })).optional(),
    startup_timeout_sec: seconds.optional(),
    tool_timeout_sec: seconds.optional(),
  })
  .refine(
    ({ enabled, command, url }) => enabled === false || (command === undefined) !== (url === undefined),
    'expected either command or url',
  );
export type McpServerConfig = z.infer<typeof mcpServerSchema>;

const searchSchema = z.object({
  embeddings: z
    .object({
      base_url: httpUrl,
      model: z.string().min(1),
      env_key: z.string().optional(),
      query_prefix: z.string().optional(),
      document_prefix: z.string().optional(),
    })
    .optional(),
  qdrant: z.object({ url: httpUrl, env_key: z.string().optional() }).optional(),
});

/** Codex's keys, so that its config can be copied. Keys that are not here have no effect: see `keys.ts`. */
export const configSchema = z.object({
  model: z.string().min(1).optional(),
  model_provider: z.string().optional(),
  model_providers: z.record(z.string(), providerSchema).optional(),
  openai_base_url: httpUrl.optional(),
  model_context_window: count.optional(),
  model_auto_compact_token_limit: count.optional(),
  model_max_output_tokens: count.optional(),
  /** The tool that a model is offered for edits. By default, the one that it was trained on. */
  edit_tool: z.enum(['auto', 'apply_patch', 'edit_file']).optional(),
  model_reasoning_effort: z.string().optional(),
  model_reasoning_summary: z.string().optional(),
  approval_policy: approvalPolicy.optional(),
  sandbox_mode: sandboxModeSchema.optional(),
  sandbox_workspace_write: z
    .object({
      writable_roots: z.array(z.string()).optional(),
      network_access: z.boolean().optional(),
      exclude_tmpdir_env_var: z.boolean().optional(),
      exclude_slash_tmp: z.boolean().optional(),
    })
    .optional(),
  shell_environment_policy: z
    .object({
      inherit: z.enum(['all', 'core', 'none']).optional(),
      ignore_default_excludes: z.boolean().optional(),
      exclude: z.array(z.string()).optional(),
      set: strings.optional(),
      include_only: z.array(z.string()).optional(),
      filters: z.record(z.string(), z.enum(['include', 'exclude'])).optional(),
      allow: z.array(z.string()).optional(),
    })
    .optional(),
  /** How much the snapshots of a worktree may hold of its files' earlier versions. */
  snapshots_max_mb: count.optional(),
  hidden_paths: paths.optional(),
  readable_paths: paths.optional(),
  project_doc_fallback_filenames: z.array(z.string()).optional(),
  project_doc_max_bytes: z
    .int()
    .min(0)
    .max(2 ** 24)
    .optional(),
  developer_instructions: z.string().optional(),
  personality: z.string().optional(),
  mcp_servers: z.record(z.string(), mcpServerSchema).optional(),
  /** The hosts that `web_fetch` may reach without asking. */
  web_fetch_hosts: z.array(z.string()).optional(),
  search: searchSchema.optional(),
  agents: z
    .object({
      enabled: z.boolean().optional(),
      max_threads: count.max(64).optional(),
      max_per_turn: count.max(1000).optional(),
      max_tokens: count.optional(),
      wake_mapper: z.boolean().optional(),
      wake_verifier: z.boolean().optional(),
    })
    .optional(),
  /** Whether a turn that changed files runs the rules' checks before it ends. By default it does. */
  check_before_finish: z.boolean().optional(),
  /** Whether the chat notifies; or of what, among `agent-turn-complete` and `approval-requested`. */
  tui: z.object({ notifications: z.union([z.boolean(), z.array(z.string())]).optional() }).optional(),
  /** Lets `epiphany mcp` run checks on a machine that has no sandbox. */
  allow_unsandboxed_checks: z.boolean().optional(),
});

/** All the keys that a file may have. A profile's values are checked once it is laid over the rest. */
export const fileSchema = configSchema.extend({ profile: z.string(), profiles: z.record(z.string(), configSchema) });

/** `file` is the full path of `config.toml`, so that a refusal can say what to edit. `chosenProfile` is one that the file itself did not choose. */
export type Config = z.infer<typeof configSchema> & { file: string; chosenProfile?: string };
