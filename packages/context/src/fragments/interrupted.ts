import { type Fragment, tagged } from '../fragment.js';

export function interruptedFragment(): Fragment {
  const body =
    'The last turn was interrupted before it finished. Its commands may have run in part, so check their effects before repeating any. Go by what the user says next.';
  return tagged('turn_aborted', 'user', body);
}
