import type { RolloutRecord } from '@epiphany/protocol/internal';
import { holdsWholeState, parseLine } from './lines.js';

const FIRST_WINDOW = 64 * 1024;
const NEWLINE = 0x0a;
/** Quotes in stored text are escaped, so only structure can look like this. */
const STATE_RECORD = '"type":"epiphany_state","payload":{"revision":';

type Read = (start: number, end: number) => Buffer;

function recordIn(bytes: Buffer, start: number, end: number): RolloutRecord | undefined {
  const record = start >= 0 && end >= 0 ? parseLine(bytes.toString('utf8', start, end)) : undefined;
  return typeof record === 'object' ? record : undefined;
}

/** The last whole state among the lines that both start and end in these bytes. */
function lastWholeState(bytes: Buffer): { record: RolloutRecord; end: number } | undefined {
  for (let at = bytes.lastIndexOf(STATE_RECORD); at > 0; at = bytes.lastIndexOf(STATE_RECORD, at - 1)) {
    const [before, end] = [bytes.lastIndexOf(NEWLINE, at), bytes.indexOf(NEWLINE, at)];
    const record = recordIn(bytes, before, end);
    if (record && holdsWholeState(record)) return { record, end: end + 1 };
  }
  return undefined;
}

/**
 * Scans a rollout backwards for its last whole state. With the first record, that stands for everything up to `end`,
 * as far as the state goes. The cost follows the state's size, not the rollout's.
 */
export function findShortcut(read: Read, size: number): { records: RolloutRecord[]; end: number } | undefined {
  const head = read(0, Math.min(size, FIRST_WINDOW));
  const first = recordIn(head, 0, head.indexOf(NEWLINE));
  if (!first) return undefined;
  for (let window = FIRST_WINDOW; ; window *= 4) {
    const start = Math.max(0, size - window);
    const found = lastWholeState(read(start, size));
    if (found) return { records: [first, found.record], end: start + found.end };
    if (start === 0) return undefined;
  }
}
