import { homedir } from 'node:os';
import { basename, resolve } from 'node:path';
import { shellWord } from '@epiphany/protocol';
import type { Node } from 'web-tree-sitter';
import { literalOf } from './literal.js';
import { readScript } from './parse.js';
import { onlyReads } from './read-only.js';
import { isAnalysable } from './split.js';

const MAX_DEPTH = 100;
const MAX_NESTED_SHELLS = 3;
/** Words that run the rest, and change nothing of what it finds. */
const WRAPPER =
  /^(time( -p)?|command|nohup|env(?= [^-])|nice( -n -?\d+)?|stdbuf( -[ioe]\w+)+|g?timeout( -[sk] \S+| --?\S+)* [\d.]+[smh]?|(NO_COLOR|FORCE_COLOR|TERM|COLUMNS|PYTHONUNBUFFERED|PYTHONDONTWRITEBYTECODE|CARGO_TERM_COLOR)=\S*) /;
/** These change how later commands run. */
const SETUP = new Set(['.', 'source', 'alias', 'eval', 'hash', 'nvm', 'conda', 'shopt', 'trap', 'ulimit', 'umask']);
const IDLE = new Set(['set', 'exit', 'printf', 'sleep', 'test', ':', 'jq', 'type', 'ps', 'printenv']);
/** These may stop reading early, which would kill the command that feeds them. */
const IMPATIENT = new Set(['head', 'grep', 'egrep', 'rg', 'sed', 'awk']);

/** One plain command of a script. */
export interface Part {
  /** Without wrappers such as `timeout`. A word that only the shell can expand is as it was written. */
  words: string[];
  /** Those words as shell text, after whatever changed the environment before them. */
  text: string;
  /** Where it runs, if every `cd` before it works. */
  folder: string;
  /** Whether the text says all that it is given, so that `text` in `folder` is the same command. */
  isPlain: boolean;
  /** Whether it may write more than a log of the output. */
  mayWrite: boolean;
}

type Range = { start: number; end: number };

interface Found {
  part: Part;
  range: Range;
  /** The impatient commands that it is piped into. */
  readers: Range[];
  /** The script that it hands to another shell. */
  inner?: Range & { script: string; setup: string[] };
}

interface Scope {
  folder: string;
  setup: string[];
  /** Something ran that may have changed the meaning of what follows. */
  isLost: boolean;
}

const rangeOf = (node: Node): Range => ({ start: node.startIndex, end: node.endIndex });

function unwrapped(nodes: Node[]): Node[] {
  const line = nodes.slice(0, 12).map(({ text }) => text.replace(/\s/g, '_'));
  const wrapper = WRAPPER.exec(`${line.join(' ')} `)?.[0];
  const rest = wrapper ? nodes.slice(wrapper.split(' ').length - 1) : [];
  return rest.length > 0 ? unwrapped(rest) : nodes;
}

class Reader {
  readonly found: Found[] = [];
  /** It writes a file by a redirection. */
  redirects = false;

  read(node: Node, scope: Scope, depth = 0): void {
    const first = this.found.length;
    const inside = (child: Node, own = scope): void => this.read(child, own, depth + 1);
    switch (depth > MAX_DEPTH ? 'too deep' : node.type) {
      case 'comment':
        return;
      case 'program':
      case 'list':
      case 'compound_statement':
        return node.namedChildren.forEach((child) => inside(child));
      case 'subshell': {
        const own = { ...scope };
        return node.namedChildren.forEach((child) => inside(child, own));
      }
      case 'pipeline': {
        const [head, ...rest] = node.namedChildren;
        // The grammar takes `cd a && b 2>&1 | c` for a pipeline that starts at the `cd`.
        if (head) inside(head, head.type === 'command' ? { ...scope } : scope);
        const fed = this.found.length;
        for (const stage of rest) inside(stage, { ...scope, isLost: true });
        const readers = this.found.slice(fed).filter(({ part }) => IMPATIENT.has(part.words[0] ?? ''));
        for (const feeder of this.found.slice(first, fed)) feeder.readers.push(...readers.map(({ range }) => range));
        return;
      }
      case 'redirected_statement':
        return this.#redirected(node, scope, inside);
      case 'command':
        return this.#command(node, scope);
      case 'variable_assignment':
      case 'declaration_command':
      case 'unset_command':
        if (!WRAPPER.test(`${node.text.replace(/^export /, '')} `) || /\s.*\s/.test(node.text))
          scope.setup = [...scope.setup, node.text];
        if (!/[`(]/.test(node.text)) return;
        return this.#unknown(node, scope);
      default:
        scope.isLost = true;
        return this.#unknown(node, scope);
    }
  }

  #unknown(node: Node, { folder }: Scope): void {
    const part = { words: [], text: node.text, folder, isPlain: false, mayWrite: true };
    this.found.push({ part, range: rangeOf(node), readers: [] });
  }

  #redirected(node: Node, scope: Scope, inside: (child: Node) => void): void {
    const first = this.found.length;
    const body = node.childForFieldName('body');
    if (body) inside(body);
    const own = this.found.slice(first);
    for (const redirect of node.namedChildren.filter(({ id }) => id !== body?.id)) {
      const isOutput = redirect.type === 'file_redirect' && /^[\d&]*>/.test(redirect.text);
      // Arguments may follow a redirection's target.
      if (!isOutput || redirect.childrenForFieldName('destination').length > 1) {
        for (const found of own) Object.assign(found, { part: { ...found.part, isPlain: false }, readers: [] });
        scope.isLost ||= redirect.type !== 'heredoc_redirect';
        this.#unknown(redirect, scope);
      } else if (!/^[\d&]*>+ *(&[\d-]|\/dev\/(null|std(out|err)))$/.test(redirect.text)) {
        this.redirects = true;
        const last = own.at(-1);
        if (last) last.part.mayWrite = true;
      }
    }
  }

  #command(node: Node, scope: Scope): void {
    const nodes = unwrapped(node.namedChildren);
    const literals = nodes.map(literalOf);
    const words = nodes.map(({ text }, at) => literals[at] ?? text);
    const own = nodes.map(({ text }, at) =>
      literals[at] === undefined || /^[\w@+./:=,-]+$/.test(text) ? text : shellWord(words[at] ?? ''),
    );
    const [name = '', target] = words;
    const runsMore = node.descendantsOfType(['command_substitution', 'process_substitution']).length > 0;
    const isHarmless = onlyReads(words) || IDLE.has(name) || name === 'tee' || name === 'pushd' || name === 'popd';
    this.redirects ||= name === 'tee';
    const part = {
      words,
      text: [...scope.setup, own.join(' ')].join(' && '),
      folder: scope.folder,
      isPlain: !scope.isLost && !runsMore && !nodes.some(({ type }) => type.endsWith('redirect')),
      mayWrite: runsMore || !isHarmless || nodes.some(({ type }) => type.endsWith('redirect')),
    };
    const [script, last] = [literals[2], nodes[2]];
    const isShell = /^(ba|da|z)?sh$/.test(basename(name)) && /^-[leu]*c$/.test(target ?? '') && nodes.length === 3;
    const inner =
      isShell && part.isPlain && script && last ? { ...rangeOf(last), script, setup: scope.setup } : undefined;
    this.found.push({ part, range: rangeOf(node), readers: [], inner });
    if (name === 'cd' || name === 'pushd')
      scope.folder = resolve(scope.folder, target?.replace(/^~(?=\/|$)/, homedir) ?? homedir());
    else if (SETUP.has(name)) scope.setup = [...scope.setup, own.join(' ')];
    else if (name === 'exec') scope.isLost = true;
  }
}

/** Shell text to run around a part. `after` has the part's exit code in `$code`. */
type Report = { before: string; after: string };

export interface Script {
  /** In the order in which they stand. */
  parts: Part[];
  /** Whether it seems only to read. Unlike `isReadOnlyCommand`, this is no ground for letting it run. */
  seemsToOnlyRead: boolean;
  /** The same script, in which each of these parts has its report. */
  reporting(reports: ReadonlyMap<Part, Report>): string;
}

/** A part reports only if it ran where it was taken to. The status, `set -e` and the script's variables stay as they were. */
const reported = (text: string, folder: string, { before, after }: Report): string =>
  `{ ${before} __status=0; { ${text}; } 9>&- || __status=$?; (code=$__status; if [ . -ef ${shellWord(folder)} ]; then ${after} >&9; fi; exit $code); }`;

const patient = (text: string): string => `{ __status=0; ${text} || __status=$?; cat >/dev/null; (exit $__status); }`;

/** Reads a script's plain commands, also those behind `cd`, pipes, wrappers and `sh -c`. */
export async function readParts(script: string, cwd: string, setup: string[] = [], nesting = 0): Promise<Script> {
  const reader = new Reader();
  const read = (root: Node): true => (reader.read(root, { folder: cwd, setup, isLost: false }), true);
  // A continued line means to a shell what a space does, where one stands before it.
  const isRead = isAnalysable(script.replaceAll(' \\\n', ' ')) && (await readScript(script, read));
  const nested = await Promise.all(
    reader.found.map(async ({ part, inner }) =>
      inner && part.isPlain && nesting < MAX_NESTED_SHELLS
        ? readParts(inner.script, part.folder, inner.setup, nesting + 1)
        : undefined,
    ),
  );
  return {
    parts: reader.found.flatMap(({ part }, at) => nested[at]?.parts ?? part),
    seemsToOnlyRead:
      isRead === true &&
      !reader.redirects &&
      reader.found.every(({ part }, at) => nested[at]?.seemsToOnlyRead ?? !part.mayWrite),
    reporting(reports) {
      const edits = new Map<number, Range & { text: string }>();
      const edit = (range: Range, change: (text: string) => string): void =>
        void edits.set(range.start, { ...range, text: change(script.slice(range.start, range.end)) });
      for (const [at, { part, range, readers, inner }] of reader.found.entries()) {
        const [report, below] = [reports.get(part), nested[at]];
        if (inner && below?.parts.some((one) => reports.has(one)))
          edit(inner, () => shellWord(below.reporting(reports)));
        else if (report) edit(range, (text) => reported(text, part.folder, report));
        else continue;
        for (const later of readers) edit(later, patient);
      }
      return [...edits.values()]
        .sort((a, b) => b.start - a.start)
        .reduce((text, { start, end, text: put }) => text.slice(0, start) + put + text.slice(end), script);
    },
  };
}
