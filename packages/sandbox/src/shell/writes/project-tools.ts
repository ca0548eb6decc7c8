import { type Arguments, claimsOf, type Rule, readArguments } from './claim.js';
import { DELETES, inlinePatch, move } from './file-tools.js';

// What formatters, package managers and git say that they write.

const VALUED =
  '-c --config --config-path --ignore-path --ext --exclude --select --ignore --line-length --plugin --parser --edition';
const SCRIPTS = /\.([cm]?[jt]sx?|vue|svelte|astro)$/;
const PYTHON = /\.(pyi?|ipynb)$/;

interface Formatter {
  /** The files that it knows. */
  names: RegExp;
  writes: (args: Arguments) => boolean;
  /** Words that are no paths. */
  verbs?: string[];
}

const told =
  (...options: string[]): Formatter['writes'] =>
  ({ has }) =>
    has(...options);
const unlessChecking: Formatter['writes'] = ({ has }) =>
  !has('--check', '--diff', '--check-only', '--version', '--help');
const after =
  (verb: string): Formatter['writes'] =>
  (args) =>
    args.operands[0] === verb && unlessChecking(args);

/** A formatter changes files of its own languages, and never makes or removes one. */
const formatter =
  ({ names, writes, verbs = [] }: Formatter): Rule =>
  ({ args }) => {
    const read = readArguments(args, VALUED);
    if (!writes(read)) return [];
    const paths = read.operands.slice(verbs.includes(read.operands[0] ?? '') ? 1 : 0);
    // A pattern in quotes, or Go's `./...`, stands for the folder before it.
    const folders = paths.map((path) => path && (path.replace(/(^|\/)([^/]*[*{].*|\.\.\.)$/, '') || '.'));
    return claimsOf(paths.length > 0 ? folders : ['.'], { deep: true, changes: ['modified'], names });
  };

const WEB = /\.([cm]?[jt]sx?|vue|svelte|astro|json[c5]?|css|scss|less|html?|mdx?|ya?ml|graphql)$/;
const python = formatter({ names: PYTHON, writes: unlessChecking });
const go = formatter({ names: /\.go$/, writes: told('-w') });

/** Changes its manifests, and only when told to add, remove or resolve something. */
const manager =
  (verbs: string, ...files: string[]): Rule =>
  ({ args }) =>
    verbs.split(' ').includes(readArguments(args).operands[0] ?? '') ? claimsOf(files) : [];

const both =
  (...rules: Rule[]): Rule =>
  (invocation) =>
    rules.flatMap((rule) => rule(invocation));
const NODE_VERBS = 'install i add remove rm uninstall update up upgrade';

/** Only what git overwrites in place. Where it moves the head or the stash, the repository itself tells what it wrote. */
const git: Rule = (invocation) => {
  const [verb, ...args] = invocation.args;
  const { operands, has } = readArguments(args, '-s --source -e --exclude -b -B');
  if (has('-n', '--dry-run', '--cached', '--check')) return [];
  const overwrites = { deep: true, changes: ['added', 'modified'], fromIndex: true } as const;
  switch (verb) {
    case 'rm':
      return claimsOf(operands, DELETES);
    case 'mv':
      return move({ ...invocation, args });
    case 'clean':
      return claimsOf(operands.length > 0 ? operands : ['.'], DELETES);
    case 'restore':
      if (has('--staged', '-S')) return has('--worktree', '-W') ? claimsOf(operands, overwrites) : [];
      // What comes from another commit passes the index by, so only a file's own name vouches for it.
      return claimsOf(operands, has('-s', '--source') ? { changes: overwrites.changes } : overwrites);
    case 'checkout':
      return claimsOf(has('-f', '--force') ? [invocation.top()] : operands, overwrites);
    case 'reset':
      return has('--hard') ? [{ path: invocation.top(), deep: true, fromIndex: true }] : [];
    case 'apply':
      return inlinePatch(invocation);
    default:
      return [];
  }
};

export const projectTools: Record<string, Rule> = {
  git,
  prettier: formatter({ names: WEB, writes: told('--write', '-w') }),
  biome: formatter({ names: WEB, writes: told('--write', '--fix', '--apply'), verbs: ['format', 'check', 'lint'] }),
  eslint: formatter({ names: SCRIPTS, writes: told('--fix') }),
  oxlint: formatter({ names: SCRIPTS, writes: told('--fix') }),
  stylelint: formatter({ names: /\.(css|scss|less)$/, writes: told('--fix') }),
  black: python,
  isort: python,
  ruff: formatter({
    names: PYTHON,
    writes: (args) => args.has('--fix') || after('format')(args),
    verbs: ['format', 'check'],
  }),
  autopep8: formatter({ names: PYTHON, writes: told('-i', '--in-place') }),
  yapf: formatter({ names: PYTHON, writes: told('-i', '--in-place') }),
  gofmt: go,
  gofumpt: go,
  goimports: go,
  rustfmt: formatter({ names: /\.rs$/, writes: unlessChecking }),
  'clang-format': formatter({ names: /./, writes: told('-i') }),
  shfmt: formatter({ names: /./, writes: told('-w', '--write') }),
  rubocop: formatter({ names: /\.rb$/, writes: told('-a', '-A', '--autocorrect') }),
  terraform: formatter({ names: /\.tf(vars)?$/, writes: after('fmt'), verbs: ['fmt'] }),
  deno: formatter({ names: WEB, writes: after('fmt'), verbs: ['fmt'] }),
  go: both(formatter({ names: /\.go$/, writes: after('fmt'), verbs: ['fmt'] }), manager('get mod', 'go.mod', 'go.sum')),
  cargo: both(
    formatter({
      names: /\.rs$/,
      writes: (args) => after('fmt')(args) && !args.operands.includes('--check'),
      verbs: ['fmt'],
    }),
    manager('add remove update', 'Cargo.toml', 'Cargo.lock'),
  ),
  npm: manager(NODE_VERBS, 'package.json', 'package-lock.json'),
  pnpm: manager(NODE_VERBS, 'package.json', 'pnpm-lock.yaml'),
  yarn: manager(NODE_VERBS, 'package.json', 'yarn.lock'),
  bun: manager(NODE_VERBS, 'package.json', 'bun.lock'),
  uv: manager('add remove lock', 'pyproject.toml', 'uv.lock'),
  poetry: manager('add remove lock update', 'pyproject.toml', 'poetry.lock'),
};
