import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { attempt, realPath, tryLstat } from '@epiphany/workspace';
import type { Sighting } from './reminders.js';

const READERS = /^(cat|sed|head|tail|nl|less|more|bat|awk|perl|tee|tac|diff|rg|grep|egrep|ag|ack|git)$/;
const SEARCHERS = /\b(rg|e?grep|ag|ack)\b/;
const SHELLS = /^(ba|z|da)?sh$/;
const IN_PLACE = /\b(sed|perl)( -\w+){0,4} (-[a-zA-Z\d]{0,4}i|--in-place)/;
const MAX_FILES = 200;
const MAX_TEXT = 100_000;

/** A plain pattern in the last part of a path, as a shell would expand it. */
function expanded(path: string): string[] {
  const name = basename(path);
  if (!name.includes('*')) return [path];
  const [start, end] = [name.slice(0, name.indexOf('*')), name.slice(name.lastIndexOf('*') + 1)];
  const names = attempt(() => readdirSync(dirname(path))) ?? [];
  return names.filter((each) => each.startsWith(start) && each.endsWith(end)).map((each) => join(dirname(path), each));
}

/** `a/{b,c}.js` as a shell would expand it, for one pair of braces. */
function unbraced(word: string): string[] {
  const [open, close] = [word.indexOf('{'), word.indexOf('}')];
  const choices = open >= 0 && close > open ? word.slice(open + 1, close).split(',', MAX_FILES) : [];
  return choices.length > 1 ? choices.map((choice) => word.slice(0, open) + choice + word.slice(close + 1)) : [word];
}

/** The paths that one simple command gives to a program that reads or edits them. */
function readBy(words: string[], folder: string): string[] {
  const script = words.findIndex((word, at) => /^-\w*c$/.test(word) && SHELLS.test(basename(words[at - 1] ?? '')));
  if (script >= 0) return namedIn(words[script + 1] ?? '', folder);
  const at = words.findIndex((word) => READERS.test(basename(word)));
  if (at < 0) return [];
  let [given, from] = [words.slice(at + 1, MAX_FILES), folder];
  if (words[at] === 'git') {
    if (!given.some((word) => /^(show|diff|blame|grep)$/.test(word))) return [];
    if (given[0] === '-C') from = resolve(folder, given[1] ?? '');
    given = given.map((word) => word.slice(word.indexOf(':') + 1));
  }
  return given.flatMap(unbraced).flatMap((word) => expanded(resolve(from, word.replace(/^\$\{?PWD\}?\//, ''))));
}

/** `reach` hears of each folder that the command moves to. */
function namedIn(command: string, cwd: string, reach?: (folder: string) => void): string[] {
  const named: string[] = [];
  let folder = cwd;
  let words: string[] = [];
  for (const token of `${command};`.match(/(?:'[^']*'|"[^"]*"|\\.|[^\s'"|;&<>()\\])+|[|;&\n()]|>+/g) ?? []) {
    if (!/^[|;&\n()]$/.test(token)) {
      const word = token.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, '$1$2$3');
      if (words.at(-1)?.startsWith('>')) named.push(resolve(folder, word));
      words.push(word);
      continue;
    }
    if (words[0] === 'cd' && words[1]) {
      folder = resolve(folder, words[1]);
      reach?.(folder);
    } else named.push(...readBy(words, folder).slice(0, MAX_FILES));
    words = [];
  }
  return named;
}

/** Whether a command edits files and shows nothing of them, so that all that is known of them matters. */
const editsInPlace = (command: string): boolean => IN_PLACE.test(command.slice(0, MAX_TEXT));

/**
 * The files that a command showed some of: those that it reads or writes by name, and those that a search names
 * at the start of its hits. A wrong guess only shows a note early or late, so the shell is not parsed in full.
 */
export function filesSeenBy(command: string, cwd: string, output: string): string[] {
  let folder = cwd;
  const named = namedIn(command.slice(0, MAX_TEXT), cwd, (reached) => (folder = reached));
  const hits = SEARCHERS.test(command)
    ? output.slice(0, MAX_TEXT).matchAll(/^([^:\r\n]{1,300})(?::|\r?\n\d+[:-])/gm)
    : [];
  const found = new Set([...named, ...Array.from(hits, ([, path = '']) => resolve(folder, path))]);
  return [...found]
    .slice(0, MAX_FILES)
    .filter((path) => attempt(() => tryLstat(path)?.isDirectory()) === false)
    .map(realPath);
}

export const sightingOfCommand = ({ command, cwd }: { command: string; cwd: string }, output: string): Sighting => ({
  paths: filesSeenBy(command, cwd, output),
  output: editsInPlace(command) ? undefined : output,
});
