// Queries of each kind, drawn from the folder that is being measured.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const SYMBOL = /\b(?:[A-Z][a-z]+(?:[A-Z][a-z]+)+|[a-z]+(?:_[a-z]+)+|[a-z]+(?:[A-Z][a-z]+)+)\b/g;
const SENTENCE = /\b[A-Za-z]{2,}(?: [a-z]{2,}){4,8}\b/g;
const REPORT_LENGTH = 1500;

export interface Queries {
  /** Paths, symbols and sentences in turn. */
  short: string[];
  /** A sentence, a frame of a stack trace and a stretch of code. */
  reports: string[];
}

const middleOf = (matches: string[] | null): string | undefined => matches?.[matches.length >> 1];

/** From files spread evenly over the list, so the same folder always gives the same queries. */
export function drawQueries(root: string, files: string[], count: number): Queries {
  const queries: Queries = { short: [], reports: [] };
  const step = Math.ceil(files.length / count);
  for (const path of files.filter((_, at) => at % step === 0)) {
    const text = readFileSync(join(root, path), 'utf8');
    const [symbol, sentence] = [middleOf(text.match(SYMBOL)), middleOf(text.match(SENTENCE))];
    queries.short.push(path, ...[symbol, sentence].filter((query) => query !== undefined));
    const code = text
      .slice(text.length >> 1)
      .slice(0, REPORT_LENGTH)
      .toWellFormed();
    queries.reports.push(`${sentence ?? 'It fails'}\n\n  at ${symbol ?? 'main'} (${path}:10)\n\n${code}`);
  }
  return queries;
}

/** Fit to ask of any repository. */
export const QUESTION = 'where are errors reported to the user';

/** An agent's searches always follow a pause, after which the index must make sure of the files again. */
export const PAUSE_MS = 1500;
