import type { Role } from '../indexing/paths.js';

/**
 * What each signal, which runs from 0 to 1, adds to a file's score; then what its role multiplies that by.
 * `elsewhere` multiplies it too, outside the asker's folder.
 * `doubt` is the most that `meaning` is multiplied by when words find little.
 */
export type Weights = Record<
  | 'text'
  | 'title'
  | 'passage'
  | 'defined'
  | 'symbol'
  | 'name'
  | 'wholeName'
  | 'folder'
  | 'mention'
  | 'quote'
  | 'tested'
  | 'meaning'
  | 'doubt'
  | 'elsewhere'
  | Role,
  number
>;

// biome-ignore format: a table
const QUESTION: Weights = {
  text: 0.8, title: 0, passage: 1, defined: 0.3, symbol: 0.6, name: 0.4, wholeName: 0.7, folder: 0.6, mention: 0.7,
  quote: 4, tested: 0.3, meaning: 0.5, doubt: 8, elsewhere: 0.4,
  source: 1, test: 0.4, example: 0.5, prose: 0.5, history: 0.3, data: 0.5, generated: 0.2,
};

/** Among a report's many words, some match a file's name by chance. And it is source that gets fixed. */
// biome-ignore format: a table
const REPORT: Weights = {
  text: 0.6, title: 0.4, passage: 1, defined: 0.35, symbol: 0.45, name: 0, wholeName: 0.5, folder: 0.4, mention: 0.75,
  quote: 0.7, tested: 0.2, meaning: 0.5, doubt: 1, elsewhere: 0.5,
  source: 1, test: 0.3, example: 0.4, prose: 0.3, history: 0.2, data: 0.4, generated: 0.2,
};

const QUESTION_WORDS = 12;
const REPORT_WORDS = 30;

/** 0 for a symbol or a question, 1 for a pasted report, and in between for a length in between. */
export const reportShare = (words: number): number =>
  Math.min(1, Math.max(0, (words - QUESTION_WORDS) / (REPORT_WORDS - QUESTION_WORDS)));

export function weightsFor(share: number): Weights {
  const weights = { ...QUESTION };
  let name: keyof Weights;
  for (name in weights) weights[name] += share * (REPORT[name] - QUESTION[name]);
  return weights;
}
