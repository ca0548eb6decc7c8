import { type Fragment, tagged } from '../fragment.js';

const BODIES = {
  empty: 'Your last response had no message and no tool call. Go on with the task, or give your answer.',
  // Programs read only the last message, so a second half would not do.
  truncated:
    'Your last response ran out of output tokens, and a tool call that was cut short did not run. Think less, and write a large file in several calls. If you were answering, give the whole answer again, shorter.',
  paused: 'The server paused your last response. Go on.',
};

/** Asks a model to go on after a response that did not finish its work. */
export const unfinishedFragment = (cause: keyof typeof BODIES): Fragment =>
  tagged('unfinished_answer', 'user', BODIES[cause]);
