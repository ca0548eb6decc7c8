import { withRemedy, type Failure } from './failures/failure.js';
import type { ModelFailure } from './port.js';

const DEFAULT_MAX_RETRIES = 6;
const LONGEST_BACKOFF_MS = 20_000;
/** A server that asks for more than this is not waited for; the user is told instead. */
const LONGEST_WAIT_MS = 120_000;
const FIRST_DELAY_MS: Partial<Record<ModelFailure['kind'], number>> = { connection: 200, server: 200, rateLimit: 1000 };
const NEEDS_TEMPLATE = "The model's chat template refuses the conversation: use a model that supports tool calls.";

export type Verdict = { delayMs: number } | { error: ModelFailure };

/** Whether to make retry number `attempt`, and when. `jitter`, from 0 to 1, keeps threads from retrying in step. */
export function judge(
  { error, advice }: Failure,
  attempt: number,
  jitter: number,
  limit = DEFAULT_MAX_RETRIES,
): Verdict {
  const final = (remedy: string) => ({ error: { ...error, message: withRemedy(error.message, remedy) } });
  // Some servers report this with status 500, but waiting will not mend it.
  if (advice.objection === 'template') return final(NEEDS_TEMPLATE);
  const firstDelayMs = FIRST_DELAY_MS[error.kind];
  if (firstDelayMs === undefined || attempt > Math.min(limit, advice.maxRetries ?? limit)) return { error };
  const { waitMs } = advice;
  if (waitMs === undefined) {
    return { delayMs: Math.round(Math.min(firstDelayMs * 2 ** (attempt - 1), LONGEST_BACKOFF_MS) * (1 - jitter / 4)) };
  }
  if (waitMs <= LONGEST_WAIT_MS) return { delayMs: Math.ceil(waitMs + jitter * 100) };
  return final(`Try again in ${Math.ceil(waitMs / 60_000)} minutes.`);
}
