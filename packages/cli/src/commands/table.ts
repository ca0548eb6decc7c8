import type { Command } from 'commander';

export interface CommandModule {
  /** Adds the arguments, options and action. The process exits when the action's promise settles. */
  define(command: Command): void;
  /** Runs the command when it has no arguments, sparing it the cost of loading the parser. */
  runBare?: () => Promise<void>;
}

const entry = (name: string, summary: string, load: () => Promise<CommandModule>) => [name, { summary, load }] as const;

/** Every command, in the order of the help. A command's code loads only when it is named. */
export const commands = new Map([
  entry('chat', 'Work with the agent in the terminal', () => import('./chat.js')),
  entry('resume', 'Go on with an earlier thread in the chat', () => import('./resume.js')),
  entry('exec', 'Run one turn, with nobody to ask', () => import('./exec.js')),
  entry('ui', 'Open the page that shows what the agent believes', () => import('./ui.js')),
  entry('search', 'Search the code by path, symbol or question', () => import('./search.js')),
  entry('symbols', 'List definitions, references, outlines or imports', () => import('./symbols.js')),
  entry('index', 'Build the search index, and embed what has no vector', () => import('./index.js')),
  entry('init', 'Draft a map of this workspace', () => import('./init.js')),
  entry('map', 'Show, check, reanchor or add to the map', () => import('./map.js')),
  entry('check', 'Run the checks of your rules and the map', () => import('./check.js')),
  entry('threads', 'List or delete threads', () => import('./threads.js')),
  entry('state', "Show a thread's state", () => import('./state.js')),
  entry('update', "Change a thread's state with a patch from stdin", () => import('./update.js')),
  entry('pin', 'Add a rule for every thread of this project', () => import('./pin.js')),
  entry('rules', 'List your rules', () => import('./rules.js')),
  entry('unpin', 'Remove a rule everywhere', () => import('./unpin.js')),
  entry('notes', 'List, add, edit or delete what the project remembers', () => import('./notes.js')),
  entry('recall', 'Search what earlier threads said and saw', () => import('./recall.js')),
  entry('log', "Show a thread's timeline", () => import('./log.js')),
  entry('agents', "List, steer, land or discard a thread's specialists", () => import('./agents.js')),
  entry('undo', 'Take back turns: conversation, state and files', () => import('./undo.js')),
  entry('restore', 'Bring back a file that undo replaced or removed', () => import('./restore.js')),
  entry('setup', 'Install Epiphany into Codex or Claude Code, for this project', () => import('./setup.js')),
  entry('mcp', "Serve Epiphany's tools to another agent, over MCP on stdio", () => import('./mcp.js')),
  entry('hook', 'Handle one hook event of Codex or Claude Code, from stdin', () => import('./hook.js')),
  entry('import', "Bring in your settings of Codex or Claude Code, and Codex's threads", () => import('./import.js')),
  entry('trust', "Let this project's hooks, servers and settings take effect", () => import('./trust.js')),
  entry('acp', 'Serve an editor, over the Agent Client Protocol on stdio', () => import('./acp.js')),
  entry('app-server', 'Serve the JSON-RPC protocol, on stdio or a WebSocket', () => import('./app-server.js')),
  entry('doctor', 'Find what is wrong with the set-up', () => import('./doctor.js')),
  entry('completions', 'Print the completion script for a shell', () => import('./completions.js')),
]);
