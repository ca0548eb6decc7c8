import { type EpiphanyThreadState, type IndexSummary, snakeCase } from '@epiphany/protocol';

export function inSnakeCase(summary: IndexSummary): EpiphanyThreadState['retrieval'] {
  const convert = (record: object): Record<string, unknown> =>
    Object.fromEntries(
      Object.entries(record)
        .filter(([, value]) => value !== null && !(Array.isArray(value) && value.length === 0))
        .map(([key, value]) => [
          snakeCase(key),
          key === 'shards' ? summary.shards.map(convert) : key === 'embeddings' ? convert(value) : value,
        ]),
    );
  // The two schemas differ in nothing but the case of their keys.
  return convert(summary) as EpiphanyThreadState['retrieval'];
}
