const PAGE_SIZE = 100;

type Fetch<T> = (page: { cursor: string | null; limit: number }) => Promise<{ data: T[]; nextCursor: string | null }>;

/** The first `limit` entries of a paged list. */
export async function collectPages<T>(fetch: Fetch<T>, limit = Number.POSITIVE_INFINITY): Promise<T[]> {
  const entries: T[] = [];
  let cursor: string | null = null;
  do {
    const page: Awaited<ReturnType<Fetch<T>>> = await fetch({
      cursor,
      limit: Math.min(PAGE_SIZE, limit - entries.length),
    });
    entries.push(...page.data);
    cursor = page.nextCursor;
  } while (cursor !== null && entries.length < limit);
  return entries;
}
