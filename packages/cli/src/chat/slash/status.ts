import type { Result } from '@epiphany/app-server-protocol';
import { count, dotted, lines, marked } from '../../format/layout.js';
import { bold, dim, green, red } from '../../terminal/style.js';
import type { SlashCommand } from './command.js';

type Context = Result<'thread/epiphany/context'>;

const PARTS: [keyof Context['parts'], string][] = [
  ['system', 'System prompt and tools'],
  ['instructions', 'Instructions and skills'],
  ['state', 'State'],
  ['summary', 'Summary'],
  ['messages', 'Messages'],
  ['calls', 'Tool calls and outputs'],
];

const figure = (n: number): string => n.toLocaleString('en');
const percent = (part: number, whole: number): string => `${Math.round((100 * part) / whole)}%`;
const row = (term: string, text: string): string => `${bold(term.padEnd(13))}${text}`;

function usageRows({ tokenUsage: { total, last, modelContextWindow: window }, parts }: Context): string[] {
  if (total.totalTokens === 0) return [row('Tokens', dim('none counted yet'))];
  const { inputTokens: input, cachedInputTokens: cached } = total;
  const size = last.totalTokens;
  return [
    row('Tokens', dotted(`${figure(input)} in`, `${figure(total.outputTokens)} out`)),
    row('Cache hits', input > 0 ? `${percent(cached, input)} of the input (${figure(cached)})` : dim('unknown')),
    row('Context', window ? `${figure(size)} of ${figure(window)} (${percent(size, window)})` : count(size, 'token')),
    ...PARTS.filter(([part]) => parts[part] > 0).map(
      ([part, label]) => `  ${label.padEnd(25)}${`~${figure(parts[part])}`.padStart(9)}`,
    ),
  ];
}

export const statusCommands: SlashCommand[] = [
  {
    name: 'status',
    aliases: ['context', 'cost', 'usage'],
    summary: 'Show the settings, the tokens used, and what fills the context',
    async run({ conversation, transcript }) {
      const { client, threadId, model, provider, effort, preset, planning } = conversation;
      const { thread } = await client.request('thread/read', { threadId });
      const context = await client.request('thread/epiphany/context', { threadId });
      transcript.say(
        lines(
          row('Thread', dotted(thread.name, threadId)),
          thread.forkedFromId && row('Fork of', thread.forkedFromId),
          row('Folder', thread.cwd),
          row('Model', dotted(model, provider, effort && `${effort} effort`)),
          row('Permissions', dotted(planning && 'plan mode, then', `${preset?.id}: ${preset?.description}`)),
          usageRows(context),
        ),
      );
    },
  },
  {
    name: 'mcp',
    summary: 'List the MCP servers and their tools',
    async run(chat) {
      const { client, threadId } = chat.conversation;
      const { data } = await chat.busy('Asking the servers', client.request('mcpServerStatus/list', { threadId }));
      const servers = data.map(({ name, tools, enabled, error }) => {
        if (!enabled) return marked(dim('○'), dim(`${name} is disabled`));
        if (error) return marked(red('✗'), `${bold(name)} ${error}`);
        const names = Object.keys(tools).map((tool) => tool.replace(`mcp__${name}__`, ''));
        return marked(green('✓'), lines(`${bold(name)} ${count(names.length, 'tool')}`, dim(names.join(', '))));
      });
      chat.transcript.say(lines(servers) || dim('There is no MCP server. Add [mcp_servers.NAME] to config.toml.'));
    },
  },
];
