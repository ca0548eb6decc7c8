import { readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { readParts } from '@epiphany/sandbox';
import { isTestPath } from '@epiphany/state';
import { attempt, tryLstat } from '@epiphany/workspace';
import { launched, scriptsIn } from './runners.js';

// An edit can make a check pass without touching a test, by changing what the check runs.

const RUNNER_CONFIG =
  /^(\.(mocharc|eslintrc|taprc|oxlintrc)(\..+)?|(jest|vitest|playwright|cypress|ava|eslint|karma)\.(config|conf|workspace|setup)\..+|\.(npmrc|eslintignore|rspec|flake8|rubocop\.yml|golangci\.\w+)|(pytest|tox|mypy)\.ini|\.?ruff\.toml|noxfile\.py|phpunit\.xml(\.dist)?|tsconfig(\..+)?\.json)$/;
const TASK_FILES = new Map([
  ['make', ['Makefile', 'makefile', 'GNUmakefile']],
  ['just', ['justfile', 'Justfile', '.justfile']],
  ['rake', ['Rakefile']],
]);
const MANIFESTS = ['package.json', 'composer.json', 'pyproject.toml', 'setup.cfg', 'Cargo.toml'];
const MAX_MANIFEST_BYTES = 64 * 1024;
const JSON_KEYS = ['scripts', 'jest', 'mocha', 'ava', 'tap', 'eslintConfig'];
const SECTION = /^\[+(tool[.:](pytest|mypy|ruff|pyright|tox)|flake8|mypy|lints|test\]|workspace\])/;
const INTERPRETER = /^((ba|z)?sh|node|tsx|python[\d.]*|ruby|perl|php)$/;

/** The part of a manifest that says how checks run. Undefined for any other file. */
function excerptOf(name: string): ((text: string) => string | undefined) | undefined {
  if (!MANIFESTS.includes(name)) return undefined;
  if (name.endsWith('.json'))
    return (text) => attempt(() => JSON.stringify(JSON_KEYS.map((key) => Object(JSON.parse(text || '{}'))[key])));
  return (text) =>
    text
      .split(/^(?=\[)/m)
      .flatMap((section) => (SECTION.test(section) ? section.trim() : []))
      .join('\n');
}

/** A file's text before and after the turn, if that is known. A missing file is empty. */
export type Versions = (path: string) => Promise<[before: string, after: string] | undefined>;

/** The manifests in a folder, by name, for a turn whose files are not snapshotted. */
export function manifestsIn(folder: string): Record<string, string> {
  return Object.fromEntries(
    MANIFESTS.flatMap((name) => {
      const stats = tryLstat(join(folder, name));
      const isSmall = stats?.isFile() && stats.size <= MAX_MANIFEST_BYTES;
      const text = isSmall && attempt(() => new TextDecoder().decode(readFileSync(join(folder, name))));
      return text ? [[name, text]] : [];
    }),
  );
}

/** The files that a command runs, also through a manifest's scripts. Not all of them need exist. */
async function programsOf(command: string, start: string, followed = new Set<string>()): Promise<string[]> {
  const programs: string[] = [];
  for (const { words, folder } of (await readParts(command, start)).parts) {
    const [first = '', ...args] = launched(words);
    const tool = basename(first);
    const plain = args.filter((arg) => !arg.startsWith('-'));
    // Python looks for a module in the current folder first.
    const modules = words[words.length - args.length - 2] === '-m' ? [`${tool}.py`, `${tool}/__main__.py`] : [];
    const script = INTERPRETER.test(tool) ? plain.slice(0, 1) : first.includes('/') ? [first] : [];
    // A test that is run by its name is a test like any other.
    const runners = script.filter((path) => !isTestPath(path) || !/\.([cm]?[jt]sx?|py|rb|php)$/.test(path));
    programs.push(...[...modules, ...runners, ...(TASK_FILES.get(tool) ?? [])].map((path) => resolve(folder, path)));
    if (!/^(npm|pnpm|yarn|bun)$/.test(tool)) continue;
    const name = plain.find((arg) => !/^run(-script)?$/.test(arg))?.replace(/^t$/, 'test');
    const scripts = scriptsIn(folder);
    for (const body of ['pre', '', 'post'].map((hook) => scripts?.[`${hook}${name}`])) {
      if (typeof body !== 'string' || followed.has(`${folder} ${body}`)) continue;
      programs.push(...(await programsOf(body, folder, followed.add(`${folder} ${body}`))));
    }
  }
  return programs;
}

/** Those of the changed files, named from `root`, that decide what these checks run. */
export async function editedSetUp(
  root: string,
  files: readonly string[],
  checks: readonly { command: string; folder: string }[],
  versions: Versions | undefined,
): Promise<string[]> {
  const programs = (await Promise.all(checks.map(({ command, folder }) => programsOf(command, folder)))).flat();
  const edited: string[] = [];
  for (const path of checks.length > 0 ? files : []) {
    if (/(^|\/)(node_modules|\.?venv)\//.test(path)) continue;
    const name = basename(path);
    const excerpt = excerptOf(name);
    const texts = excerpt && (await versions?.(path));
    const isSetUp = excerpt
      ? !texts || excerpt(texts[0]) !== excerpt(texts[1])
      : RUNNER_CONFIG.test(name) || programs.includes(resolve(root, path));
    if (isSetUp) edited.push(path);
  }
  return edited;
}
