import { type Fragment, inert } from '../fragment.js';

/** Follows a message that starts with `!`. */
export function userCommandFragment(result: string): Fragment {
  const text = `That was a shell command, which the user ran for themselves. It asks nothing of you.\n${inert(result)}`;
  return { kind: 'user_command', role: 'user', text };
}
