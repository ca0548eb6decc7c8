// Turns a repository's fix commits into bug reports, each with the files that its fix changed.
import { git } from '../rig/tree.js';

export interface Fix {
  /** The commit before the fix: the code as the reporter had it. */
  parent: string;
  /** The commit message, then any test code that the fix added, as a reporter's steps to reproduce. */
  report: string;
  changed: string[];
}

const IS_FIX = /\b(fix(e[sd])?|bug|crash(es)?|regression|broken|incorrect(ly)?|wrong|leak|panic|fail(s|ed|ure)?)\b/i;
const IS_CHORE =
  /\b(typos?|docs?|documentation|lint|clippy|comments?|style|warnings?|ci|revert|release|bump|javadoc|phpstan)\b/i;
const CODE = /\.(py|[cm]?[jt]sx?|go|java|kt|scala|php|rb|rs|swift|exs?|c|h|cc|cpp|hpp|cs|lua|zig|hs|dart)$/;
const TEST = /(^|\/)(tests?|specs?|__tests__)\/|(^|\/)test[_-]|[._-](test|spec)s?\.\w+$/i;
const NOT_PRODUCT = /(^|\/)(examples?|docs?|www|bench\w*|scripts)\//i;
/** Trailers, and the `area:` that starts many subjects: no reporter knows those. */
const INSIDER_TEXT = /^[\w-]+(-by|-URL|-Id):.*$|^(Fixes|Refs?|Closes):.*$|(?<![^])([\w,./() !-]{1,30}: )+/gim;
const MIN_WORDS = 25;
const MAX_TEST_LINES = 40;

/** The latest fixes that changed one to three source files and say enough to search by. */
export function findFixes(repository: string, count: number): Fix[] {
  const log = git(
    repository,
    'log',
    '-6000',
    '--no-merges',
    '--no-renames',
    '--name-status',
    '--format=%x01%H %P%x02%B%x02',
  );
  const fixes: Fix[] = [];
  for (const entry of log.split('\x01')) {
    const [hashes = '', message = '', status = ''] = entry.split('\x02');
    const [commit = '', parent] = hashes.split(' ');
    const subject = message.split('\n', 1).join();
    if (!parent || !IS_FIX.test(message) || IS_CHORE.test(subject)) continue;

    const code = status.split('\n').filter((line) => CODE.test(line));
    const tests = code.map((line) => line.slice(2)).filter((path) => TEST.test(path));
    const changed = code
      .filter((line) => line.startsWith('M'))
      .map((line) => line.slice(2))
      .filter((path) => !TEST.test(path) && !NOT_PRODUCT.test(path));
    if (changed.length === 0 || changed.length > 3) continue;

    const report = `${message.replace(INSIDER_TEXT, '').trim()}\n\n${addedLines(repository, commit, tests)}`.trim();
    if (report.split(/\s+/).length >= MIN_WORDS) fixes.push({ parent, report, changed });
    if (fixes.length === count) break;
  }
  return fixes;
}

function addedLines(repository: string, commit: string, paths: string[]): string {
  if (paths.length === 0) return '';
  return git(repository, 'show', '--format=', '--unified=0', commit, '--', ...paths)
    .split('\n')
    .filter((line) => /^\+(?!\+\+)/.test(line))
    .slice(0, MAX_TEST_LINES)
    .map((line) => line.slice(1))
    .join('\n');
}
