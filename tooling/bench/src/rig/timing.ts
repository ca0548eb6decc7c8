export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** In milliseconds. */
export async function time(job: () => unknown): Promise<number> {
  const start = performance.now();
  await job();
  return performance.now() - start;
}

/** The median of what `measure` returns, one round after another. */
export async function medianOf(rounds: number, measure: (round: number) => number | Promise<number>): Promise<number> {
  const values: number[] = [];
  for (let round = 0; round < rounds; round++) values.push(await measure(round));
  return median(values);
}

/** Text of this length that differs by `seed`, and does not compress to nothing. */
export function prose(length: number, seed: number): string {
  const words = Array.from({ length: Math.ceil(length / 4) }, (_, index) =>
    (Math.imul(seed * 7919 + index + 1, 2654435761) >>> 0).toString(36),
  );
  return words.join(' ').slice(0, length);
}
