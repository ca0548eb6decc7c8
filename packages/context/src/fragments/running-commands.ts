import { type Fragment, tagged } from '../fragment.js';
import { words } from '../state/lines.js';

const MAX_LISTED = 64;

/** The commands that the model can still come back to, once the calls that started them have left its history. */
export function runningCommandsFragment(
  commands: readonly { sessionId: number; command: string; exitCode: number | undefined }[],
): Fragment {
  const lines = commands.slice(-MAX_LISTED).map(({ sessionId, command, exitCode }) => {
    const status = exitCode === undefined ? 'still running' : `ended with exit code ${exitCode}`;
    return `- session ID ${sessionId}, ${status}: ${words(command, 200)}`;
  });
  const opening = 'You started these commands earlier. write_stdin returns their new output, or stops them.';
  return tagged('running_commands', 'user', [opening, ...lines].join('\n'));
}
