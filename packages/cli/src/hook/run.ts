import { answerHook } from '@epiphany/core/hook';
import { messageOf } from '../exit.js';
import { parseJson, readStdin } from '../terminal/input.js';
import { printJsonLine, printWarning } from '../terminal/output.js';

/**
 * Handles the event on stdin, and gives its name if all went well. It never fails, since to a host
 * exit code 2 means "block this prompt or edit".
 */
export async function runHook(): Promise<string | undefined> {
  try {
    const event = parseJson(await readStdin(), 'The event on stdin');
    const projectFolder = process.env.CLAUDE_PROJECT_DIR || undefined;
    const { answer, problems, handled } = await answerHook(event, { projectFolder });
    for (const problem of problems) printWarning(problem);
    if (answer) printJsonLine(answer);
    return handled;
  } catch (error) {
    printWarning(messageOf(error));
    return undefined;
  }
}
