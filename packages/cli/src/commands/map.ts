import type { AppServerClient } from '@epiphany/app-server-protocol';
import { MAP_PATH, mapOf, mapToMermaid, readMapExtras } from '@epiphany/code-intel';
import { anchoredRecords, type CodeRef, isOutOfDate } from '@epiphany/protocol';
import { type Command, Option } from 'commander';
import { runWork } from '../exec/work.js';
import { exitCodes } from '../exit.js';
import { count, lines, oneLine } from '../format/layout.js';
import { formatConflict, formatMap } from '../format/map.js';
import { formatPlace } from '../format/search.js';
import { THREAD_HELP } from '../options.js';
import { print, printJson, printNote } from '../terminal/output.js';
import { yellow } from '../terminal/style.js';
import { withClient } from '../threads/connect.js';
import { findThread, requireThread } from '../threads/find.js';
import { lacksAnchor, requireMap } from '../threads/map.js';

interface Format {
  json?: boolean;
  mermaid?: boolean;
}

async function show(client: AppServerClient, { json, mermaid }: Format): Promise<void> {
  const { map } = await requireMap(client);
  if (json) printJson({ graphs: map.graphs, invariants: map.invariants });
  else print(mermaid ? mapToMermaid(mapOf(map)).trimEnd() : formatMap(map));
}

async function check(client: AppServerClient, { json }: Format): Promise<void> {
  const { cwd, map } = await requireMap(client);
  // A note may go stale without failing the check, but it must be able to.
  const { notes = [] } = await readMapExtras(cwd);
  const bareNotes = notes.flatMap(({ id, ref }) => (ref && lacksAnchor(cwd, ref) ? { id, code_refs: [ref] } : []));
  const refs = [...anchoredRecords(map), ...bareNotes].flatMap(({ id, code_refs = [] }) =>
    code_refs.map((ref: CodeRef) => {
      const { path, start_line, end_line, symbol } = ref;
      return {
        id,
        path,
        start_line,
        end_line,
        symbol,
        freshness: lacksAnchor(cwd, ref) ? 'unanchored' : ref.freshness,
      };
    }),
  );
  const problems = refs.filter(({ freshness }) => freshness !== 'fresh');
  if (problems.length > 0) process.exitCode = exitCodes.negative;
  if (json) return printJson({ checked: refs.length, problems });

  print(
    lines(
      problems.map(
        ({ id, path, start_line, freshness = '' }) =>
          `${formatPlace(path, start_line ?? 1)}  ${yellow(freshness)}  ${oneLine(id)}`,
      ),
    ),
  );
  const unanchored = problems.filter(({ freshness }) => freshness === 'unanchored').length;
  if (problems.length === 0) printNote(`The map is true to the code: ${count(refs.length, 'ref')} checked.`);
  if (problems.length > unanchored)
    printNote(
      `${problems.length - unanchored} of ${count(refs.length, 'ref')} no longer match. Mend the map, or accept the code with \`epiphany map reanchor\`.`,
    );
  if (unanchored > 0)
    printNote(
      `${count(unanchored, 'ref')} cannot be checked without a fingerprint. \`epiphany map reanchor\` adds it.`,
    );
}

async function reanchor(client: AppServerClient, ids: string[]): Promise<void> {
  const { map, reanchoredIds } = await client.request('workspace/epiphany/reanchor', {
    ids: ids.length > 0 ? ids : undefined,
  });
  print(
    reanchoredIds.length > 0
      ? `Reanchored ${reanchoredIds.join(', ')}`
      : 'No stale ref was left to accept. Any new ref now has its anchor.',
  );
  const lost = anchoredRecords(map).filter(
    ({ id, code_refs }) => (ids.length === 0 || ids.includes(id)) && code_refs?.some(isOutOfDate),
  );
  if (lost.length === 0) return;
  printNote(`The code of ${lost.map(({ id }) => id).join(', ')} is gone. Change or remove those refs in ${MAP_PATH}.`);
  process.exitCode = exitCodes.negative;
}

async function share(client: AppServerClient): Promise<void> {
  const { added } = await client.request('workspace/epiphany/shareNotes', {});
  print(added > 0 ? `Shared ${count(added, 'note')} in ${MAP_PATH}` : 'There is no note that the map lacks');
}

async function save(client: AppServerClient, thread: string | undefined, notes = false): Promise<void> {
  if (notes && (await findThread(client, thread)) === undefined) return share(client);
  const threadId = await requireThread(client, thread);
  const { changed, conflicts } = await client.request('thread/epiphany/saveMap', { threadId });
  if (conflicts.length === 0) {
    print(changed ? `Saved ${MAP_PATH}` : `${MAP_PATH} already has all that the thread knows`);
    return notes ? share(client) : undefined;
  }
  print(lines(conflicts.map(formatConflict)));
  printNote('Nothing was saved. Make the file and the thread agree on these, and save again.');
  process.exitCode = exitCodes.negative;
}

async function update(client: AppServerClient, focus: string | undefined): Promise<void> {
  await requireMap(client);
  const {
    thread: { id: threadId },
    model,
    modelProvider,
  } = await client.request('thread/start', { source: 'exec' });
  await client.request('model/epiphany/resolve', { modelProvider, model });
  const wake = () => client.request('thread/epiphany/wake', { threadId, chore: 'map', focus });
  if (await runWork(client, threadId, wake)) await save(client, threadId);
}

export function define(command: Command): void {
  command.description(`Work with ${MAP_PATH}: the graphs and invariants that a team keeps with its code.`);
  command
    .command('show')
    .description('Print the map')
    .option('--json', 'print JSON, with the freshness of each ref')
    .addOption(new Option('--mermaid', 'print a Mermaid diagram').conflicts('json'))
    .action((format: Format) => withClient(command, (client) => show(client, format)));
  command
    .command('check')
    .description('List the stale, missing and unanchored refs; exits 1 if there are any')
    .option('--json', 'print JSON')
    .action((format: Format) => withClient(command, (client) => check(client, format)));
  command
    .command('reanchor')
    .description('Accept the code as it now is; exits 1 if some is gone')
    .argument('[ids...]', 'the records to reanchor (default: all)')
    .action((ids: string[]) => withClient(command, (client) => reanchor(client, ids)));
  command
    .command('update')
    .description('Have the model mend stale claims and add purposes and dataflow, then save the map')
    .argument('[focus]', 'what to attend to')
    .action((focus?: string) => withClient(command, (client) => update(client, focus)));
  command
    .command('save')
    .description('Merge what a thread learned into the map; exits 1 on a conflict')
    .argument('[thread]', THREAD_HELP)
    .option('--notes', "also share the project's notes, which are else yours alone")
    .action((thread: string | undefined, { notes }: { notes?: boolean }) =>
      withClient(command, (client) => save(client, thread, notes)),
    );
}
