import type { Node } from 'web-tree-sitter';
import { literalOf } from './literal.js';
import { readScript } from './parse.js';

/** Longer scripts are not analysed. */
const MAX_SCRIPT_LENGTH = 16 * 1024;
const SEQUENCES = new Set(['program', 'list', 'pipeline']);
const SEPARATORS = new Set(['&&', '||', ';', '|']);
/** Characters that the grammar skips as space or joins across, where a shell does not. */
const READ_DIFFERENTLY = /[\0-\x08\x0b-\x1f\x7f\ufeff]|[^\S \t\n]|\\\n/;

export const isAnalysable = (script: string): boolean =>
  script.length <= MAX_SCRIPT_LENGTH && !READ_DIFFERENTLY.test(script);

/**
 * The words of each command in a script made only of plain commands joined by `&&`, `||`, `;`, `|` and newlines.
 * Undefined for anything else, such as a substitution, a variable, a pattern, a redirection or an assignment.
 */
export async function splitCommands(script: string): Promise<string[][] | undefined> {
  if (!isAnalysable(script)) return undefined;
  return readScript(script, (root) => commandsIn(root, script));
}

function commandsIn(root: Node, script: string): string[][] | undefined {
  const commands: string[][] = [];
  let end = 0;
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (SEQUENCES.has(node.type)) {
      pending.push(...node.children.toReversed());
      continue;
    }
    // Every character must be accounted for: the grammar silently skips some that matter to a shell.
    if (script.slice(end, node.startIndex).trim() !== '') return undefined;
    end = node.endIndex;
    if (SEPARATORS.has(node.type)) continue;
    const words = node.type === 'command' ? wordsOf(node, script) : undefined;
    if (!words) return undefined;
    commands.push(words);
  }
  return script.slice(end).trim() === '' ? commands : undefined;
}

function wordsOf(command: Node, script: string): string[] | undefined {
  const words: string[] = [];
  let end: number | undefined;
  for (const node of command.children) {
    const word = literalOf(node);
    if (word === undefined) return undefined;
    if (end !== undefined && !/^[ \t]+$/.test(script.slice(end, node.startIndex))) return undefined;
    end = node.endIndex;
    words.push(word);
  }
  // These are syntax to a shell, though the grammar reads them as the names of commands.
  return /^(time|coproc|\w+\+?=.*)$/s.test(words[0] ?? '') ? undefined : words;
}
