import { type Fragment, tagged } from '../fragment.js';

/** A client's instructions for the way of working that its user chose, such as planning. */
export function collaborationModeFragment(text: string): Fragment {
  return tagged('collaboration_mode', 'developer', text);
}
