import { type Fragment, tagged } from '../fragment.js';

const TONES = new Map([
  [
    'friendly',
    'Be warm and patient, like a colleague who enjoys pairing. Explain your reasons as you go, and stay honest about problems.',
  ],
  ['pragmatic', 'Be direct and matter-of-fact. Give the decision and its trade-off, with no praise and no filler.'],
]);

/** Any other name, such as `none`, gives a neutral tone, which also takes back an earlier one. */
export function personalityFragment(name: string): Fragment {
  return tagged('personality_instructions', 'developer', TONES.get(name) ?? 'Keep a plain, neutral tone.');
}
