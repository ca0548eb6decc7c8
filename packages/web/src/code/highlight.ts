import type { RootContent } from 'hast';
import bash from 'highlight.js/lib/languages/bash';
import c from 'highlight.js/lib/languages/c';
import cpp from 'highlight.js/lib/languages/cpp';
import csharp from 'highlight.js/lib/languages/csharp';
import css from 'highlight.js/lib/languages/css';
import go from 'highlight.js/lib/languages/go';
import ini from 'highlight.js/lib/languages/ini';
import java from 'highlight.js/lib/languages/java';
import javascript from 'highlight.js/lib/languages/javascript';
import json from 'highlight.js/lib/languages/json';
import markdown from 'highlight.js/lib/languages/markdown';
import php from 'highlight.js/lib/languages/php';
import python from 'highlight.js/lib/languages/python';
import ruby from 'highlight.js/lib/languages/ruby';
import rust from 'highlight.js/lib/languages/rust';
import sql from 'highlight.js/lib/languages/sql';
import typescript from 'highlight.js/lib/languages/typescript';
import xml from 'highlight.js/lib/languages/xml';
import yaml from 'highlight.js/lib/languages/yaml';
import { createLowlight } from 'lowlight';

const lowlight = createLowlight({
  bash,
  c,
  cpp,
  csharp,
  css,
  go,
  ini,
  java,
  javascript,
  json,
  markdown,
  php,
  python,
  ruby,
  rust,
  sql,
  typescript,
  xml,
  yaml,
});

/** The grammars are regular expressions, which a minified file would keep busy for seconds. */
const MAX_CHARACTERS = 400_000;
const LONG_LINE = /^.{2000}/m;

export interface Token {
  text: string;
  /** highlight.js's classes. */
  className?: string;
  marked?: boolean;
}

/** The grammars answer to their usual file extensions. */
export const languageOf = (path: string): string => path.slice(path.lastIndexOf('.') + 1).toLowerCase();

export const splitLines = (text: string): string[] => text.replace(/\r?\n$/, '').split(/\r?\n/);

/** The tokens of each line. An unknown language gives plain text. */
export function highlight(lines: string[], language: string | undefined): Token[][] {
  const text = lines.join('\n');
  if (!language || !lowlight.registered(language) || text.length > MAX_CHARACTERS || LONG_LINE.test(text)) {
    return lines.map((line) => [{ text: line }]);
  }
  const tokens: Token[][] = [[]];
  const visit = (node: RootContent, className?: string): void => {
    if (node.type === 'element') {
      const own = node.properties.className;
      for (const child of node.children) visit(child, Array.isArray(own) ? own.join(' ') : className);
    } else if (node.type === 'text') {
      for (const [index, part] of node.value.split('\n').entries()) {
        if (index > 0) tokens.push([]);
        if (part) tokens.at(-1)?.push({ text: part, className });
      }
    }
  };
  for (const node of lowlight.highlight(language, text).children) visit(node);
  return tokens;
}

const KEPT_FILES = 16;
const highlighted = new Map<string, Token[][]>();

/** The tokens of each line of a whole file. Its excerpts share them, and so know what string or comment they start in. */
export function highlightFile(path: string, text: string): Token[][] {
  const key = `${path}\0${text}`;
  const lines = highlighted.get(key) ?? highlight(splitLines(text), languageOf(path));
  highlighted.delete(key);
  highlighted.set(key, lines);
  for (const oldest of [...highlighted.keys()].slice(0, -KEPT_FILES)) highlighted.delete(oldest);
  return lines;
}

/** Splits out, and marks, what `pattern` matches. It must have exactly one capturing group. */
export function markMatches(tokens: Token[], pattern: RegExp): Token[] {
  return tokens.flatMap((token) =>
    token.text.split(pattern).flatMap((text, index) => (text ? { ...token, text, marked: index % 2 === 1 } : [])),
  );
}
