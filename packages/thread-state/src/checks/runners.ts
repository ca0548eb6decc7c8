import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Part, readParts } from '@epiphany/sandbox';
import { attempt, tryLstat } from '@epiphany/workspace';

const MAX_MANIFEST_BYTES = 1024 * 1024;

/** What fetches or finds a program, and runs it. */
const LAUNCHER =
  /^(\w+=\S*|env|npx|bunx|uvx|cross-env|(pnpm|npm|yarn|bundle) (exec|dlx)|(uv|poetry|pipx|pipenv|pdm|hatch) run|(python|py)[\d.]*( -[uBW]\S*)* -m|coverage run -m|xvfb-run|c8|nyc)( -\S+)* /;
const RUNNER = new RegExp(
  `^(${[
    'vitest|jest|mocha|ava|tap|uvu|jasmine|karma start|playwright test|cypress run|(node|tsx)( -\\S+)* --test|(deno|bun) (test|lint|check)',
    'tsc|tsgo|vue-tsc|svelte-check|eslint|oxlint|xo|standard|stylelint|biome (check|lint|ci)|prettier( \\S+)* (--check|-c)|(vite|next|astro|nuxt|ng) (build|lint|test|check)',
    'pytest|py\\.test|unittest|tox|nox|mypy|pyright|ty check|flake8|pylint|ruff check|(ruff format|black|isort)( \\S+)* --check|python[\\d.]* manage\\.py test',
    'cargo( \\+\\S+)? (test|nextest run|check|clippy|build|fmt( \\S+)* --check)|go (test|vet|build)|golangci-lint run|staticcheck',
    'rspec|rubocop|(rake|rails) (test|spec)|phpunit|pest|phpstan|psalm|mix (test|compile|credo)|(swift|dotnet|zig|stack|cabal|bazel|sbt) (test|build)',
    '(dart|flutter) (test|analyze)|ctest|cmake --build|ninja|meson (test|compile)|shellcheck|bats',
    '(mvnw?|gradlew?)( \\S+)* (\\S*:)?(test|check|verify|build|assemble|package|compile)',
  ].join('|')}) `,
);
const CHECKING_NAME =
  /(^|[:_/.-])(tests?|lint|type-?check|types|tsc|check|build|compile|verify|validate|spec|e2e|ci)($|[:_.-])/i;
const OTHER_NAME = /(^|[:_.-])(watch|dev|serve|fix|update|clean|deploy|publish|release|ui|debug)($|[:_.-])/i;
/** With these a runner checks nothing, does not end, or rewrites what it should judge. */
const NOT_CHECKING =
  / (--(help|version|watch(All)?|ui|list(-?[tT]ests)?|collect-only|co|init|showConfig|no-run|dry-run|fix|write|update(-?[sS]napshots?)?)|-h) |^(vitest|jest)( \S+)* (-u|-w|watch|dev|list|init) |^tsc( \S+)* -[wv] /;
const TESTING =
  /(^|[ :/._-])(tests?|vitest|jest|mocha|ava|tap|uvu|jasmine|pytest|unittest|tox|nox|r?spec|nextest|phpunit|pest|ctest|bats|t|verify|ci)[ .]|^(g?make|just|gradlew?) check /;
/** The words of a run that leaves out no test. */
const UNNARROWED =
  /^(run|run-script|t|test|ci|check|verify|clean|build|nextest|discover|manage\.py|auto|\d+|(\.\/)?(tests?|spec|\.|\.\.\.)\/?|[\w./-]+\.sh|--?[a-zA-Z-]*(=\S*)?|dot|tap|short|line|verbose)$/;
const NARROWING =
  /^(-[kmtgfeF]|--?(run|short)|--(f?grep|filter|lf|last-failed|deselect|ignore\S*|exclude|only\S*|changed\S*|shard|lib|doc|tests|project|workspace|test-?(name|path|only|skip)\S*))(=|$)/i;

const lineOf = (words: readonly string[]): string =>
  `${words.map((word, at) => (at === 0 && !word.includes('=') ? basename(word) : word.replace(/\s/g, '_'))).join(' ')} `;

export function launched(words: readonly string[]): readonly string[] {
  const launcher = LAUNCHER.exec(lineOf(words.slice(0, 12)))?.[0];
  return launcher ? launched(words.slice(launcher.split(' ').length - 1)) : words;
}

export function scriptsIn(folder: string): Record<string, unknown> | undefined {
  const file = join(folder, 'package.json');
  const stats = tryLstat(file);
  if (!stats?.isFile() || stats.size > MAX_MANIFEST_BYTES) return undefined;
  return attempt(() => Object(JSON.parse(new TextDecoder().decode(readFileSync(file))).scripts));
}

const isCheckingName = (name: string): boolean => CHECKING_NAME.test(name) && !OTHER_NAME.test(name);

/** `npm test`, `pnpm --filter a run lint`, `yarn vitest`: a script by its name or by what it runs, or else a program. */
function runsCheckingScript(tool: string, args: readonly string[], folder: string): boolean {
  const takesValue = /^(--filter|-F|--workspace|--prefix|-C|--dir|--cwd|workspace)$/;
  const isValue = (at: number): boolean =>
    takesValue.test(args[at - 1] ?? '') || (tool === 'npm' && args[at - 1] === '-w');
  const plain = args.filter((arg, at) => !arg.startsWith('-') && arg !== 'workspace' && !isValue(at));
  const isRun = plain[0] === 'run' || plain[0] === 'run-script';
  const [given = '', ...rest] = isRun ? plain.slice(1) : plain;
  const name = given === 't' ? 'test' : given;
  if (name === 'exec') return isUsualCheck(rest, folder);
  if (!isRun && (name === 'ci' || (tool === 'npm' && name !== 'test'))) return false;
  const isElsewhere = args.some((arg) =>
    /^(-[rwFC]|--(recursive|filter|workspaces?|prefix|dir|cwd)(=.*)?|workspace)$/.test(arg),
  );
  const scripts = isElsewhere ? undefined : scriptsIn(folder);
  const script = scripts && Object.hasOwn(scripts, name) ? String(scripts[name]) : undefined;
  if (script === undefined)
    return (!scripts && isCheckingName(name)) || (tool !== 'npm' && RUNNER.test(lineOf([name, ...rest])));
  const body = lineOf(launched(script.trim().split(/\s+/)));
  return isCheckingName(name) || (!OTHER_NAME.test(name) && RUNNER.test(body) && !NOT_CHECKING.test(body));
}

/** Whether a command tests, lints, type-checks or builds: one of the usual runners, or a manifest's script that does. */
export function isUsualCheck(given: readonly string[], folder: string): boolean {
  const words = launched(given);
  const line = lineOf(words.slice(0, 50));
  if (NOT_CHECKING.test(line)) return false;
  if (RUNNER.test(line)) return true;
  const [tool = '', ...args] = line.trimEnd().split(' ');
  if (/^(npm|pnpm|yarn|bun)$/.test(tool)) return runsCheckingScript(tool, args, folder);
  if (/^(ba)?sh$/.test(tool)) return (args[0] ?? '').endsWith('.sh') && isCheckingName(basename(args[0] ?? ''));
  if (!/^(g?make|just|task|turbo|nx|composer|deno)$/.test(tool))
    return words[0]?.includes('/') === true && isCheckingName(tool);
  const targets = args.filter((arg, at) => !/^(-|run$|task$|\d+$)|=/.test(arg) && !/^-[Cf]$/.test(args[at - 1] ?? ''));
  if (args.includes('-n')) return false;
  return targets.length > 0 ? targets.some(isCheckingName) : tool.endsWith('make');
}

/** Whether a part of a script may write, and is no check. */
export const isEdit = ({ mayWrite, words, folder }: Part): boolean => mayWrite && !isUsualCheck(words, folder);

/** Whether a command's success shows that all the tests of its folder pass. */
export async function runsAllTests(command: string, root: string): Promise<boolean> {
  if (/\|\||[;\n]|(?<![&>])&(?![&>])/.test(command)) return false;
  const { parts } = await readParts(command, root);
  // What was edited after the tests, as when a stash comes back, they have not seen.
  return parts.slice(parts.findLastIndex(isEdit) + 1).some(({ words, folder, isPlain }) => {
    const own = launched(words);
    const isWhole = own.slice(1).every((word) => UNNARROWED.test(word) && (word === '--run' || !NARROWING.test(word)));
    return isPlain && isWhole && TESTING.test(lineOf(own)) && isUsualCheck(words, folder);
  });
}
