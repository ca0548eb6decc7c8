import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { anchoredRecords, clip, type CodeRef, EpiphanyError, type EpiphanyThreadState } from '@epiphany/protocol';
import { isSecretFile } from '@epiphany/workspace';
import { decodeFingerprint, encodeFingerprint, type Fingerprint } from './fingerprint.js';
import { namesLines, placeOf } from './place.js';
import { Reading } from './reading.js';
import { byPath, Resolver } from './resolver.js';
import { refsOf, replaceRefs, withFreshness } from './shown-state.js';
import { takePrint } from './take-print.js';
import { lineFields } from './verdict.js';

/** Keeps anchored text, so that what changed can be shown later. Finding the code again does not depend on it. */
export interface TextStore {
  /** Gives the SHA-256 of the text, in hex. */
  put(text: string): string;
  get(digest: string): string | undefined;
}

type CanRead = (path: string) => boolean;

interface AnchorOptions {
  texts?: TextStore;
  /** Gives the test of whether a path may be anchored, for one batch of refs. */
  readRule?: () => CanRead;
  /** Where to keep what was found fresh, for the next process. */
  cacheFile?: string;
}

const MAX_SHOWN_CHARACTERS = 200_000;

/** Whether a ref that was sent names the place of one that is known. */
function namesPlaceOf(sent: CodeRef, known: CodeRef): boolean {
  if (sent.path !== known.path) return false;
  if (!namesLines(sent)) return sent.symbol === known.symbol && (sent.symbol !== undefined || !namesLines(known));
  return (
    sent.start_line === known.start_line && (sent.end_line ?? sent.start_line) === (known.end_line ?? known.start_line)
  );
}

function unanchored({ fingerprint: _fingerprint, freshness: _freshness, ...ref }: CodeRef): CodeRef {
  return ref;
}

/** The ref that was sent, with the place and the anchor of the stored one. */
function takeOver(sent: CodeRef, stored: CodeRef): CodeRef {
  const { start_line: _start, end_line: _end, ...words } = unanchored(sent);
  const { note: _note, symbol: _symbol, ...anchor } = stored;
  const ref = { ...words, ...anchor };
  return isDeepStrictEqual(ref, stored) ? stored : ref;
}

/** Ties the code refs of a state to a workspace's files. One serves any number of states, which must not be mutated. */
export class Anchors {
  readonly #root: string;
  readonly #texts: TextStore | undefined;
  readonly #readRule: (() => CanRead) | undefined;
  readonly #resolver: Resolver;
  readonly #resolved = new WeakMap<
    EpiphanyThreadState,
    { refs: CodeRef[]; shownRefs: CodeRef[]; shown: EpiphanyThreadState }
  >();

  constructor(root: string, { texts, readRule, cacheFile }: AnchorOptions = {}) {
    this.#readRule = readRule;
    this.#root = root;
    this.#texts = texts;
    this.#resolver = new Resolver(root, cacheFile);
  }

  /**
   * Gives every ref of `next` a fingerprint. One that names a place that its record had in `previous` keeps that
   * anchor, so a stale claim stays stale when it is reworded. The records in `reanchor` accept the code as it now is;
   * a missing ref has no code to accept, and stays missing.
   */
  async anchor(
    previous: EpiphanyThreadState | undefined,
    next: EpiphanyThreadState,
    reanchor: string[] = [],
  ): Promise<EpiphanyThreadState> {
    let state = previous ? await this.#inherit(previous, next) : next;
    if (reanchor.length > 0) state = await this.#release(state, new Set(reanchor));
    const fresh = refsOf(state).filter((ref) => ref.fingerprint === undefined);
    if (fresh.length === 0) return state;
    const reading = new Reading(this.#root);
    refuseUnfit(reading, state, this.#readRule?.());
    const taken = [];
    for (const sent of fresh.sort(byPath)) taken.push({ sent, ...(await this.#take(reading, sent)) });
    const code = taken.flatMap(({ ref, print }) => ('marks' in print ? { print, path: ref.path } : []));
    const elsewhere = await this.#resolver.elsewhere(code);
    for (const [index, { print }] of code.entries()) print.holders = elsewhere[index]?.holders ?? 0;
    const anchored = new Map(
      taken.map(({ sent, ref, print }) => [sent, { ...ref, fingerprint: encodeFingerprint(print) }]),
    );
    return replaceRefs(state, (ref) => anchored.get(ref));
  }

  /** The state as it is shown: each ref with its freshness and its place now. The same object while nothing changes. */
  async resolve(state: EpiphanyThreadState): Promise<EpiphanyThreadState> {
    const refs = this.#resolved.get(state)?.refs ?? refsOf(state);
    if (refs.length === 0) return state;
    const shownRefs = await this.#resolver.resolve(refs);
    const last = this.#resolved.get(state);
    if (last?.shownRefs.every((ref, index) => ref === shownRefs[index])) return last.shown;
    const shownOf = new Map(refs.map((ref, index) => [ref, shownRefs[index]]));
    const shown = withFreshness(replaceRefs(state, (ref) => shownOf.get(ref)));
    this.#resolved.set(state, { refs, shownRefs, shown });
    return shown;
  }

  /** A ref as it is shown, with the text that it was anchored to, if that was kept, and the text that is there now. */
  async explain(stored: CodeRef): Promise<{ ref: CodeRef; before: string | null; now: string | null }> {
    const [ref = stored] = await this.#resolver.resolve([stored]);
    const print = decodeFingerprint(stored.fingerprint ?? '');
    const before = print && 'digest' in print ? this.#texts?.get(print.digest) : undefined;
    const lines = ref.freshness === 'missing' ? undefined : new Reading(this.#root).lines(ref.path);
    const place = lines && !lines.isBinary ? await placeOf(lines, ref) : undefined;
    const now =
      lines && place ? clip(lines.read(print ? lines.trim(place.range) : place.range), MAX_SHOWN_CHARACTERS) : null;
    return { ref, before: before ?? null, now };
  }

  async #inherit(previous: EpiphanyThreadState, next: EpiphanyThreadState): Promise<EpiphanyThreadState> {
    const sentTo = anchoredRecords(next).filter(({ code_refs }) =>
      code_refs?.some((ref) => ref.fingerprint === undefined),
    );
    if (sentTo.length === 0) return next;
    const ids = new Set(sentTo.map(({ id }) => id));
    const storedRefs = new Map(
      anchoredRecords(previous)
        .filter(({ id }) => ids.has(id))
        .map(({ id, code_refs = [] }) => [id, code_refs.filter((ref) => ref.fingerprint !== undefined)]),
    );
    const shownOf = await this.#show([...storedRefs.values()].flat());
    return replaceRefs(next, (sent, id) => {
      if (sent.fingerprint !== undefined) return undefined;
      const refs = storedRefs.get(id) ?? [];
      const stored =
        refs.find((ref) => namesPlaceOf(sent, shownOf.get(ref) ?? ref)) ?? refs.find((ref) => namesPlaceOf(sent, ref));
      return stored && takeOver(sent, stored);
    });
  }

  /** Moves the refs of these records to where their code is now, and drops the anchors that no longer hold there. */
  async #release(state: EpiphanyThreadState, ids: Set<string>): Promise<EpiphanyThreadState> {
    const records = anchoredRecords(state).filter(({ id }) => ids.has(id));
    const shownOf = await this.#show(records.flatMap((record) => record.code_refs ?? []));
    return replaceRefs(state, (stored, id) => {
      const shown = ids.has(id) ? shownOf.get(stored) : undefined;
      if (!shown || shown.freshness === 'missing' || stored.fingerprint === undefined) return undefined;
      return shown.freshness === 'fresh' && namesPlaceOf(shown, stored) ? undefined : unanchored(shown);
    });
  }

  async #show(refs: CodeRef[]): Promise<Map<CodeRef, CodeRef | undefined>> {
    const shown = await this.#resolver.resolve(refs);
    return new Map(refs.map((ref, index) => [ref, shown[index]]));
  }

  async #take(reading: Reading, sent: CodeRef): Promise<{ ref: CodeRef; print: Fingerprint }> {
    const ref = unanchored(sent);
    const lines = reading.lines(ref.path);
    const place = lines && (await placeOf(lines, ref));
    if (!lines || !place) return { ref, print: { kind: reading.kind(ref.path) === 'folder' ? 'folder' : 'nothing' } };
    const keep = (text: string): string => {
      const kept = clip(text, MAX_SHOWN_CHARACTERS);
      return this.#texts && !lines.isBinary && !isSecretFile(ref.path) ? this.#texts.put(kept) : hash('sha256', kept);
    };
    const print = takePrint(lines, place.range, place.kind, keep);
    return { ref: { ...ref, ...(place.kind === 'symbol' && lineFields(place.range)) }, print };
  }
}

function refuseUnfit(reading: Reading, state: EpiphanyThreadState, canRead: CanRead = () => true): void {
  const problems = new Map<string, string | undefined>();
  const problemOf = (path: string): string | undefined => {
    if (!problems.has(path))
      problems.set(
        path,
        reading.problem(path) ??
          (canRead(path) ? undefined : 'is hidden, since it may hold credentials. Name another file.'),
      );
    return problems.get(path);
  };
  const faults = anchoredRecords(state).flatMap(({ id, code_refs = [] }) =>
    code_refs.flatMap((ref, index) => {
      const problem = ref.fingerprint === undefined && problemOf(ref.path);
      return problem
        ? [`${JSON.stringify(id)}.code_refs[${index}].path: ${JSON.stringify(clip(ref.path, 200))} ${problem}`]
        : [];
    }),
  );
  if (faults.length > 0) throw new EpiphanyError('invalidPatch', faults.slice(0, 20).join('\n'));
}
