const K = 1.5;
const B = 0.5;

/** Inverse document frequency, for a term that `holders` of `total` files have. */
export const rarity = (holders: number, total: number): number =>
  Math.log(1 + (total - holders + 0.5) / (holders + 0.5));

/** Repeats count less and less, and less in a long text. `length` is relative to the average. */
export const saturate = (count: number, length: number): number =>
  (count * (K + 1)) / (count + K * (1 - B + B * length));
