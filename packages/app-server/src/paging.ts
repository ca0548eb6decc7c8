import { EpiphanyError } from '@epiphany/protocol';

const DEFAULT_LIMIT = 25;
const MAX_LIMIT = 1000;

/** The cursor of a list's last entry, whatever that is by then. */
export const FROM_THE_END = 'end';

export interface Paging {
  cursor?: string | null;
  limit?: number | null;
}

export const pageSize = (limit: Paging['limit']): number => Math.min(Math.max(limit ?? DEFAULT_LIMIT, 1), MAX_LIMIT);

export const badCursor = (): EpiphanyError =>
  new EpiphanyError('invalidParams', 'cursor: give one that this method returned.');

/** A page of a list that only grows at its end, so that a position makes a cursor. */
export function pageOf<T>(
  entries: readonly T[],
  { cursor, limit }: Paging,
  direction: 'asc' | 'desc',
  wanted: (entry: T) => boolean = () => true,
): { data: T[]; nextCursor: string | null } {
  if (cursor && cursor !== FROM_THE_END && !/^\d{1,15}$/.test(cursor)) throw badCursor();
  const last = entries.length - 1;
  const given = cursor === FROM_THE_END ? last : cursor ? Number(cursor) : undefined;
  const data: T[] = [];
  const first = direction === 'asc' ? (given ?? 0) : Math.min(given ?? last, last);
  const step = direction === 'asc' ? 1 : -1;
  for (let at = first; ; at += step) {
    const entry = entries[at];
    if (entry === undefined) return { data, nextCursor: null };
    if (!wanted(entry)) continue;
    if (data.length === pageSize(limit)) return { data, nextCursor: String(at) };
    data.push(entry);
  }
}
