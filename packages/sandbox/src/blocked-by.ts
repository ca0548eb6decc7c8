import { readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { clip, type SandboxPolicy } from '@epiphany/protocol';
import { attempt } from '@epiphany/workspace';

const MAX_LINE = 2000;
const READ_ONLY = /read-only file system/i;
const NO_NETWORK =
  /network is (unreachable|down)|could(n't| not) resolve (host|proxy)|failure in name resolution|name or service not known|failed to lookup address|no such host|unknownhostexception|\b(connect|getaddrinfo) (ENETUNREACH|ENOTFOUND|EAI_AGAIN)\b/i;
const REFUSED = /ECONNREFUSED|connection refused|(failed to|couldn't|could not|cannot) connect/i;
const DENIED = /operation not permitted|permission denied|\b(EPERM|EACCES)\b/i;
/** Words that only hint at the sandbox. */
const HINTS = [
  /device or resource busy|could(n't| not) resolve|name resolution/i,
  /network (was|connectivity is) disabled|offline mode|--offline was specified/i,
  /\b(EROFS|EBUSY|ENETUNREACH|ENOTFOUND|EAI_AGAIN)\b/,
];

/** A test may have such words in its name. */
const TEST_NAME = /^\W*(✓|✔|√|(ok|OK|[Pp]ass(ed)?|PASS)\b|Subtest:)|\bPASSED\b|\.\.\. ok\b/;
/** How runners and compilers report that the code is wrong. */
const WRONG_CODE =
  /^\W*(E\s+|Uncaught )?([\w.]*Assertion(Failed)?Error|(Syntax|Reference|Name|Attribute|Indentation|Range|ZeroDivision|Key|Index)Error:|TypeError:(?! (fetch failed|Failed to fetch))|(Error: )?expect(ed)?\b.*\b(to|got|but|received)\b|Expected: |assertion .*failed|Failed asserting|error\[E\d+\])|^E\s+assert |\berror TS(?!5033)\d+/;
const FAILURE_COUNT =
  /^\W*(?:Tests:?\s+|test result:.*; |\d+ examples?, )?(\d+) (?:failed|failing|failures?)\b|^\W*fail (\d+)$|^FAILED \(\w+=(\d+)/;
/** Go prints no count. */
const FAILED_TEST = /^--- FAIL: /;
const NOT_FOUND =
  /^\S*(sh|env|timeout)\b.*: (command not found|not found|No such file or directory)$|: command not found$/;

/** Whether a confined command probably failed because it was confined. A guess from its output, good for asking. */
export const looksBlocked = (exitCode: number, output: string): boolean =>
  exitCode !== 0 && [READ_ONLY, NO_NETWORK, REFUSED, DENIED, ...HINTS].some((sign) => sign.test(output));

const linesOf = (output: string): string[] =>
  stripVTControlCharacters(output)
    .split('\n')
    .flatMap((line) => (line.length <= MAX_LINE && !TEST_NAME.test(line) ? line.trimEnd() : []));

function failuresIn(lines: readonly string[]): number {
  const stated = lines.map((line) => Number(FAILURE_COUNT.exec(line)?.slice(1).join('') ?? 0));
  const listed = lines.filter((line) => FAILED_TEST.test(line)).length;
  return stated.reduce((most, count) => Math.max(most, count), listed);
}

/** A runner shows one error in several forms, such as in full and in a summary. Each form has its own first word. */
function timesMet(lines: readonly string[]): number {
  const counts = new Map<string, number>();
  for (const line of lines) {
    const form = (line.trim().split(/\s/)[0] ?? '').replace(/\d+|[^\s:]+\.\w+(?=:)/g, '');
    counts.set(form, (counts.get(form) ?? 0) + 1);
  }
  return Math.max(...counts.values());
}

/** The first obstacle in an output, unless it also shows failures that the obstacles do not account for. */
function soleObstacle(output: string, causeOf: (line: string) => string | undefined): string | undefined {
  const lines = linesOf(output).map((line) => ({ line, cause: causeOf(line) }));
  const obstacles = lines.filter(({ cause }) => cause);
  const others = lines.flatMap(({ line, cause }) => (cause ? [] : line));
  const [first] = obstacles;
  if (!first || others.some((line) => WRONG_CODE.test(line))) return undefined;
  if (failuresIn(others) > timesMet(obstacles.map(({ line }) => line))) return undefined;
  return `${first.cause}: ${clip(first.line.trim(), 160)}`;
}

/** The same as `blockedBy`, for a command that the shell could not find. */
export const missingProgram = (exitCode: number, output: string): string | undefined =>
  exitCode === 127
    ? soleObstacle(output, (line) => (NOT_FOUND.test(line) ? 'a program is missing' : undefined))
    : undefined;

/** The ports on which something listens outside the sandbox, as far as the system lists them. */
function portsOfHost(): Set<number> {
  const table = ['tcp', 'tcp6'].map((name) => attempt(() => readFileSync(`/proc/net/${name}`, 'latin1'))).join('\n');
  return new Set([...table.matchAll(/:([\dA-F]{4}) 0+:0000 0A /g)].map(([, port = '']) => Number.parseInt(port, 16)));
}

/**
 * What the sandbox kept from a command that failed, with the line that shows it. Unlike `looksBlocked` it goes only by
 * what this policy forbids, since a real failure that passed for a block would go unreported.
 */
export function blockedBy(
  policy: SandboxPolicy,
  output: string,
  canRead: (path: string) => boolean,
): string | undefined {
  if (policy.type === 'dangerFullAccess') return undefined;
  let ports: Set<number> | undefined;
  const causeOf = (line: string): string | undefined => {
    if (READ_ONLY.test(line)) return 'the sandbox does not allow a write';
    if (!policy.networkAccess && NO_NETWORK.test(line)) return 'the sandbox has no network';
    if (!policy.networkAccess && REFUSED.test(line)) {
      const named = [...line.matchAll(/(?::|port )(\d{2,5})\b/g)].map(([, port]) => Number(port));
      if (named.some((port) => (ports ??= portsOfHost()).has(port))) return 'the sandbox cannot reach a local server';
    }
    if (!DENIED.test(line)) return undefined;
    if (/\.sock(et)?\b|\bconnect E/.test(line)) return 'the sandbox does not allow a connection';
    if (line.match(/\/[^\s'"`:,]+/g)?.some((path) => !canRead(path))) return 'the sandbox hides a file';
    // That is how Seatbelt refuses everything.
    return process.platform === 'darwin' && /not permitted/i.test(line) ? 'the sandbox does not allow it' : undefined;
  };
  return soleObstacle(output, causeOf);
}
