import type { Role } from '../indexing/paths.js';

export const QUESTION = {
  k: 1.5,
  b: 0.6,
  chunkK: 1.2,
  chunkB: 0.5,
  definedB: 0.5,
  definedK: 1.2,
  text: 1,
  passage: 1,
  defined: 0.3,
  symbol: 0.5,
  name: 1,
  folder: 0.2,
  mention: 1,
  namePart: 0.4,
  coverage: 0.5,
  size: 0,
  rarityFloor: 0.2,
  chunkDefined: 0.5,
  chunkSymbol: 1,
  tested: 0,
  pair: 0.5,
  joined: 1,
  prefix: 0.3,
  title: 1,
  plainSymbol: 0.1,
  repeat: 1,
  fame: 0,
  depth: 0,
  test: 0.4,
  example: 0.5,
  prose: 0.5,
  history: 0.3,
  data: 0.5,
  generated: 0.2,
};
export type Weights = typeof QUESTION;

export const REPORT: Weights = { ...QUESTION, title: 2, name: 0.5, symbol: 0.4, mention: 0.5 };

const QUESTION_WORDS = 10;
const REPORT_WORDS = 30;

/** 0 for a symbol or a question, 1 for a pasted report, and between them for what is between. */
export const reportShare = (words: number): number =>
  Math.min(1, Math.max(0, (words - QUESTION_WORDS) / (REPORT_WORDS - QUESTION_WORDS)));

export function weightsFor(share: number): Weights {
  const weights = { ...QUESTION };
  let name: keyof Weights;
  for (name in weights) weights[name] += share * (REPORT[name] - QUESTION[name]);
  return weights;
}

export const roleWeight = (weights: Weights, role: Role): number => (role === 'source' ? 1 : weights[role]);
