import { relative } from 'node:path';
import { type EditedFile, isObject, parseInput, type ToolUse } from '@epiphany/protocol';
import type { Hook } from '@epiphany/settings';

// Our tools' calls, as hooks that were written for Claude Code or Codex expect them.

export interface HostCall {
  tool_name: string;
  tool_input: Record<string, unknown>;
}

const textOf = (bytes: Uint8Array | undefined): string => new TextDecoder().decode(bytes);
const marked = (mark: string, text: string): string[] =>
  text
    ? text
        .replace(/\n$/, '')
        .split('\n')
        .map((line) => mark + line)
    : [];

function argumentsOf({ input }: ToolUse): Record<string, unknown> {
  try {
    const parsed = parseInput(input);
    return isObject(parsed) ? parsed : { input };
  } catch {
    return { input };
  }
}

/** The lines from the first that differs to the last. */
function changedPart({ before, after }: EditedFile): { old_string: string; new_string: string } {
  const [old, now] = [textOf(before).split(/(?<=\n)/), textOf(after).split(/(?<=\n)/)];
  const shorter = Math.min(old.length, now.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === now[start]) start++;
  while (start + end < shorter && old.at(-1 - end) === now.at(-1 - end)) end++;
  return {
    old_string: old.slice(start, old.length - end).join(''),
    new_string: now.slice(start, now.length - end).join(''),
  };
}

function asPatch(files: readonly EditedFile[], cwd: string): string {
  const parts = files.flatMap((file) => {
    const path = relative(cwd, file.path);
    if (file.change === 'deleted') return `*** Delete File: ${path}`;
    if (file.change === 'added') return [`*** Add File: ${path}`, ...marked('+', textOf(file.after))];
    const { old_string, new_string } = changedPart(file);
    return [`*** Update File: ${path}`, '@@', ...marked('-', old_string), ...marked('+', new_string)];
  });
  return ['*** Begin Patch', ...parts, '*** End Patch'].join('\n');
}

/** A plain name or a list of them must match whole, in any letter case; anything else is a regular expression. */
export function matches(matcher: string | undefined, name: string): boolean {
  if (!matcher || matcher === '*') return true;
  return /^[\w|, -]+$/.test(matcher)
    ? matcher.split(/[|,]/).some((part) => part.trim().toLowerCase() === name.toLowerCase())
    : new RegExp(matcher).test(name);
}

/** Whether a call may fit a rule such as `Bash(git *)`. In doubt it does, so that a guard is not passed by. */
function fits(rule: string | undefined, { tool_name, tool_input }: HostCall): boolean {
  const [, tool, pattern = ''] = /^([\w-]+)(?:\((.*)\))?$/s.exec(rule ?? '') ?? [];
  if (!tool) return true;
  if (tool !== tool_name && !(tool === 'Edit' && tool_name === 'Write')) return false;
  const subject = String(tool_input.file_path ?? tool_input.command ?? tool_input.url);
  const pieces = pattern.replace(/^(domain:|[.~]?\/+)/, '').split(/\*\*\/|:?\*+|\s+|\?|\{.*\}|\[.*\]/);
  return pieces.every((piece) => subject.includes(piece));
}

function hostCalls(use: ToolUse, matcher: string | undefined): HostCall[] {
  const { effect, name } = use;
  const call = (tool_name: string, tool_input: HostCall['tool_input']): HostCall[] =>
    [tool_name, name].some((known) => matches(matcher, known)) ? [{ tool_name, tool_input }] : [];
  switch (effect?.type) {
    case 'command':
      return call('Bash', { command: effect.run.command });
    case 'attend':
      // What is typed into a shell is a command too.
      return effect.typed.trim() ? call('Bash', { command: effect.typed.trim() }) : [];
    case 'edit':
      return effect.files.flatMap((file) =>
        file.change === 'added' || name === 'write_file'
          ? call('Write', { file_path: file.path, content: textOf(file.after) })
          : call('Edit', { file_path: file.path, ...changedPart(file) }),
      );
    case 'read':
      return effect.paths.flatMap((file_path) => call('Read', { file_path }));
    default:
      return call(name === 'web_fetch' ? 'WebFetch' : name, argumentsOf(use));
  }
}

/** What one hook is to hear of a call: nothing, or one input, or for an edit in Claude Code's terms one for each file. */
export function callsFor(hook: Pick<Hook, 'matcher' | 'if' | 'codex'>, use: ToolUse, cwd: string): HostCall[] {
  const { matcher } = hook;
  const names = (...tools: string[]): boolean => tools.some((tool) => matches(matcher, tool));
  if (use.effect?.type === 'edit' && (hook.codex || (names('apply_patch') && !names('Edit', 'Write')))) {
    const tool_input = { command: asPatch(use.effect.files, cwd) };
    return names('apply_patch', 'Edit', 'Write') ? [{ tool_name: 'apply_patch', tool_input }] : [];
  }
  return hostCalls(use, matcher).filter((call) => fits(hook.if, call));
}
