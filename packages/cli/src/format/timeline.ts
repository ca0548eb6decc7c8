import type { Result } from '@epiphany/app-server-protocol';
import { describeFields, type RewindReport, type TimelineEntry } from '@epiphany/protocol';
import { bold, cyan, dim, red, yellow } from '../terminal/style.js';
import { ago, count, dotted, indent, lines, marked, oneLine } from './layout.js';
import { formatCheck, formatFile, formatFinish, section } from './state.js';

const TITLES = { user: 'Turn', compaction: 'Compaction', review: 'Review', update: 'Between turns', rewind: 'Rewind' };
const STATUSES = {
  completed: '',
  inProgress: cyan('running'),
  interrupted: yellow('interrupted'),
  failed: red('failed'),
};

export function formatTimelineEntry(entry: TimelineEntry): string {
  const left = entry.rewind?.left;
  const revisions = entry.revisions.map(({ revision, source, changedFields }) =>
    dim(`revision ${revision} by the ${source}: ${describeFields(changedFields) || 'no change'}`),
  );
  return lines(
    dotted(
      bold(TITLES[entry.kind]) + (entry.turnId ? ` ${dim(entry.turnId)}` : ''),
      ago(entry.at),
      STATUSES[entry.status],
    ),
    indent(
      lines(
        entry.requests.map((request) => marked(cyan('›'), oneLine(request))),
        entry.error && red(oneLine(entry.error, 1000)),
        entry.files.map(formatFile),
        entry.uncertainFiles?.map((file) => `${formatFile(file)}  ${dim('changed while a command ran')}`),
        Object.entries(left?.paths ?? {}).map(([path, reason]) => `${yellow(path)}  ${dim(`left alone: ${reason}`)}`),
        left?.remarks.map((remark) => yellow(oneLine(remark, 1000))),
        entry.checks.map(formatCheck),
        entry.finish && formatFinish(entry.finish),
        revisions,
      ),
    ),
  );
}

function formatFiles(
  { restoredPaths, skippedPaths, skipReasons, uncertainPaths }: RewindReport,
  title: string,
): string {
  const uncertain = new Set(uncertainPaths);
  const rows = (isUncertain: boolean): string[] =>
    skippedPaths
      .filter((path) => uncertain.has(path) === isUncertain)
      .map((path) => `${yellow(path)}  ${dim(skipReasons[path] ?? '')}`);
  return lines(
    section(title, restoredPaths),
    section("Left alone, as they may not be the agent's", rows(true)),
    section('Left alone', rows(false)),
  );
}

export const formatRewindReport = (report: RewindReport, title: string): string =>
  lines(
    formatFiles(report, title),
    report.warnings.map((warning) => yellow(oneLine(warning, 1000))),
  );

export function formatRewindPreview(preview: Result<'thread/epiphany/previewRewind'>): string {
  const requests = preview.turns.map(({ request }) => marked(cyan('›'), oneLine(request, 100)));
  const fields = describeFields(preview.changedFields);
  const none = preview.beyondProject ? 'No change to a file is known.' : 'No file changes.';
  return lines(
    preview.unfinished && bold('The last undo was cut short. This one finishes it, and takes back no other turn.'),
    section(`${count(requests.length, 'turn')} to take back`, requests),
    section('State to restore', fields ? [fields] : []),
    formatRewindReport(preview, 'Files to restore') || dim(preview.unfinished ? 'Every file is in place.' : none),
    preview.beyondProject && dim(oneLine(preview.beyondProject, 1000)),
  );
}

/** `redo` is the command that reverses it. */
export function formatUndone(
  preview: Result<'thread/epiphany/previewRewind'>,
  report: RewindReport,
  redo: string,
): string {
  const what = preview.unfinished ? 'Went on with the last undo' : `Took back ${count(preview.turns.length, 'turn')}`;
  return lines(
    `${what}${report.complete ? '' : ', but not every change to the files'}. ${redo} reverses that.`,
    formatRewindReport(report, 'Restored'),
  );
}
