import type { ChunkReader } from '../indexing/chunk-reader.js';
import type { Corpus, IndexedFile } from '../indexing/corpus.js';
import { termKey } from '../indexing/fields.js';
import { holdsCode } from '../indexing/paths.js';
import { COUNT_BITS, postingsOf } from '../indexing/segment.js';
import { IDENTIFIER, termsOf } from '../text/words.js';
import type { Mentioned } from './mentions.js';
import type { Question } from './question.js';

const MAX_MESSAGES = 3;
const WORDS = { least: 3, most: 60 };
/** Fewer words in a row are chance, unless they are the whole message. */
const LEAST_RUN = 4;
/** A shorter run counts only after a quotation mark: comments have the phrases that people ask with. */
const SURE_RUN = 7;
const IN_STRING = /["'`][^\n"'`]*$/;
/** For each message. */
const MAX_READS = 8;
const ERROR_LINE = /(?:error|exception|warning|panic|fatal)(?:\[\w+\])?: +(.+)/gi;
const ASKS = /^(how|where|what|why|which)\b/i;

interface Candidate {
  file: IndexedFile;
  chunk: number;
  /** How many of the message's words it has, in any order. */
  count: number;
}

interface Run {
  count: number;
  span: number;
}

/** The words of what a program may have printed: what follows `Error:`, or else a query of one line. */
function messagesIn(text: string): string[][] {
  const errors = new Set(Array.from(text.matchAll(ERROR_LINE), ([, message = '']) => message));
  const isLine = !text.includes('\n') && !ASKS.test(text);
  return (errors.size > 0 ? [...errors] : isLine ? [text] : [])
    .map((message) => message.match(IDENTIFIER)?.slice(0, WORDS.most) ?? [])
    .filter((words) => words.length >= WORDS.least)
    .slice(-MAX_MESSAGES);
}

/** By id, the files that have a message of the query word for word, but for the values that were filled into it. */
export function findQuotes(corpus: Corpus, reader: ChunkReader, { text, allowed }: Question): Map<number, Mentioned> {
  const quotes = new Map<number, Mentioned>();
  for (const words of messagesIn(text.trim())) {
    let least = Math.max(Math.min(words.length, LEAST_RUN), Math.ceil(words.length / 2));
    const lower = words.map((word) => word.toLowerCase());
    for (const { file, chunk, count } of candidatesFor(corpus, words, least, allowed)) {
      const passage = count >= least ? reader.read(file, chunk) : undefined;
      const match = passage && bestMatch(lower, passage.text.toLowerCase(), least);
      if (!match) continue;
      // A test's copy must not end the search for the source's.
      if (file.record.role === 'source') least = match.count;
      const strength = match.span / words.length;
      const line = Math.min(passage.line + match.offset, passage.lastLine);
      if (strength > (quotes.get(file.id)?.strength ?? 0)) quotes.set(file.id, { strength, line });
    }
  }
  return quotes;
}

/** A line that no source has, such as a test's title or a translation, asks for the file that has all of it. */
export function askedByQuote(corpus: Corpus, text: string, quotes: Map<number, Mentioned>): number[] {
  const ids = [...quotes.keys()];
  if (ids.length === 0 || ids.some((id) => corpus.files[id]?.record.role === 'source')) return [];
  const isLine = !text.trim().includes('\n') && (text.match(IDENTIFIER)?.length ?? 0) >= LEAST_RUN;
  return isLine ? ids.filter((id) => quotes.get(id)?.strength === 1) : [];
}

/** The index knows no order of words, so these are the chunks worth reading: code first, then the shortest. */
function candidatesFor(corpus: Corpus, words: string[], least: number, allowed: Set<number> | undefined): Candidate[] {
  const keys = words.map((word) => termKey('text', termsOf(word).at(-1) ?? ''));
  const found: (Candidate & { merit: number })[] = [];
  const counts = new Uint8Array(corpus.segments.reduce((most, { idByChunk }) => Math.max(most, idByChunk.length), 0));
  for (const { segment, idByChunk } of corpus.segments) {
    counts.fill(0);
    const enough: number[] = [];
    for (const key of keys) tally(postingsOf(segment, key), counts, least, enough);
    for (const chunk of enough) {
      const [file, count] = [corpus.files[idByChunk[chunk]!], counts[chunk]!];
      if (!file || allowed?.has(file.id) === false) continue;
      const { role } = file.record;
      const merit = count + (role === 'source' ? 2 : Number(holdsCode(role))) + 1 / (2 + segment.chunkLengths[chunk]!);
      if (found.length === MAX_READS && merit <= found.at(-1)!.merit) continue;
      found.splice(found.findLastIndex((other) => other.merit >= merit) + 1, 0, { file, chunk, count, merit });
      found.length = Math.min(found.length, MAX_READS);
    }
  }
  return found;
}

function tally(postings: Int32Array, counts: Uint8Array, least: number, enough: number[]): void {
  for (let at = 0; at < postings.length; at++) {
    const chunk = postings[at]! >> COUNT_BITS;
    if (++counts[chunk]! === least) enough.push(chunk);
  }
}

/** The most of the words that a text has in a row, and the line, from 0, on which they start. */
function bestMatch(words: string[], text: string, least: number): (Run & { offset: number }) | undefined {
  let best: (Run & { at: number }) | undefined;
  for (let first = 0; first + least <= words.length; first++) {
    for (let at = text.indexOf(words[first]!); at >= 0; at = text.indexOf(words[first]!, at + 1)) {
      const { count, span } = runAt(words, first, text, at);
      if (count < least) continue;
      if (count >= SURE_RUN || IN_STRING.test(text.slice(Math.max(0, at - 200), at)))
        [best, least] = [{ count, span, at }, count + 1];
    }
  }
  return best && { ...best, offset: text.slice(0, best.at).split('\n').length - 1 };
}

/** What may part two words of a message in code: punctuation, an escape, or the seam of two strings. */
const GAP = /(?:\\[nrt]|\bf(?=["'])|[^\p{L}\p{M}\p{N}_]){1,80}/uy;
/** Where code fills in a value: `%s`, `{name}`, `$name`, `\(name)`, `" + name + "`. */
const SLOT =
  /[ :="'`(<[]{0,4}(?:%[\d.l]{0,4}[a-z]|[$#]?\{[^}\n]{0,60}\}|\$\w+|\\\([^)\n]{0,60}\)|["']\s*(?:\+|\.\.?|<>)\s[^"\n]{1,60}?\s(?:\+|\.\.?|<>)\s*["'])/y;
/** A value such as a path is several words. */
const MAX_VALUE_WORDS = 6;

function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

/** How many words the text has from `at` on, and how many it accounts for, with the values that fit its slots. */
function runAt(words: string[], first: number, text: string, at: number): Run {
  const run = { count: 0, span: 0 };
  for (let next = first; next < words.length && text.startsWith(words[next]!, at); ) {
    const end = at + words[next++]!.length;
    run.count++;
    run.span = next - first;
    const afterSlot = endOf(SLOT, text, end);
    at = endOf(GAP, text, afterSlot);
    if (afterSlot === end) continue;
    const skipped = words.slice(next, next + MAX_VALUE_WORDS + 1).findIndex((word) => text.startsWith(word, at));
    if (skipped < 0) return { ...run, span: words.length - next <= MAX_VALUE_WORDS ? words.length - first : run.span };
    next += skipped;
  }
  return run;
}
