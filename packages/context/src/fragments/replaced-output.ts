import { words } from '../state/lines.js';

/** The one line that stands for an old output. It keeps the first, where a command's exit code is. */
export function replacedOutputLine(output: string, id: string): string {
  const lines = output.trimEnd().split('\n');
  const size = lines.length === 1 ? `${output.length} characters` : `${lines.length} lines`;
  return `[Old output of ${size}, left out to save room. epiphany_recall {"id": "${id}"} shows it. It began: ${words(lines[0] ?? '', 60)}]`;
}
