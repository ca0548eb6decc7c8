import { answerHook } from '@epiphany/core/hook';
import type { Command } from 'commander';
import { messageOf } from '../exit.js';
import { parseJson, readStdin } from '../terminal/input.js';
import { printJsonLine, printWarning } from '../terminal/output.js';

// To a host, exit code 2 means "block this prompt or edit". So this command exits with 0, whatever goes wrong.

export async function runBare(): Promise<void> {
  try {
    const event = parseJson(await readStdin(), 'The event on stdin');
    const { answer, problems } = await answerHook(event, {
      projectFolder: process.env.CLAUDE_PROJECT_DIR || undefined,
    });
    for (const problem of problems) printWarning(problem);
    if (answer) printJsonLine(answer);
  } catch (error) {
    printWarning(messageOf(error));
  }
}

export function define(command: Command): void {
  command.allowUnknownOption().allowExcessArguments().action(runBare);
}
