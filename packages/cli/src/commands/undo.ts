import { type AppServerClient, hasCode } from '@epiphany/app-server-protocol';
import { EpiphanyError, type RewindReport } from '@epiphany/protocol';
import { type Command, Option } from 'commander';
import { exitCodes, STOP_SIGNALS } from '../exit.js';
import { count, lines } from '../format/layout.js';
import { formatRewindPreview, formatRewindReport, formatUndone } from '../format/timeline.js';
import { wholeNumber } from '../options.js';
import { askLetter, canAsk } from '../terminal/input.js';
import { print, printNote, showProgress } from '../terminal/output.js';
import { withClient } from '../threads/connect.js';
import { listThreads, noteFolder, requireThread } from '../threads/find.js';
import { UNDO_QUESTION, type UndoDialog, undoTurns } from '../threads/rewind.js';

interface Options {
  turns: number;
  all?: boolean;
  yes?: boolean;
  dryRun?: boolean;
  redo?: boolean;
}

const LOG_PROGRESS_EVERY_MS = 1000;

/** The latest thread that has something to take back. With none, the one whose refusal says why. */
async function pickThread(client: AppServerClient, redo: boolean | undefined): Promise<string> {
  for (const { id, cwd, preview } of await listThreads(
    client,
    { cwd: process.cwd(), wholeWorktree: true },
    Number.POSITIVE_INFINITY,
  )) {
    // A thread with no request may still have an undo to finish or to reverse.
    const isCandidate =
      (!redo && preview !== '') ||
      (await client.request('thread/epiphany/previewRewind', { threadId: id, redo }).then(
        () => true,
        (error: unknown) =>
          hasCode(error, 'turnNotFound') || hasCode(error, 'notFound') ? false : Promise.reject(error),
      ));
    if (!isCandidate) continue;
    noteFolder({ cwd });
    return id;
  }
  return requireThread(client);
}

function showRestoring(client: AppServerClient): void {
  let loggedAt = 0;
  client.on('thread/epiphany/restoreProgress', ({ done, total }) => {
    const text = `Restoring ${done} of ${total} files…`;
    if (process.stderr.isTTY) return showProgress(text);
    if (Date.now() - loggedAt < LOG_PROGRESS_EVERY_MS) return;
    loggedAt = Date.now();
    printNote(text);
  });
}

const dialogOf = ({ yes }: Options): UndoDialog => ({
  show: print,
  async ask({ uncertainPaths: { length } }) {
    if (yes) return 'yes';
    if (!canAsk()) throw new EpiphanyError('notApproved', 'Nothing was undone, as there is nobody to ask. Add --yes.');
    const letter = await askLetter(
      `${UNDO_QUESTION} ${length > 0 ? `[y/N, or a to include ${count(length, 'uncertain file')}]` : '[y/N]'}`,
    );
    return letter === 'y' ? 'yes' : letter === 'a' ? 'all' : undefined;
  },
});

async function undo(client: AppServerClient, threadId: string, options: Options): Promise<RewindReport | undefined> {
  const done = await undoTurns(
    client,
    { threadId, numTurns: options.turns, includeUncertain: options.all },
    dialogOf(options),
  );
  if (done) print(`\n${formatUndone(done.preview, done.result, '`epiphany undo --redo`')}`);
  else printNote('Nothing was undone.');
  return done?.result;
}

async function redo(client: AppServerClient, threadId: string): Promise<RewindReport> {
  const report = await client.request('thread/epiphany/redo', { threadId });
  print(lines('Reversed the undo.', formatRewindReport(report, 'Restored')));
  return report;
}

export function define(command: Command): void {
  command
    .description('Take back turns: conversation, state and files together. What you wrote yourself stays.')
    .argument('[thread]', "a thread's id (default: this project's latest that has a turn)")
    .option('-n, --turns <number>', 'how many turns to take back', wholeNumber(1), 1)
    .option('--all', 'also take back what changed while a command ran, whoever changed it')
    .option('-y, --yes', 'do not ask first')
    .option('--dry-run', 'only show what would change')
    .addOption(
      new Option('--redo', 'reverse the last undo, if no turn has run since').conflicts(['turns', 'dryRun', 'all']),
    )
    .addHelpText(
      'after',
      '\nExits 1 if any change stays. `epiphany restore` brings back what an undo replaced or removed.',
    )
    .action((thread: string | undefined, options: Options) =>
      withClient(command, async (client) => {
        const threadId =
          thread === undefined ? await pickThread(client, options.redo) : await requireThread(client, thread);
        if (options.dryRun) {
          const request = { threadId, numTurns: options.turns, includeUncertain: options.all };
          return print(formatRewindPreview(await client.request('thread/epiphany/previewRewind', request)));
        }
        await client.request('thread/resume', { threadId, excludeTurns: true });
        showRestoring(client);
        // With a handler, a signal ends the process between two files, and never in the middle of one.
        for (const signal of STOP_SIGNALS) {
          process.once(signal, () => {
            printNote('Stopped. If files were being put back, the same command finishes that.');
            process.exit(exitCodes.interrupted);
          });
        }
        const report = await (options.redo ? redo(client, threadId) : undo(client, threadId, options));
        if (!report?.complete) process.exitCode = exitCodes.negative;
      }),
    );
}
