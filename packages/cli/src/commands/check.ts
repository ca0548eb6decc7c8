import type { AppServerClient } from '@epiphany/app-server-protocol';
import { EpiphanyError, type Invariant } from '@epiphany/protocol';
import type { Command } from 'commander';
import { exitCodes } from '../exit.js';
import { count, lines, oneLine } from '../format/layout.js';
import { print, printJson, printNote, printWarning, showProgress } from '../terminal/output.js';
import { dim } from '../terminal/style.js';
import { askAtTerminal } from '../threads/ask.js';
import { distinctChecks, formatCheckResult, runCheck } from '../threads/checks.js';
import { withClient } from '../threads/connect.js';
import { requireThread } from '../threads/find.js';
import { sandboxOption, settingsOf, type ThreadOptions } from '../threads/settings.js';

interface Options extends ThreadOptions {
  thread?: string;
  json?: boolean;
}

/** The thread that will hold the evidence, and its invariants. For the project's and the map's, it is one that is not stored. */
async function load(client: AppServerClient, options: Options): Promise<{ threadId: string; invariants: Invariant[] }> {
  if (options.thread) {
    const threadId = await requireThread(client, options.thread);
    const { thread } = await client.request('thread/epiphany/follow', { threadId });
    return { threadId, invariants: thread.epiphanyState?.invariants ?? [] };
  }
  const { cwd, map, mapError } = await client.request('workspace/epiphany/read', {});
  if (mapError) throw new EpiphanyError('invalidMap', mapError);
  const { thread } = await client.request('thread/start', { ...settingsOf(options), cwd, ephemeral: true });
  await client.request('thread/epiphany/activate', { threadId: thread.id });
  const { epiphanyState } = await client.request('thread/epiphany/read', { threadId: thread.id });
  const mapped = map?.invariants ?? [];
  const pinned = (epiphanyState?.invariants ?? []).filter(
    ({ scope, check, description }) =>
      scope === 'project' && check && !mapped.some((other) => other.description === description),
  );
  if (!map && pinned.length === 0) {
    const advice = '`epiphany init` drafts a map, and `epiphany pin RULE --check COMMAND` adds a rule.';
    throw new EpiphanyError('notFound', `${cwd} has no map, and no rule with a check. ${advice}`);
  }
  return { threadId: thread.id, invariants: [...pinned, ...mapped] };
}

function select(invariants: Invariant[], ids: string[]): Invariant[] {
  const checked = invariants.filter(({ check }) => check);
  const unknown = ids.find((id) => !checked.some((invariant) => invariant.id === id));
  if (unknown === undefined) return checked.filter(({ id }) => ids.length === 0 || ids.includes(id));
  const known = checked.map(({ id }) => id).join(', ') || 'none';
  throw new EpiphanyError('notFound', `No invariant "${unknown}" has a check. Those that have one: ${known}.`);
}

async function check(client: AppServerClient, ids: string[], options: Options): Promise<void> {
  askAtTerminal(client);
  client.on('warning', ({ message }) => printWarning(message));
  const { threadId, invariants } = await load(client, options);
  const selected = select(invariants, ids);
  const results = [];
  for (const { id, scope, check: command } of distinctChecks(selected)) {
    showProgress(`Running ${oneLine(command ?? '')}`);
    // In a thread, a pinned rule takes the place of the map's in the same words, so the map's go by their commands.
    const result = await runCheck(
      client,
      options.thread || scope ? { threadId, invariantId: id } : { threadId, command },
    );
    const settled = selected.filter((invariant) => invariant.check === command);
    results.push({ invariantIds: settled.map((invariant) => invariant.id), ...result });
    const rules = settled.map((invariant) => dim(`  ${invariant.id}: ${oneLine(invariant.description)}`));
    if (!options.json) print(lines(formatCheckResult(result, 'full'), rules));
  }

  const failed = results.filter(({ evidence }) => evidence.status !== 'ok').length;
  if (options.json) printJson(results);
  else if (results.length === 0) printNote('No invariant has a check, so nothing was run.');
  else print(`${results.length - failed} of ${count(results.length, 'check')} passed.`);
  if (failed > 0) process.exitCode = exitCodes.negative;
}

export function define(command: Command): void {
  command
    .description(
      "Run the checks of your pinned rules and of the map's invariants, in the sandbox. Exits 1 if one fails.",
    )
    .argument('[ids...]', 'the invariants to check (default: all that have a check)')
    .option('--thread <thread>', "check this thread's invariants instead, and keep the evidence in it")
    .addOption(sandboxOption().conflicts('thread'))
    .option('--json', 'print JSON')
    .action((ids: string[], options: Options) => withClient(command, (client) => check(client, ids, options)));
}
