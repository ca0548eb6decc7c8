import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { attempt, tryLstat } from '@epiphany/workspace';
import picomatch from 'picomatch';
import type { Node } from 'web-tree-sitter';

/** What a script knows at one point of it. */
export interface Scope {
  /** Undefined after a `cd` to who knows where. */
  cwd: string | undefined;
  /** Each value that a variable may have: a loop's has several. */
  variables: Map<string, string[] | undefined>;
}

const MAX_WORDS = 10_000;

/** A pattern that matches only this text. */
const escaped = (text: string): string => text.replace(/[\\*?[\]{},()!+@|^$]/g, '\\$&');
const unescaped = (pattern: string): string => pattern.replace(/\\(.)/gs, '$1');
const hasWildcard = (pattern: string): boolean => /[*?[]/.test(pattern.replace(/\\./gs, ''));

function product(parts: (string[] | undefined)[]): string[] | undefined {
  let words = [''];
  for (const part of parts) {
    if (!part || words.length * part.length > MAX_WORDS) return undefined;
    words = words.flatMap((start) => part.map((end) => start + end));
  }
  return words;
}

/** The patterns that a word stands for. Undefined if only running the script would tell. */
function patternsOf(node: Node, scope: Scope): string[] | undefined {
  const { text } = node;
  switch (node.type) {
    case 'word':
    case 'number':
      return [text.replace(/^~(?=\/|$)/, escaped(homedir()))];
    case 'raw_string':
      return [escaped(text.slice(1, -1))];
    case 'string_content':
      return [escaped(text.replace(/\\([$`"\\])/g, '$1'))];
    case '$':
      return [escaped(text)];
    case 'simple_expansion':
    case 'expansion': {
      const name = /^\$\{?(\w+)\}?$/.exec(text)?.[1] ?? '';
      const inherited = { HOME: homedir(), PWD: scope.cwd }[name];
      return (scope.variables.has(name) ? scope.variables.get(name) : inherited ? [inherited] : undefined)?.map(
        escaped,
      );
    }
    case 'string':
    case 'command_name':
    case 'concatenation':
      return product(node.children.filter(({ type }) => type !== '"').map((part) => patternsOf(part, scope)));
    default:
      return undefined;
  }
}

function withoutBraces(pattern: string, budget = { left: MAX_WORDS }): string[] {
  const [, start = '', list, end = ''] =
    /^(.*?)(?<!\\)\{((?:[^{}\\]|\\.)*(?<!\\),(?:[^{}\\]|\\.)*)\}(.*)$/s.exec(pattern) ?? [];
  if (list === undefined || --budget.left < 0) return [pattern];
  return list.split(/(?<!\\),/).flatMap((choice) => withoutBraces(start + choice + end, budget));
}

const namesIn = (folder: string): string[] => attempt(() => readdirSync(folder).sort()) ?? [];

/** As the shell would expand it now. A pattern that matches nothing stays as it is. */
function matchesOf(pattern: string, cwd: string): string[] {
  if (!hasWildcard(pattern)) return [unescaped(pattern)];
  let found = [''];
  for (const [index, segment] of pattern.split('/').entries()) {
    const isMatch = hasWildcard(segment)
      ? picomatch(segment, { noextglob: true, nobrace: true, nonegate: true })
      : undefined;
    found = found.slice(0, MAX_WORDS).flatMap((above) => {
      const prefix = index === 0 ? '' : `${above}/`;
      const names = isMatch ? namesIn(resolve(cwd, prefix)).filter((name) => isMatch(name)) : [unescaped(segment)];
      return names.map((name) => prefix + name);
    });
  }
  found = found.filter((path) => tryLstat(resolve(cwd, path)));
  return found.length > 0 ? found : [unescaped(pattern)];
}

/** The arguments that a word becomes, or one undefined. */
export function expand(node: Node, scope: Scope): (string | undefined)[] {
  const patterns = patternsOf(node, scope)?.flatMap((pattern) => withoutBraces(pattern));
  return patterns?.flatMap((pattern) => matchesOf(pattern, scope.cwd ?? '/dev/null')) ?? [undefined];
}
