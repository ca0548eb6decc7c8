import { readFileSync } from 'node:fs';
import { clip, type SandboxPolicy } from '@epiphany/protocol';
import { attempt } from '@epiphany/workspace';

const MAX_LINE = 2000;
const READ_ONLY = /read-only file system/i;
const NO_NETWORK =
  /network is (unreachable|down)|could(n't| not) resolve (host|proxy)|failure in name resolution|name or service not known|failed to lookup address|no such host|unknownhostexception|\b(connect|getaddrinfo) (ENETUNREACH|ENOTFOUND|EAI_AGAIN)\b/i;
const REFUSED = /ECONNREFUSED|connection refused|(failed to|couldn't|could not|cannot) connect/i;
const DENIED = /operation not permitted|permission denied|\b(EPERM|EACCES)\b/i;
/** A test may have such words in its name. */
const TEST_NAME = /^\W*(✓|✔|√|ok\b|pass(ed)?\b|Subtest:)|\b(PASSED|\.\.\. ok)\b/i;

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
  for (const line of output.split('\n')) {
    const cause = line.length <= MAX_LINE && !TEST_NAME.test(line) && causeOf(line);
    if (cause) return `${cause}: ${clip(line.trim(), 160)}`;
  }
  return undefined;
}
