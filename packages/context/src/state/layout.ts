import { clipBytes } from '../bytes.js';
import { inert } from '../fragment.js';

export interface Entry {
  line: string;
  /** Room goes to lower ranks first. */
  rank: number;
  /** Where it is printed among its section's entries, if not in their order of importance. */
  place?: number;
  /** Set on a rule, which is shown whole or not at all: its shortest whole form, and what names it when it is cut. */
  rule?: { lean: string; name: string };
}

export interface Section {
  /** A section of one line needs none. */
  heading?: string;
  /** The most important first. */
  entries: Entry[];
  /** How many more there are, that had no chance of room. */
  omitted?: number;
}

/** What each section is sure of. All sections together must fit at this size. */
const FIRST_ENTRY_BYTES = 170;
const FIRST_RULE_BYTES = 600;
const CUT_RULES_BYTES = 160;
const CUT_COUNT_BYTES = 16;

function cutLine({ entries, omitted = 0 }: Section, shown: Map<Entry, string>): string[] {
  const cut = entries.filter((entry) => !shown.has(entry));
  const count = `(${cut.length + omitted} more`;
  const names = cut.flatMap(({ rule }) => rule?.name ?? []).slice(0, 8);
  if (cut.length + omitted === 0) return [];
  return [names.length > 0 ? `${clipBytes(`${count}: ${names.join(', ')}`, CUT_RULES_BYTES - 2)})` : `${count})`];
}

/** Chooses what fits in `budget` bytes: first the top entry of each section, and then the rest by rank. */
export function layOut(allSections: Section[], budget: number): { text: string; shown: Map<Entry, string> } {
  const sections = allSections.filter(({ entries }) => entries.length > 0);
  const shown = new Map<Entry, string>();
  let room = budget;
  const show = (entry: Entry, text: string): boolean => {
    // Two harmless parts of a line may spell a tag together, and escaping it takes room.
    const line = inert(text);
    const before = shown.get(entry);
    const cost = Buffer.byteLength(line) - (before === undefined ? -1 : Buffer.byteLength(before));
    if (cost > room) return false;
    room -= cost;
    shown.set(entry, line);
    return true;
  };

  for (const { heading, entries } of sections) {
    if (heading) room -= Buffer.byteLength(heading) + 1 + (entries[0]?.rule ? CUT_RULES_BYTES : CUT_COUNT_BYTES);
  }
  const firsts = sections.flatMap(({ entries }) => entries.slice(0, 1));
  for (const first of firsts) {
    if (!first.rule) show(first, clipBytes(first.line, FIRST_ENTRY_BYTES));
  }
  for (const first of firsts) {
    if (first.rule && Buffer.byteLength(first.rule.lean) <= FIRST_RULE_BYTES) show(first, first.rule.lean);
  }

  const ranked = sections
    .flatMap((section) => section.entries.map((entry) => ({ section, entry })))
    .sort((a, b) => a.entry.rank - b.entry.rank);
  const full = new Set<Section>();
  const offer = ({ section, entry }: (typeof ranked)[number]): void => {
    if (entry.rule) show(entry, entry.rule.lean);
    // A list with holes in it would mislead, so it ends at the first entry that does not fit.
    else if (full.has(section) || !show(entry, entry.line)) full.add(section);
  };
  const addDetails = ({ entry }: (typeof ranked)[number]): void => {
    if (entry.rule && shown.has(entry)) show(entry, entry.line);
  };
  // No rule's details may cost another rule its place.
  ranked.filter(({ entry }) => entry.rank < 0).forEach(offer);
  for (const candidate of ranked) {
    if (candidate.entry.rank >= 0) offer(candidate);
    addDetails(candidate);
  }

  const lines = sections.flatMap((section) => [
    ...(section.heading ? [section.heading] : []),
    ...section.entries.toSorted((a, b) => (a.place ?? 0) - (b.place ?? 0)).flatMap((entry) => shown.get(entry) ?? []),
    ...cutLine(section, shown),
  ]);
  return { text: lines.join('\n'), shown };
}

/** The ranks below zero: what gets room before anything else does. */
export const RANK = { urgent: -4, userRule: -3, pressing: -2, work: -1 } as const;

/** No block has room for more lines than this. */
export const MAX_ENTRIES = 400;

/**
 * A section whose entries take turns with those of the others. Its first `work` entries say where the work stands,
 * which nothing else can tell after a compaction, so they go ahead of the map and of the model's notes.
 */
export function section<T>(
  heading: string,
  items: readonly T[],
  line: (item: T) => string,
  { work = 0, most = MAX_ENTRIES, place }: { work?: number; most?: number; place?: (item: T) => number } = {},
): Section {
  const entries = items.slice(0, most).map((item, index) => ({
    line: line(item),
    place: place?.(item),
    rank: index < work ? RANK.work + index / work : index - work,
  }));
  return { heading, entries, omitted: items.length - entries.length };
}

export function single(line: string | false | undefined, rank = 0): Section {
  return { entries: line ? [{ line, rank }] : [] };
}

/** Puts these entries ahead of the user's rules as far as `bytes` go, and the rest right behind those. */
export function prioritise(entries: Entry[], bytes: number): void {
  let left = bytes;
  for (const entry of entries) {
    left -= Buffer.byteLength(entry.rule?.lean ?? entry.line);
    entry.rank = left >= 0 ? RANK.urgent : RANK.pressing;
  }
}
