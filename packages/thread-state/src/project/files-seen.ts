import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { attempt, realPath, tryLstat } from '@epiphany/workspace';

const READERS = /^(cat|sed|head|tail|nl|less|more|bat|awk|rg|grep|egrep|ag|ack|git)$/;
const SEARCHERS = /\b(rg|e?grep|ag|ack)\b/;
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

/**
 * The files that a command showed some of: those that it gives to a reading program, and those that a search names
 * at the start of its hits. A wrong guess only shows a note early or late, so the shell is not parsed in full.
 */
export function filesSeenBy(command: string, cwd: string, output: string): string[] {
  const named: string[] = [];
  let folder = cwd;
  let words: string[] = [];
  for (const token of `${command.slice(0, MAX_TEXT)};`.match(/(?:'[^']*'|"[^"]*"|\\.|[^\s'"|;&<>()\\])+|[|;&\n()]/g) ??
    []) {
    if (!/^[|;&\n()]$/.test(token)) {
      words.push(token.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, '$1$2$3'));
      continue;
    }
    const at = words.findIndex((word) => READERS.test(basename(word)));
    const reads = at >= 0 && (words[at] !== 'git' || /^(show|diff|blame|grep)$/.test(words[at + 1] ?? ''));
    if (words[0] === 'cd' && words[1]) folder = resolve(folder, words[1]);
    else if (reads) named.push(...words.slice(at + 1, MAX_FILES).flatMap((word) => expanded(resolve(folder, word))));
    words = [];
  }
  const hits = SEARCHERS.test(command)
    ? output.slice(0, MAX_TEXT).matchAll(/^([^:\r\n]{1,300})(?::|\r?\n\d+[:-])/gm)
    : [];
  const found = new Set([...named, ...Array.from(hits, ([, path = '']) => resolve(folder, path))]);
  return [...found]
    .slice(0, MAX_FILES)
    .filter((path) => attempt(() => tryLstat(path)?.isDirectory()) === false)
    .map(realPath);
}
