/** The start, up to a slash, that most titles share: `@scope/` in a monorepo. On a small card it would crowd out the rest. */
export function sharedPrefix(titles: string[]): string {
  const counts = new Map<string, number>();
  for (const title of titles) {
    for (const { index } of title.matchAll(/\/(?=.)/g)) {
      const prefix = title.slice(0, index + 1);
      counts.set(prefix, (counts.get(prefix) ?? 0) + 1);
    }
  }
  const common = [...counts].filter(([, count]) => count > 2 && count > titles.length / 2).map(([prefix]) => prefix);
  return common.toSorted((a, b) => b.length - a.length)[0] ?? '';
}
