import { type Fragment, tagged } from '../fragment.js';

/** What the user's hooks of one event have to tell the model. */
export const hookFragment = (event: string, text: string): Fragment => ({
  ...tagged('hook_output', 'user', `From the user's ${event} hook:\n${text}`),
  kind: `hook:${event}`,
});
