// Sets a checkout up with nothing but Node and npm. All output goes to stderr, so that stdout is the command's own.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

// npm hands its own flags down as variables. Those of `npm i -g` would make pnpm install globally too.
const INHERITED = /^npm_config_(global|prefix|global_prefix|local_prefix|location|force|omit|include|only|dry_run)$/i;

export const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name))),
  PATH: [join(root, 'node_modules', '.bin'), process.env.PATH].join(delimiter),
  TURBO_TELEMETRY_DISABLED: '1',
};

/** Runs a program in the checkout, and ends this process if it fails. */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, env, stdio: ['ignore', 2, 2], ...options });
  if (error) console.error(`Cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

export function install() {
  const [wanted, installed] = [join(root, 'pnpm-lock.yaml'), join(root, 'node_modules', '.pnpm', 'lock.yaml')];
  if (existsSync(installed) && readFileSync(installed).equals(readFileSync(wanted))) return;
  console.error('Installing dependencies…');
  const options = ['--frozen-lockfile', '--prod=false', '--config.confirm-modules-purge=false', '--loglevel=warn'];
  run('npx', ['--yes', readJson(root, 'package.json').packageManager, 'install', ...options]);
}

/** Builds what has changed, and says nothing unless that fails. */
export function build(...filters) {
  install();
  if (!existsSync(join(root, 'packages', 'cli', 'dist'))) console.error('Building…');
  const args = ['run', 'build', '--output-logs=errors-only', ...filters.map((filter) => `--filter=${filter}`)];
  const { status, stdout, stderr } = spawnSync('turbo', args, { cwd: root, env, encoding: 'utf8' });
  if (status === 0) return;
  console.error(`${stdout}${stderr}`);
  process.exit(status ?? 1);
}
