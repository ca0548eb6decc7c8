import { type ReviewTarget, shellWord } from '@epiphany/protocol';
import { clipBytes } from '../bytes.js';
import { inert, oneLine, tagged } from '../fragment.js';

const INSTRUCTIONS = `You are reviewing a change to the code in this workspace. Use exec_command to read the change and the code around it. Edit nothing.

Report what the author would want to fix before merging: wrong behaviour, lost data, security holes, broken callers, a real loss of speed, or a breach of the project's stated rules. Report only what this change brought in, and only when you can name the input or situation that goes wrong. Leave out taste and guesses.

Answer in Markdown. Start with your verdict in a sentence or two. Then list the findings, the worst first, each as:

- [P1] A short title (path:line)
  When it goes wrong, why, and what would fix it.

P0 must not ship, P1 is to be fixed before merging, P2 soon, and P3 is minor. If you found nothing, say so, and say what you could not check.`;

/** Tagged, so that they can be withdrawn when the thread goes on after the review. */
export const reviewInstructions = tagged('review_instructions', 'developer', INSTRUCTIONS).text;

/** What the reviewer is asked, and a few words on it for the user. */
export function reviewRequest(target: ReviewTarget): { prompt: string; title: string } {
  switch (target.type) {
    case 'uncommittedChanges':
      return {
        prompt:
          'Review the uncommitted changes: staged, unstaged and untracked. `git status --short` and `git diff HEAD` show them.',
        title: 'current changes',
      };
    case 'baseBranch':
      return {
        prompt: `Review what this branch would merge into its base. \`git diff --merge-base --end-of-options ${shellWord(oneLine(target.branch))}\` shows it.`,
        title: `changes against ${oneLine(target.branch)}`,
      };
    case 'commit': {
      const subject = target.title ? `: ${clipBytes(oneLine(target.title), 200)}` : '';
      const title = `commit ${oneLine(target.sha.slice(0, 7))}${subject}`;
      return {
        prompt: `Review ${title}\n\`git show --end-of-options ${shellWord(oneLine(target.sha))}\` shows it.`,
        title,
      };
    }
    case 'custom':
      return { prompt: inert(target.instructions), title: clipBytes(oneLine(target.instructions.trim()), 200) };
  }
}

/** The review as the user sees it, and as it enters the thread's history. */
export function renderReview(modelAnswer: string): string {
  return inert(modelAnswer.trim()) || 'The reviewer gave no answer.';
}
