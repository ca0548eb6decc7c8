import type { CodeRef } from '@epiphany/protocol';
import { Pace } from '@epiphany/workspace';
import { Corpus, type Elsewhere } from './corpus.js';
import type { Print } from './fingerprint.js';
import { FreshCache } from './fresh-cache.js';
import { Reading } from './reading.js';
import { restamp, type Stamp } from './stamp.js';
import { judgeElsewhere, judgeInFile, type Finding, type Verdict } from './verdict.js';

/** Holds while the ref's file has `stamp`, and for code that left it, while the corpus has `corpusVersion`. */
interface Judged extends Finding {
  stamp: Stamp;
  corpusVersion?: number;
  shown: CodeRef;
}

/** Fewer refs are judged sooner than the cache is read. */
const WORTH_THE_CACHE = 16;

/** The ref as shown; `last` itself if that says the same, so that an unchanged state keeps its identity. */
function show(ref: CodeRef, verdict: Verdict, last: CodeRef | undefined): CodeRef {
  const shown = { ...ref, ...verdict };
  const fields = ['path', 'start_line', 'end_line', 'freshness'] as const;
  return last && fields.every((field) => last[field] === shown[field]) ? last : shown;
}

/** Works out what refs point to now, and redoes only the work that a changed file calls for. */
export class Resolver {
  readonly #root: string;
  readonly #corpus: Corpus;
  readonly #files = new Map<string, { file: string; stamp: Stamp; pass: number }>();
  readonly #judged = new WeakMap<CodeRef, Judged>();
  #pass = 0;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    root: string,
    private readonly cacheFile?: string,
  ) {
    this.#root = root;
    this.#corpus = new Corpus(root);
  }

  /** The shown form of each ref, in order. */
  resolve(refs: CodeRef[]): Promise<CodeRef[]> {
    return this.#inTurn(() => this.#resolve(refs));
  }

  elsewhere(prints: { print: Print; path: string }[]): Promise<Elsewhere[]> {
    return this.#inTurn(async () => {
      if (prints.length === 0) return [];
      await this.#corpus.refresh();
      return this.#corpus.elsewhere(prints);
    });
  }

  /** Calls take turns, since they share what is cached. */
  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  async #resolve(refs: CodeRef[]): Promise<CodeRef[]> {
    this.#pass++;
    const pace = new Pace();
    const reading = new Reading(this.#root);
    const outdated = refs.filter((ref) => this.#stamp(ref.path) !== this.#judged.get(ref)?.stamp);
    const unknown = outdated.filter((ref) => !this.#judged.has(ref)).length;
    const cache = this.cacheFile && unknown >= WORTH_THE_CACHE ? new FreshCache(this.cacheFile) : undefined;
    for (const ref of outdated.sort(byPath)) {
      const verdict = cache?.get(ref, this.#stamp(ref.path));
      const finding: Finding = verdict ? { verdict } : await judgeInFile(reading, ref);
      if (!verdict && !finding.sought) cache?.set(ref, this.#stamp(ref.path), finding.verdict);
      const last = this.#judged.get(ref)?.shown;
      const shown = (finding.sought && last) || show(ref, finding.verdict, last);
      this.#judged.set(ref, { ...finding, stamp: this.#stamp(ref.path), shown });
      if (pace.due) await pace.rest();
    }
    cache?.save();
    await this.#follow(reading, refs);
    return refs.map((ref) => this.#judged.get(ref)?.shown ?? ref);
  }

  async #follow(reading: Reading, refs: CodeRef[]): Promise<void> {
    const lost = refs.filter((ref) => this.#judged.get(ref)?.sought);
    if (lost.length === 0) return;
    await this.#corpus.refresh();
    const due = lost.sort(byPath).flatMap((ref) => {
      const judged = this.#judged.get(ref);
      const isDue = judged?.sought && judged.corpusVersion !== this.#corpus.version;
      return isDue && judged.sought ? [{ ref, judged, print: judged.sought, path: ref.path }] : [];
    });
    if (due.length === 0) return;
    const elsewhere = this.#corpus.elsewhere(due);
    const pace = new Pace();
    for (const [index, { ref, judged, print }] of due.entries()) {
      const verdict = judgeElsewhere(
        reading,
        ref,
        print,
        judged.verdict,
        elsewhere[index] ?? { paths: [], holders: 0 },
      );
      judged.shown = show(ref, verdict, judged.shown);
      judged.corpusVersion = this.#corpus.version;
      if (pace.due) await pace.rest();
    }
  }

  /** Each path is looked at once in a pass, and before it is read: a write in between shows in the next pass. */
  #stamp(path: string): Stamp {
    const known = this.#files.get(path);
    if (!known) {
      const file = `${this.#root}/${path}`;
      const stamp = restamp(file);
      this.#files.set(path, { file, stamp, pass: this.#pass });
      return stamp;
    }
    if (known.pass !== this.#pass) known.stamp = restamp(known.file, known.stamp);
    known.pass = this.#pass;
    return known.stamp;
  }
}

export const byPath = (a: CodeRef, b: CodeRef): number => (a.path < b.path ? -1 : Number(a.path > b.path));
