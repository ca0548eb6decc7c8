import { extname } from 'node:path';
import type { Grammar } from './grammar.js';
import { cpp } from './grammars/cpp.js';
import { csharp } from './grammars/csharp.js';
import { go } from './grammars/go.js';
import { java } from './grammars/java.js';
import { javascript, tsx, typescript } from './grammars/javascript.js';
import { php } from './grammars/php.js';
import { python } from './grammars/python.js';
import { ruby } from './grammars/ruby.js';
import { rust } from './grammars/rust.js';

export const LANGUAGE_NAMES = 'TypeScript, JavaScript, Python, Rust, Go, Java, C#, C, C++, Ruby and PHP';

const EXTENSIONS: [Grammar, string][] = [
  [typescript, 'ts mts cts'],
  [tsx, 'tsx'],
  [javascript, 'js jsx mjs cjs'],
  [python, 'py pyi'],
  [rust, 'rs'],
  [go, 'go'],
  [java, 'java'],
  [csharp, 'cs'],
  [cpp, 'c h cc cpp cxx hh hpp hxx'],
  [ruby, 'rb rake'],
  [php, 'php'],
];

const GRAMMARS = new Map(EXTENSIONS.flatMap(([grammar, all]) => all.split(' ').map((each) => [`.${each}`, grammar])));

export const grammarOf = (path: string): Grammar | undefined => GRAMMARS.get(extname(path).toLowerCase());
