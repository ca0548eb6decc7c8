import { type Fragment, tagged } from '../fragment.js';

/** `what` is a sentence that says what has been repeated. */
export function loopWarningFragment(what: string): Fragment {
  const advice =
    'You seem to be in a loop. Act on what you already know, try another way, or tell the user what is in the way. If this goes on, the turn will be stopped.';
  return tagged('loop_warning', 'user', `${what} ${advice}`);
}
