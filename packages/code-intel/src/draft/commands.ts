import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fieldOf } from '@epiphany/protocol';
import { attempt } from '@epiphany/workspace';
import { MAP_PATH } from '../map/parse-map.js';
import { readTextInside } from '../read-inside.js';

/** How a project is tested, linted and built, each from the top of its worktree. */
export interface ProjectCommands {
  test?: string | undefined;
  lint?: string | undefined;
  build?: string | undefined;
}

interface Folder {
  has: (name: string) => boolean;
  /** Empty if there is no such file. */
  text: (name: string) => string;
}

const MAX_BYTES = 8 * 1024 * 1024;
const KINDS = ['test', 'lint', 'build'] as const;

const each = (command: (kind: (typeof KINDS)[number]) => string | false | undefined): ProjectCommands =>
  Object.fromEntries(KINDS.flatMap((kind) => (command(kind) ? [[kind, command(kind)]] : [])));

function map({ text }: Folder): ProjectCommands {
  const commands = fieldOf(JSON.parse(text(MAP_PATH) || '{}'), 'commands');
  return each((kind) => {
    const command = fieldOf(commands, kind);
    return typeof command === 'string' && command;
  });
}

function node({ has, text }: Folder): ProjectCommands {
  const manifest: unknown = JSON.parse(text('package.json') || '{}');
  const locks = { pnpm: 'pnpm-lock.yaml', yarn: 'yarn.lock', bun: 'bun.lock' };
  const declared = /^(pnpm|yarn|bun|npm)@/.exec(String(fieldOf(manifest, 'packageManager')))?.[1];
  const tool = declared ?? Object.entries(locks).find(([, lock]) => has(lock))?.[0] ?? 'npm';
  return each((kind) => {
    const script = fieldOf(fieldOf(manifest, 'scripts'), kind);
    // What `npm init` writes is no test.
    if (typeof script !== 'string' || script.includes('no test specified')) return undefined;
    return kind === 'test' && tool !== 'bun' ? `${tool} test` : `${tool} run ${kind}`;
  });
}

function python({ has, text }: Folder): ProjectCommands {
  const settings = ['pyproject.toml', 'setup.cfg', 'tox.ini'].map(text).join('\n');
  if (!settings.trim() && !has('setup.py') && !has('pytest.ini')) return {};
  const run = has('uv.lock') ? 'uv run ' : has('poetry.lock') ? 'poetry run ' : '';
  const usesPytest = /pytest/.test(settings) || has('pytest.ini') || has('conftest.py');
  const linter = /\bruff\b/.test(settings) || has('ruff.toml') ? 'ruff check' : /flake8/.test(settings) && 'flake8';
  return each((kind) => (kind === 'test' ? usesPytest && `${run}pytest` : kind === 'lint' && linter && run + linter));
}

/** A recipe that is named for the job is the project's own word on it. */
const recipes =
  (tool: string, ...files: string[]) =>
  ({ text }: Folder): ProjectCommands =>
    each((kind) => new RegExp(`^${kind}\\s*:(?!=)`, 'm').test(files.map(text).join('\n')) && `${tool} ${kind}`);

const fixed =
  (file: string, commands: (folder: Folder) => ProjectCommands) =>
  (folder: Folder): ProjectCommands =>
    folder.has(file) ? commands(folder) : {};

function gradle({ has }: Folder): ProjectCommands {
  const tool = has('gradlew') ? './gradlew' : 'gradle';
  return { test: `${tool} test`, build: `${tool} assemble` };
}

function maven({ has }: Folder): ProjectCommands {
  const tool = has('mvnw') ? './mvnw' : 'mvn';
  return { test: `${tool} test`, build: `${tool} package -DskipTests` };
}

/** In order of trust. */
const READERS: ((folder: Folder) => ProjectCommands)[] = [
  map,
  node,
  recipes('make', 'Makefile'),
  recipes('just', 'justfile', 'Justfile'),
  fixed('Cargo.toml', () => ({ test: 'cargo test', lint: 'cargo clippy', build: 'cargo build' })),
  fixed('go.mod', () => ({ test: 'go test ./...', lint: 'go vet ./...', build: 'go build ./...' })),
  python,
  fixed('pom.xml', maven),
  fixed('build.gradle', gradle),
  fixed('build.gradle.kts', gradle),
  fixed('mix.exs', () => ({ test: 'mix test', build: 'mix compile' })),
  fixed('Package.swift', () => ({ test: 'swift test', build: 'swift build' })),
  fixed('.rspec', () => ({ test: 'bundle exec rspec' })),
];

/** What the map and the manifests at a project's top say of its commands. Nothing is run, and a damaged manifest says nothing. */
export function projectCommands(root: string): ProjectCommands {
  const folder: Folder = {
    has: (name) => existsSync(join(root, name)),
    text: (name) => readTextInside(root, name, MAX_BYTES) ?? '',
  };
  const found = READERS.map((read) => attempt(() => read(folder)) ?? {});
  return each((kind) => found.find((commands) => commands[kind])?.[kind]);
}
