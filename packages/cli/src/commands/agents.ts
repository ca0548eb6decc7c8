import type { AppServerClient } from '@epiphany/app-server-protocol';
import type { AgentAction } from '@epiphany/protocol';
import type { Command } from 'commander';
import { runWork } from '../exec/work.js';
import { formatAgent, formatAgentInFull } from '../format/agents.js';
import { lines } from '../format/layout.js';
import { THREAD_HELP } from '../options.js';
import { print, printJson, printNote } from '../terminal/output.js';
import { agentNamed, listAgents, NO_AGENTS, targetsOf } from '../threads/agents.js';
import { withClient } from '../threads/connect.js';
import { requireThread } from '../threads/find.js';

interface Options {
  thread?: string;
  json?: boolean;
}

async function show(client: AppServerClient, name: string | undefined, { thread, json }: Options): Promise<void> {
  const threadId = await requireThread(client, thread);
  const tasks = await listAgents(client, threadId);
  if (name === undefined) {
    if (json) return printJson(tasks);
    return tasks.length > 0 ? print(lines(tasks.map((task) => formatAgent(task)))) : printNote(NO_AGENTS);
  }
  const task = agentNamed(tasks, name);
  const { changes } = await client.request('thread/epiphany/agentDiff', { threadId, target: task.id });
  if (json) printJson({ ...task, changes });
  else print(formatAgentInFull(task, changes, process.cwd()));
}

async function act(
  client: AppServerClient,
  action: AgentAction,
  names: string[],
  options: Options,
  message?: string,
): Promise<void> {
  const threadId = await requireThread(client, options.thread);
  const targets = targetsOf(await listAgents(client, threadId), action, names);
  const { held } = await client.request('thread/epiphany/follow', { threadId });
  await runWork(client, threadId, () =>
    client.request('thread/epiphany/agentAction', { threadId, targets, action, message }),
  );
  if (held) printNote('Passed on to the process that runs the thread.');
}

const ACTIONS: [action: AgentAction, names: string, description: string][] = [
  ['stop', '[names...]', 'Stop specialists, and keep their work (default: all)'],
  ['resume', '[names...]', 'Let unfinished specialists go on (default: all)'],
  ['land', '<names...>', "Merge specialists' kept work, and write it if the rules' checks pass"],
  ['discard', '<names...>', "Throw specialists' work away for good"],
];

export function define(command: Command): void {
  const run = (work: (client: AppServerClient, options: Options) => Promise<void>): Promise<void> =>
    withClient(command, (client) => work(client, command.opts<Options>()));
  command
    .description(
      "List a thread's specialists, or show one with its diff. An action exits 1 if the work does not end well.",
    )
    .argument('[name]', 'the specialist to show')
    .option('--thread <thread>', THREAD_HELP)
    .option('--json', 'print JSON')
    .action((name?: string) => run((client, options) => show(client, name, options)));
  command
    .command('steer')
    .description('Send a specialist a message; one that has ended goes on')
    .argument('<name>')
    .argument('<message>')
    .action((name: string, message: string) =>
      run((client, options) => act(client, 'steer', [name], options, message)),
    );
  for (const [action, names, description] of ACTIONS) {
    command
      .command(action)
      .description(description)
      .argument(names)
      .action((given: string[]) => run((client, options) => act(client, action, given, options)));
  }
}
