import {
  EpiphanyError,
  type RecordType,
  ROLLOUT_FORMAT_VERSION,
  rolloutPayloads,
  type RolloutRecord,
} from '@epiphany/protocol';

export const NEWLINE = 0x0a;

export interface ParsedLines {
  records: RolloutRecord[];
  /** The byte offset of each line that is no record. */
  damagedAt: number[];
  /** The offset after the last newline; what follows is an unfinished line. */
  end: number;
  /** The offset after the last record that holds a whole state, if there is one. */
  wholeStateEnd: number | undefined;
}

export const holdsWholeState = (record: RolloutRecord): boolean =>
  record.type === 'epiphany_state' && record.payload.state !== undefined;

export const formatLines = (records: readonly RolloutRecord[]): string =>
  records.map(({ timestamp, type, payload }) => `${JSON.stringify({ timestamp, type, payload })}\n`).join('');

const isRecordType = (type: string): type is RecordType => Object.hasOwn(rolloutPayloads, type);

/** `unknown` is a well-formed record of a type that a later release added. */
export function parseLine(line: string): RolloutRecord | 'unknown' | 'damaged' {
  let value: { timestamp?: unknown; type?: unknown; payload?: unknown } | null;
  try {
    value = JSON.parse(line);
  } catch {
    return 'damaged';
  }
  if (typeof value?.type !== 'string' || typeof value.timestamp !== 'string') return 'damaged';
  if (!isRecordType(value.type)) return 'unknown';
  // The line itself is kept, not the parser's copy, so that a fork carries keys that this release does not know.
  return rolloutPayloads[value.type].safeParse(value.payload).success ? (value as RolloutRecord) : 'damaged';
}

/** Calls `visit` with the bounds of each finished line, and returns the offset after the last. */
export function eachLine(bytes: Buffer, visit: (start: number, end: number) => void): number {
  let start = 0;
  for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, start)) {
    visit(start, end);
    start = end + 1;
  }
  return start;
}

/** Splits on the newline byte alone: U+2028 and its like are ordinary text. */
export function parseLines(bytes: Buffer): ParsedLines {
  const parsed: ParsedLines = { records: [], damagedAt: [], end: 0, wholeStateEnd: undefined };
  parsed.end = eachLine(bytes, (start, end) => {
    const line = bytes.toString('utf8', start, end).trim();
    if (line === '') return;
    const record = parseLine(line);
    if (record === 'damaged') {
      parsed.damagedAt.push(start);
    } else if (record !== 'unknown') {
      parsed.records.push(record);
      if (holdsWholeState(record)) parsed.wholeStateEnd = end + 1;
    }
  });
  return parsed;
}

/** Refuses a file that is no rollout, or one that a later release wrote in a later format. */
export function checkFormat(path: string, first: RolloutRecord | undefined): void {
  if (first?.type !== 'session_meta') {
    throw new EpiphanyError('unsupportedFormat', `${path} does not start with a readable session_meta record.`);
  }
  const version = first.payload.format_version;
  if (version > ROLLOUT_FORMAT_VERSION) {
    const message = `${path} has format version ${version}, and this Epiphany reads up to ${ROLLOUT_FORMAT_VERSION}. Upgrade Epiphany to open it.`;
    throw new EpiphanyError('unsupportedFormat', message);
  }
}
