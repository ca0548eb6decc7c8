import { hostToolNames } from '@epiphany/sidecar';

/** How to start Epiphany: the program, and the arguments that come before the command's name. */
export type Launcher = [program: string, ...args: string[]];

export interface Host {
  title: string;
  hooksFile: string;
  /** Each event that Epiphany handles there, with the tools that it is for and its time limit in seconds. */
  events: Record<string, { matcher?: string; timeout: number }>;
  serversFile: string;
  serversKey: string;
  /** What the entry for the MCP server has beside its command, unless the user has set it. */
  serverDefaults: object;
  /** What the user has to do before the host will run any of it. */
  nextStep: string;
}

/** By default a host would wait ten minutes for a hook that hangs. */
export const HOOK_TIMEOUT = 30;
const timeout = HOOK_TIMEOUT;
/** The most that Codex allows for an event that the user is waiting to get away from. */
const PARTING = { timeout: 3 };

const CLAUDE_EDITS = 'Edit|Write|MultiEdit|NotebookEdit';

const eventsFor = (edits: string, others: string): Host['events'] => ({
  SessionStart: { timeout },
  SubagentStart: { timeout },
  UserPromptSubmit: { timeout },
  PreToolUse: { matcher: `${edits}|Bash`, timeout },
  PostToolUse: { matcher: `${edits}|Bash|${others}`, timeout },
  // It runs the rules' checks.
  Stop: { timeout: 1800 },
  SessionEnd: PARTING,
});

export const hosts = {
  codex: {
    title: 'Codex',
    hooksFile: '.codex/hooks.json',
    events: { ...eventsFor('apply_patch', 'update_plan'), Interrupt: PARTING },
    serversFile: '.codex/config.toml',
    serversKey: 'mcp_servers',
    // Codex hands a server only the variables that are named, and by default gives up on a call long before a check
    // does, and hides its tools behind a search.
    serverDefaults: { env_vars: ['EPIPHANY_HOME'], tool_timeout_sec: 660, omit_tools_from: ['deferred'] },
    nextStep: 'Start Codex here and trust the project. Then trust the hooks in /hooks: until then it skips them.',
  },
  claude: {
    title: 'Claude Code',
    hooksFile: '.claude/settings.json',
    events: {
      ...eventsFor(CLAUDE_EDITS, 'Read|Grep|TodoWrite|TaskCreate|TaskUpdate'),
      // Our own tools too, since only the hook hears that the conversation has entered another worktree.
      PreToolUse: { matcher: [CLAUDE_EDITS, 'Bash', ...hostToolNames].join('|'), timeout },
      PostToolUseFailure: { matcher: 'Bash', timeout },
      StopFailure: { timeout },
    },
    serversFile: '.mcp.json',
    serversKey: 'mcpServers',
    serverDefaults: {},
    nextStep: 'Start Claude Code here, and approve the MCP server "epiphany" when it asks.',
  },
} satisfies Record<string, Host>;
