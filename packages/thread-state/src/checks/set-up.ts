import { basename } from 'node:path';
import { attempt } from '@epiphany/workspace';

// An edit can make a check pass without touching a test, by changing what the check runs.

const RUNNER_CONFIG =
  /^(\.(mocharc|eslintrc|taprc|oxlintrc)(\..+)?|(jest|vitest|playwright|cypress|ava|eslint|karma)\.(config|conf|workspace|setup)\..+|\.(npmrc|eslintignore|rspec|flake8|rubocop\.yml|golangci\.\w+)|(pytest|tox|mypy)\.ini|\.?ruff\.toml|noxfile\.py|phpunit\.xml(\.dist)?|tsconfig(\..+)?\.json)$/;
const TASK_FILES: [file: RegExp, command: RegExp][] = [
  [/^(GNU)?makefile$/i, /\bg?make\b/],
  [/^\.?justfile$/i, /\bjust\b/],
  [/^Rakefile$/, /\brake\b/],
];
const JSON_KEYS = ['scripts', 'jest', 'mocha', 'ava', 'tap', 'eslintConfig'];
const SECTION = /^\[+(tool[.:](pytest|mypy|ruff|pyright|tox)|flake8|mypy|lints|test\]|workspace\])/;
const SCRIPT = /(?:^|[;&|]\s*|\b(?:(?:ba|z)?sh|node|tsx|python[\d.]*|ruby|perl|php)\s+)["']?([\w./-]*[./][\w-]+)/g;

/** The part of a manifest that says how checks run. Undefined for any other file. */
function excerptOf(name: string): ((text: string) => string | undefined) | undefined {
  if (/^(package|composer)\.json$/.test(name))
    return (text) => attempt(() => JSON.stringify(JSON_KEYS.map((key) => Object(JSON.parse(text || '{}'))[key])));
  if (!/^(pyproject\.toml|setup\.cfg|Cargo\.toml)$/.test(name)) return undefined;
  return (text) =>
    text
      .split(/^(?=\[)/m)
      .flatMap((section) => (SECTION.test(section) ? section.trim() : []))
      .join('\n');
}

/** A file's text before and after the turn, if that is known. A missing file is empty. */
export type Versions = (path: string) => Promise<[before: string, after: string] | undefined>;

/** Those of the changed files that decide what these commands check. */
export async function editedSetUp(
  files: readonly string[],
  commands: readonly string[],
  versions: Versions | undefined,
): Promise<string[]> {
  const scripts = commands.flatMap((command) => [...command.matchAll(SCRIPT)].map(([, path = '']) => basename(path)));
  const edited: string[] = [];
  for (const path of commands.length > 0 ? files : []) {
    if (/(^|\/)(node_modules|\.?venv)\//.test(path)) continue;
    const name = basename(path);
    const excerpt = excerptOf(name);
    const texts = excerpt && (await versions?.(path));
    const isSetUp = excerpt
      ? !texts || excerpt(texts[0]) !== excerpt(texts[1])
      : RUNNER_CONFIG.test(name) ||
        scripts.includes(name) ||
        TASK_FILES.some(([file, tool]) => file.test(name) && commands.some((command) => tool.test(command)));
    if (isSetUp) edited.push(path);
  }
  return edited;
}
