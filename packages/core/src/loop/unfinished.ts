import { unfinishedFragment } from '@epiphany/context';
import type { ModelAnswer } from '@epiphany/model';
import { contextItemOf, type RolloutEntry } from '@epiphany/protocol';
import { answerText } from './model-items.js';

/** After this many unfinished responses in a row, asking again is no use. */
const MAX_UNFINISHED = 3;

const CAUSES = {
  empty: { what: 'The model gave an empty response', advice: 'Try again, or try another model.' },
  truncated: {
    what: 'The model ran out of output tokens',
    advice: 'Raise model_max_output_tokens, or lower model_reasoning_effort.',
  },
  paused: { what: 'The server paused the response', advice: 'Try again.' },
};

/** Tells a finished response from one after which the model must go on, and gives up when that does not help. */
export class Unfinished {
  #inARow = 0;

  /** What to tell the user and the model, if the response is unfinished. Throws once there have been too many. */
  after({ items, truncated, paused }: ModelAnswer): { warning: string; entry: RolloutEntry } | undefined {
    const calls = items.some(({ type }) => type === 'tool_call');
    const empty = !calls && answerText(items).trim() === '';
    const cause = truncated ? 'truncated' : paused ? 'paused' : empty ? 'empty' : undefined;
    this.#inARow = cause && !calls ? this.#inARow + 1 : 0;
    if (!cause) return undefined;
    const { what, advice } = CAUSES[cause];
    const when = truncated && empty && items.length > 0 ? ' while thinking' : '';
    if (this.#inARow >= MAX_UNFINISHED) throw new Error(`${what}${when}, ${MAX_UNFINISHED} times in a row. ${advice}`);
    return {
      warning: `${what}${when}. Asking it to go on.`,
      entry: { type: 'history', payload: contextItemOf(unfinishedFragment(cause)) },
    };
  }
}
