import { fstatSync, readSync } from 'node:fs';
import { messageOf } from '@epiphany/protocol';
import { answerHook } from '@epiphany/sidecar';
import { printWarning } from '../terminal/output.js';

const MAX_EVENT_MB = 32;

/** Not through `process.stdin`: loading Node's streams would be a tenth of the hook's time. A terminal counts as empty. */
function readInput(): string {
  if (fstatSync(0).isCharacterDevice()) return '';
  // Only the pages that are written to cost memory.
  const bytes = Buffer.allocUnsafe(MAX_EVENT_MB * 2 ** 20 + 1);
  let length = 0;
  while (length < bytes.length) {
    const count = readSync(0, bytes, length, bytes.length - length, null);
    if (count === 0) return new TextDecoder().decode(bytes.subarray(0, length));
    length += count;
  }
  throw new Error(`The event on stdin is over ${MAX_EVENT_MB} MB.`);
}

function readEvent(): unknown {
  const text = readInput();
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`The event on stdin is not valid JSON: ${messageOf(error)}`, { cause: error });
  }
}

/**
 * Handles the event on stdin, and gives its name if all went well. It never fails, since to a host
 * exit code 2 means "block this prompt or edit".
 */
export async function runHook(): Promise<string | undefined> {
  try {
    const projectFolder = process.env.CLAUDE_PROJECT_DIR || undefined;
    const { answer, problems, handled } = await answerHook(readEvent(), { projectFolder });
    for (const problem of problems) printWarning(problem);
    if (answer) await new Promise((written) => process.stdout.write(`${JSON.stringify(answer)}\n`, written));
    return handled;
  } catch (error) {
    printWarning(messageOf(error));
    return undefined;
  }
}
