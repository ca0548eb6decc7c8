import { type Fragment, oneLine, tagged } from '../fragment.js';

const MAX_SHOWN = 5;
/** For all the outputs together. With the rest, it fits what other agents take from a hook. */
const OUTPUT_LENGTH = 6000;

export interface FailedCheck {
  command: string;
  rules: string[];
  output: string;
}

/** Sends back to the model the checks of the user's rules that fail on the code as it left it. */
export function failedChecksFragment(failures: readonly FailedCheck[]): Fragment {
  const shown = failures.slice(0, MAX_SHOWN);
  const room = Math.floor(OUTPUT_LENGTH / shown.length);
  const parts = shown.map(({ command, rules, output }) => {
    const text = output.trim();
    // Some runners name what failed first, and some last.
    const cut = text.length > room ? `${text.slice(0, room / 4)}\n[…]\n${text.slice((-room * 3) / 4)}` : text;
    return `\`${oneLine(command)}\` checks the rule ${rules.map((rule) => `"${oneLine(rule)}"`).join(', ')}. It failed:\n${cut || '(no output)'}`;
  });
  const more = failures.length - shown.length;
  const body = [
    "The work is not done: the checks of the user's rules do not pass on the code as you left it.",
    ...parts,
    ...(more > 0 ? [`${more} more failed.`] : []),
    'Fix the cause, without weakening a test or a check. If you cannot, or your change is not the cause, say so plainly. Then give your whole answer again.',
  ];
  return tagged('failed_checks', 'user', body.join('\n\n'));
}
