// The stored form of an anchor: a version, a letter for its kind, and for code the fields below in base64url.

/** Each number, with its width in bytes. */
const NUMBERS = [
  /** `Lines.shape` of the code. */
  ['shape', 5],
  ['count', 3],
  /** The blank lines that the ref names before the code. */
  ['lead', 1],
  /** The line that says what the code is: its offset, its hash and what it declares. */
  ['headOffset', 1],
  ['head', 3],
  ['name', 3],
  /** Where the code stood; see `Layout`. */
  ['scope', 3],
  ['before', 3],
  ['after', 3],
  /** How many exact copies its file had, how many of them came first, and how well the best one fitted the place. */
  ['twins', 1],
  ['rank', 1],
  ['twinFit', 1],
] as const;

const FLAGS = [
  /** The code was exactly one indented block. */
  'isBlock',
  /** No indented line carried it on, and no decorator stood above it. */
  'isClosed',
  'isBare',
  /** Nothing else in its scope had its name. */
  'isNamed',
  /** It is too slight to be known by its text alone. */
  'isTrivial',
  /** Its lines were those of the ref's symbol. */
  'isSymbol',
  /** It began with a comment. */
  'isCommented',
] as const;

export const MAX_MARKS = 4;
export const MAX_HOLDERS = 255;
const MARK_BYTES = 3;
const DIGEST_BYTES = 32;
const FIXED_BYTES = NUMBERS.reduce((sum, [, width]) => sum + width, 1 + DIGEST_BYTES);

export type Print = Record<(typeof NUMBERS)[number][0], number> &
  Record<(typeof FLAGS)[number], boolean> & {
    kind: 'lines' | 'file';
    /** Names the text in the `TextStore`. */
    digest: string;
    /** Hashes of a few lines from all over the code, by which an edited version is known. */
    marks: number[];
    /** How many other files held its head and its marks. A last byte, left out for none. */
    holders: number;
  };

/** `nothing` is the anchor of a ref whose place did not exist. */
export type Fingerprint = Print | { kind: 'folder' } | { kind: 'nothing' };

const PREFIXES = { lines: '1l', file: '1f', folder: '1d', nothing: '1n' };

export function encodeFingerprint(print: Fingerprint): string {
  if (print.kind === 'folder' || print.kind === 'nothing') return PREFIXES[print.kind];
  const bytes = Buffer.alloc(FIXED_BYTES + print.marks.length * MARK_BYTES + Number(print.holders > 0));
  let at = bytes.write(print.digest, 'hex');
  at = bytes.writeUInt8(
    FLAGS.reduce((bits, flag, bit) => bits | (Number(print[flag]) << bit), 0),
    at,
  );
  for (const [field, width] of NUMBERS) at = bytes.writeUIntBE(Math.min(print[field], 256 ** width - 1), at, width);
  for (const mark of print.marks) at = bytes.writeUIntBE(mark, at, MARK_BYTES);
  if (print.holders > 0) bytes.writeUInt8(print.holders, at);
  return PREFIXES[print.kind] + bytes.toString('base64url');
}

/** Undefined for one that is damaged, or of a later version. */
export function decodeFingerprint(text: string): Fingerprint | undefined {
  if (text === PREFIXES.folder) return { kind: 'folder' };
  if (text === PREFIXES.nothing) return { kind: 'nothing' };
  const kind = (['lines', 'file'] as const).find((name) => text.startsWith(PREFIXES[name]));
  const bytes = Buffer.from(text.slice(2), 'base64url');
  const markCount = Math.floor((bytes.length - FIXED_BYTES) / MARK_BYTES);
  const spare = (bytes.length - FIXED_BYTES) % MARK_BYTES;
  if (!kind || spare > 1 || markCount < 0 || markCount > MAX_MARKS) return undefined;
  let at = DIGEST_BYTES;
  const take = (width: number): number => {
    const value = bytes.readUIntBE(at, width);
    at += width;
    return value;
  };
  const bits = take(1);
  // Plain assignments, since a map has thousands of these and spreading is slow.
  const print: Record<string, unknown> = { kind, digest: bytes.toString('hex', 0, DIGEST_BYTES) };
  for (const [bit, flag] of FLAGS.entries()) print[flag] = (bits & (1 << bit)) !== 0;
  for (const [field, width] of NUMBERS) print[field] = take(width);
  print.marks = Array.from({ length: markCount }, () => take(MARK_BYTES));
  print.holders = spare === 1 ? take(1) : 0;
  // The two tables name every other field of a Print.
  return print as Print;
}
