import type { RolloutRecord } from '@epiphany/protocol';
import { holdsWholeState, NEWLINE, parseLine } from './lines.js';

const FIRST_WINDOW = 64 * 1024;

/** Quotes in stored text are escaped, so only a record's own structure can look like this. */
const STATE_RECORD = '"type":"epiphany_state","payload":{"revision":';

type Read = (start: number, end: number) => Buffer;

/** Held only to being JSON, which damage does not leave intact. The schema of a whole state is a tenth of a hook's time. */
function wholeStateIn(line: string): RolloutRecord | undefined {
  try {
    const record: RolloutRecord = JSON.parse(line);
    return holdsWholeState(record) ? record : undefined;
  } catch {
    return undefined;
  }
}

/** The last whole state among the lines that both start and end in these bytes. */
function lastWholeState(bytes: Buffer): { record: RolloutRecord; end: number } | undefined {
  for (let at = bytes.lastIndexOf(STATE_RECORD); at > 0; at = bytes.lastIndexOf(STATE_RECORD, at - 1)) {
    const [start, end] = [bytes.lastIndexOf(NEWLINE, at) + 1, bytes.indexOf(NEWLINE, at) + 1];
    const record = start > 0 && end > 0 ? wholeStateIn(bytes.toString('utf8', start, end)) : undefined;
    if (record) return { record, end };
  }
  return undefined;
}

/**
 * Scans a rollout backwards for its last whole state. With the first record, that stands for everything up to `end`,
 * as far as the state goes. The cost follows the state's size, not the rollout's.
 */
export function findShortcut(read: Read, size: number): { records: RolloutRecord[]; end: number } | undefined {
  const head = read(0, Math.min(size, FIRST_WINDOW));
  const first = parseLine(head.toString('utf8', 0, head.indexOf(NEWLINE)));
  if (typeof first !== 'object') return undefined;
  for (let window = FIRST_WINDOW; ; window *= 4) {
    const start = Math.max(0, size - window);
    const found = lastWholeState(read(start, size));
    if (found) return { records: [first, found.record], end: start + found.end };
    if (start === 0) return undefined;
  }
}
