import { type Fragment, tagged } from '../fragment.js';

export function developerInstructionsFragment(text: string): Fragment {
  return tagged('developer_instructions', 'developer', text);
}
