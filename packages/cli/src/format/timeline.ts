import type { Result } from '@epiphany/app-server-protocol';
import type { RewindReport, TimelineEntry } from '@epiphany/protocol';
import { bold, cyan, dim, red, yellow } from '../terminal/style.js';
import { ago, count, dotted, indent, lines, marked, oneLine } from './layout.js';
import { formatCheck, formatFile, section } from './state.js';

const TITLES = { user: 'Turn', compaction: 'Compaction', review: 'Review', update: 'Between turns' };
const STATUSES = {
  completed: '',
  inProgress: cyan('running'),
  interrupted: yellow('interrupted'),
  failed: red('failed'),
};

export function formatTimelineEntry(entry: TimelineEntry): string {
  const revisions = entry.revisions.map(({ revision, source, changedFields }) =>
    dim(`revision ${revision} by the ${source}: ${changedFields.join(', ') || 'no change'}`),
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
        entry.files.map(formatFile),
        entry.checks.map(formatCheck),
        revisions,
      ),
    ),
  );
}

export function formatRewoundFiles({ restoredPaths, skippedPaths, skipReasons }: RewindReport, title: string): string {
  const skipped = skippedPaths.map((path) => `${yellow(path)}  ${dim(skipReasons[path] ?? '')}`);
  return lines(section(title, restoredPaths), section('Left alone', skipped));
}

export function formatRewindPreview(preview: Result<'thread/epiphany/previewRewind'>): string {
  const requests = preview.turns.map(({ request }) => marked(cyan('›'), oneLine(request, 100)));
  return lines(
    section(`${count(requests.length, 'turn')} to take back`, requests),
    section('State to restore', preview.changedFields.length > 0 ? [preview.changedFields.join(', ')] : []),
    formatRewoundFiles(preview, 'Files to restore') || dim('No file changes.'),
    preview.warnings.map((warning) => yellow(oneLine(warning, 500))),
  );
}
