import { type Fragment, inert, tagged } from '../fragment.js';

export function summaryRequestFragment(focus?: string): Fragment {
  const text = `This conversation is about to be replaced by a summary. Write that summary now, for yourself to carry on from, and call no tool. Cover:
- what the user wants, with their constraints in their own words, and which requests are already finished;
- what was done and decided, and why, and what was tried and failed;
- the exact paths, names, commands and errors that are still needed;
- what is left, starting with the very next step.
Leave out what is quick to look up again. Keep under 600 words.`;
  const wish = focus ? `\nThe user says what matters most in it: ${inert(focus)}` : '';
  return { kind: 'summary_request', role: 'user', text: text + wish };
}

/** What stands in for the history after a compaction. Without `text`, it says that no summary could be made. */
export function summaryFragment(text: string | undefined): Fragment {
  const body = text?.trim()
    ? `The earlier conversation was compacted. This is your own summary of it, not a new request. Carry on from it, and do not redo finished work.\n\n${text.trim()}`
    : 'The earlier conversation was compacted, and no summary of it could be made. Work may already have been done: look at the workspace before you redo anything.';
  return tagged('conversation_summary', 'user', body);
}
