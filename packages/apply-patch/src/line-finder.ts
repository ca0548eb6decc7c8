import { lowerBound } from '@epiphany/protocol';
import { PatchError } from './errors.js';
import { MAX_COMPARISONS } from './limits.js';

const TYPOGRAPHY: [RegExp, string][] = [
  [/[\u2010-\u2015\u2212]/g, '-'],
  [/[\u2018-\u201b]/g, "'"],
  [/[\u201c-\u201f]/g, '"'],
  [/[\u00a0\u2002-\u200a\u202f\u205f\u3000]/g, ' '],
];

function loosen(line: string): string {
  const trimmed = line.trim();
  if (!/[^\0-\x7f]/.test(trimmed)) return trimmed;
  return TYPOGRAPHY.reduce((text, [pattern, ascii]) => text.replace(pattern, ascii), trimmed.normalize());
}

/** For two lines that are loosely equal: 0 if they are the same, and more for each liberty taken. */
function distance(a: string, b: string): number {
  if (a === b) return 0;
  if (a.trimEnd() === b.trimEnd()) return 1;
  return a.trim() === b.trim() ? 2 : 3;
}

/** Finds runs of lines in a file. It looks only where a run's rarest line stands, so a hunk costs no scan. */
export class LineFinder {
  readonly #loose: string[];
  readonly #places = new Map<string, number[]>();
  #comparisons = 0;

  constructor(readonly lines: string[]) {
    this.#loose = lines.map(loosen);
    this.#loose.forEach((line, index) => {
      const places = this.#places.get(line);
      if (places) places.push(index);
      else this.#places.set(line, [index]);
    });
  }

  /** Where the most exact match starts, the earliest of equals, between `from` and `to` inclusive. */
  find(run: string[], from: number, to = this.lines.length): number | undefined {
    const loose = run.map(loosen);
    const { offset, places } = loose
      .map((line, offset) => ({ offset, places: this.#places.get(line) ?? [] }))
      .reduce((rarest, next) => (next.places.length < rarest.places.length ? next : rarest));

    let best: { start?: number; distance: number } = { distance: Infinity };
    for (let index = lowerBound(places, from + offset); best.distance > 0; index++) {
      const start = (places[index] ?? Infinity) - offset;
      if (start > to) break;
      if (this.#agreeing(loose, start) < run.length) continue;
      const worst = run.reduce((most, line, at) => Math.max(most, distance(line, this.lines[start + at] ?? '')), 0);
      if (worst < best.distance) best = { start, distance: worst };
    }
    return best.start;
  }

  /** The one line at or after `from` that contains `text`, if there is just one. */
  findOnlyContaining(text: string, from: number): number | undefined {
    const part = loosen(text);
    this.#spend(this.lines.length);
    const contains = (line: string, index: number): boolean => index >= from && line.includes(part);
    const first = this.#loose.findIndex(contains);
    return first >= 0 && first === this.#loose.findLastIndex(contains) ? first : undefined;
  }

  /** For a run that is not there: the place where most of it is, and the offset of its first line that differs. */
  nearest(run: string[]): { start: number; offset: number } | undefined {
    const loose = run.map(loosen);
    const votes = new Map<number, number>();
    loose.forEach((line, offset) => {
      const places = this.#places.get(line) ?? [];
      // Blank and very common lines say nothing about the place.
      if (line === '' || places.length > 50) return;
      for (const place of places) votes.set(place - offset, (votes.get(place - offset) ?? 0) + 1 / places.length);
    });
    const [winner] = [...votes].filter(([start]) => start >= 0).sort((a, b) => b[1] - a[1]);
    return winner && { start: winner[0], offset: this.#agreeing(loose, winner[0]) };
  }

  #agreeing(loose: string[], start: number): number {
    let count = 0;
    while (count < loose.length && loose[count] === this.#loose[start + count]) count++;
    this.#spend(count + 1);
    return count;
  }

  #spend(comparisons: number): void {
    this.#comparisons += comparisons;
    if (this.#comparisons > MAX_COMPARISONS) {
      throw new PatchError('its context is too repetitive to search for. Use fewer hunks, with distinctive lines.');
    }
  }
}
