import { basename, isAbsolute, join, resolve } from 'node:path';
import { realPath, selfAndParents, tryLstat } from '@epiphany/workspace';
import type { Node } from 'web-tree-sitter';
import { inRealFolder } from '../../paths.js';
import { readScript } from '../parse.js';
import { type Claim, claimsOf, type Invocation, type Rule } from './claim.js';
import { fileTools, find } from './file-tools.js';
import { isLiteralOutput, LOOPS, livingParts } from './flow.js';
import { projectTools } from './project-tools.js';
import { expand, type Scope } from './words.js';

const MAX_DEPTH = 200;
const MAX_NESTED_SHELLS = 4;
const WRITING = new Set(['>', '>>', '>|', '&>', '&>>', '<>']);
const SHELLS = new Set(['sh', 'bash', 'zsh', 'dash']);
/** Words that only run the command which follows them. */
const WRAPPER =
  /^(sudo|env|command|builtin|exec|time|nice( -n \d+)?|nohup|timeout \S+|npx|bunx|uvx|(pnpm|npm|yarn|bundle) (exec|dlx)|(uv|poetry|pipx|pipenv) run|python[\d.]* -m|(pnpm|yarn)(?= (prettier|eslint|biome) )|\w+=\S*)( -\S+)* /;

const rules = new Map<string, Rule>(Object.entries({ ...fileTools, ...projectTools }));
rules.set('find', (invocation) => find(invocation, (program) => rules.get(program)));

function unwrapped(words: Invocation['args']): Invocation['args'] {
  const line = words
    .slice(0, 12)
    .map((word, at) => (at === 0 ? basename(word ?? '') : (word ?? '?').replace(/\s|^$/g, '_')));
  const wrapper = WRAPPER.exec(`${line.join(' ')} `)?.[0];
  return wrapper ? unwrapped(words.slice(wrapper.split(' ').length - 1)) : words;
}

const topOf = (folder: string): string =>
  selfAndParents(folder).find((above) => above !== '/' && tryLstat(join(above, '.git'))) ?? folder;

const at = ({ cwd }: Scope, path: string | undefined): string | undefined =>
  path !== undefined && (cwd || isAbsolute(path)) ? resolve(cwd ?? '/', path) : undefined;

/** Walks a script in order, following its `cd`s and variables as far as its text tells. */
class Reader {
  readonly claims: Claim[] = [];
  /** What it hands to another shell. */
  readonly inner: { script: string; cwd: string }[] = [];

  constructor(private readonly script: string) {}

  read(node: Node, scope: Scope, depth = 0): void {
    if (depth > MAX_DEPTH || node.type === 'function_definition' || node.type === 'heredoc_body') return;
    const own = ['subshell', 'command_substitution'].includes(node.type)
      ? { ...scope, variables: new Map(scope.variables) }
      : scope;
    if (node.type === 'for_statement')
      this.#assign(node.childForFieldName('variable'), node.childrenForFieldName('value'), own);
    const first = this.claims.length;
    for (const child of livingParts(node)) this.read(child, own, depth + 1);
    if (LOOPS.has(node.type)) for (const claim of this.claims.slice(first)) claim.atOnce = false;

    if (node.type === 'variable_assignment')
      this.#assign(node.childForFieldName('name'), node.childrenForFieldName('value'), own);
    else if (node.type === 'command') {
      const words = [...node.childrenForFieldName('name'), ...node.childrenForFieldName('argument')];
      this.#run(unwrapped(words.flatMap((word) => expand(word, own))), own);
    } else if (node.type === 'file_redirect' && node.children.some(({ type }) => WRITING.has(type))) {
      const target = node.childForFieldName('destination');
      this.#add(claimsOf(target ? expand(target, own) : [], { atOnce: isLiteralOutput(node) }), own);
    }
  }

  #assign(name: Node | null, values: Node[], scope: Scope): void {
    const words = values.flatMap((value) => expand(value, scope));
    const known = words.filter((word) => word !== undefined);
    if (name) scope.variables.set(name.text, known.length > 0 && known.length === words.length ? known : undefined);
  }

  #run([program = '', ...given]: Invocation['args'], outer: Scope): void {
    const name = basename(program).replace(/@.*/, '');
    if (name === 'cd' || name === 'pushd' || name === 'popd') {
      outer.cwd = given.length === 1 && given[0] !== '-' ? at(outer, given[0]) : undefined;
      return;
    }
    let [scope, args] = [outer, given];
    while (name === 'git' && (args[0] === '-C' || args[0] === '-c')) {
      if (args[0] === '-C') scope = { ...scope, cwd: at(scope, args[1]) };
      args = args.slice(2);
    }
    const script = SHELLS.has(name) ? args[args.findIndex((arg) => /^-[a-z]*c$/.test(arg ?? '')) + 1 || -1] : undefined;
    if (script && scope.cwd) this.inner.push({ script, cwd: scope.cwd });
    const isFolder = (path: string): boolean =>
      tryLstat(realPath(at(scope, path) ?? '/dev/null'))?.isDirectory() === true;
    const top = (): string => (scope.cwd ? topOf(scope.cwd) : '');
    this.#add(rules.get(name)?.({ args, script: this.script, isFolder, top }) ?? [], scope);
  }

  #add(claims: Claim[], scope: Scope): void {
    for (const claim of claims) {
      const path = at(scope, claim.path || undefined);
      if (!path) continue;
      // Most programs write through a link, and some replace it.
      const paths = new Set([inRealFolder(path)]);
      if (String(claim.changes) !== 'deleted') paths.add(realPath(path));
      const source = at(scope, claim.movedFrom);
      const origins = { copiedFrom: at(scope, claim.copiedFrom), movedFrom: source && inRealFolder(source) };
      for (const real of paths) this.claims.push({ ...claim, ...origins, path: real });
    }
  }
}

/** All that a script says it will write, with real paths. Patterns are matched against the files as they are now. */
export async function readClaims(script: string, cwd: string, nesting = 0): Promise<Claim[]> {
  const reader = new Reader(script);
  await readScript(script, (root) => reader.read(root, { cwd, variables: new Map() }));
  const inner = nesting < MAX_NESTED_SHELLS ? reader.inner : [];
  const nested = await Promise.all(inner.map((shell) => readClaims(shell.script, shell.cwd, nesting + 1)));
  return [...reader.claims, ...nested.flat().map((claim) => ({ ...claim, atOnce: false }))];
}
