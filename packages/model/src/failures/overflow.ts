import type { ModelAnswer, ModelRequest } from '../port.js';
import { estimatedTokens } from '../size.js';
import { Failure } from './failure.js';

// Overflows that no wording gives away.

/** No window is smaller. */
const MIN_WINDOW = 2000;
/** Our estimate is rough, so a request this near the window may well be over it. */
const NEARLY_FULL = 0.8;

/**
 * A refusal is an overflow, in whatever language, if the request nearly fills the window, or if the refusal names a
 * number that is about the request's size and another that is below that one.
 */
export function asOverflow(failure: Failure, request: ModelRequest): Failure {
  const { error, advice } = failure;
  if (!advice.unexplained) return failure;
  const size = estimatedTokens(request);
  const numbers = (advice.words?.match(/(?<![\w.-])\d{1,3}(?:,?\d{3}){1,2}(?![\w-])/g) ?? [])
    .map((digits) => Number(digits.replaceAll(',', '')))
    .filter((number) => number >= MIN_WINDOW);
  const compares = numbers.some(
    (count) => count > size / 1.5 && count < size * 2.5 && numbers.some((limit) => limit < count),
  );
  const full = request.contextWindow !== undefined && size > request.contextWindow * NEARLY_FULL;
  return compares || full ? new Failure({ ...error, kind: 'overflow' }, advice) : failure;
}

/** Local servers end an answer that meets the end of the window as they end one that is too long. */
export function ranOutOfWindow({ truncated, usage }: ModelAnswer, { contextWindow }: ModelRequest): boolean {
  if (!truncated || !usage || !contextWindow) return false;
  // A model that has written this much would fill any room that a compaction made.
  return usage.totalTokens >= contextWindow * 0.99 && usage.outputTokens < contextWindow / 4;
}
