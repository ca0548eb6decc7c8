import { type Command, Option } from 'commander';
import { type ExecOptions, readRequest, runTurn } from '../exec/turn.js';
import { collect, cwdForResume } from '../options.js';
import { withClient } from '../threads/connect.js';
import { findThread, noThread } from '../threads/find.js';
import { activate, addThreadOptions, settingsOf } from '../threads/settings.js';

const PROMPT_HELP = 'what to do (default, or "-": read it from stdin). What is piped in beside it is added';
const THREAD_NAME = /^([\da-f]{8}-[\da-f-]+|workspace)$/i;

/** Flags of Codex's that its SDK and its users' scripts send. */
const codexFlags = () => [
  new Option('--experimental-json').implies({ json: true }),
  new Option('--full-auto').implies({ sandbox: 'workspace-write' }),
  new Option('--dangerously-bypass-approvals-and-sandbox').implies({
    sandbox: 'danger-full-access',
    askForApproval: 'never',
  }),
  new Option('--skip-git-repo-check'),
  new Option('--thread-source <source>'),
  new Option('--cyber-access-program <program>'),
];

async function start(command: Command, prompt: string | undefined): Promise<void> {
  const options = command.opts<ExecOptions>();
  const request = await readRequest(prompt, options);
  await withClient(command, async (client) => {
    const { plain, ephemeral } = options;
    const loaded = await client.request('thread/start', { ...settingsOf(options), plain, ephemeral, source: 'exec' });
    // The first update makes a thread the folder's latest, so a turn that cannot start is refused before it.
    await client.request('model/epiphany/resolve', { modelProvider: loaded.modelProvider, model: loaded.model });
    await activate(client, loaded.thread, options);
    await runTurn(client, loaded, request, options);
  });
}

async function resume(command: Command, thread: string | undefined, prompt: string | undefined): Promise<void> {
  const options = command.optsWithGlobals<ExecOptions>();
  const request = await readRequest(prompt, options);
  await withClient(command, async (client) => {
    // With nobody watching, a turn never runs in another folder than the one that was meant.
    const threadId = (await findThread(client, thread)) ?? noThread();
    const params = { ...settingsOf(options), threadId, cwd: cwdForResume(command), excludeTurns: true };
    const loaded = await (options.ephemeral
      ? client.request('thread/fork', { ...params, ephemeral: true })
      : client.request('thread/resume', params));
    if (options.enforce) await activate(client, loaded.thread, options);
    await runTurn(client, loaded, request, options);
  });
}

export function define(command: Command): void {
  addThreadOptions(command)
    .description('Run one turn. The answer goes to stdout and the progress to stderr. What needs approval is not done.')
    .argument('[prompt]', PROMPT_HELP)
    .option('--json', 'print events as JSON Lines')
    .option('-i, --image <file>', 'attach an image (repeatable)', collect)
    .option('--add-dir <folder>', 'make another folder writable (repeatable)', collect)
    .option('--output-schema <file>', 'a JSON Schema that the answer must follow')
    .option('-o, --output-last-message <file>', 'also write the answer to this file')
    .option('--stdin', 'wait for piped input, however long it takes')
    .option('--ephemeral', 'store nothing of this turn')
    .addHelpText('after', '\nExits 1 if the turn fails or leaves a rule broken, and 130 if it is interrupted.')
    .action((prompt?: string) => start(command, prompt));
  for (const option of codexFlags()) command.addOption(option.hideHelp());

  const resuming = command.command('resume');
  resuming
    .description('Run one more turn on an earlier thread')
    .argument('[thread]', "a thread's id (default: this folder's latest)")
    .argument('[prompt]', PROMPT_HELP)
    .option('--last', "take this folder's latest thread")
    .action((first: string | undefined, second: string | undefined, { last }: { last?: boolean }) => {
      if (last && second !== undefined) resuming.error('error: give --last or a thread, not both');
      const namesThread = second !== undefined || (!last && THREAD_NAME.test(first ?? ''));
      return namesThread ? resume(resuming, first, second) : resume(resuming, undefined, first);
    });
}
