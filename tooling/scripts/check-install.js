// Installs the checkout's last commit from a git URL, as the README says, and uses what that gives.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from './checkout.js';

const prefix = mkdtempSync(join(tmpdir(), 'epiphany-install-'));
const path = process.env.PATH.split(':').filter((folder) => !folder.startsWith(root));
const env = {
  ...process.env,
  PATH: path.join(':'),
  EPIPHANY_HOME: join(prefix, 'home'),
  npm_config_user_agent: undefined,
};
const run = (program, args, options) => execFileSync(program, args, { cwd: prefix, env, encoding: 'utf8', ...options });

function expectOutput(args, expected, input = '') {
  const output = run(join(prefix, 'bin', 'epiphany'), args, { cwd: root, input });
  if (!output.includes(expected)) throw new Error(`epiphany ${args.join(' ')} did not print ${expected}:\n${output}`);
}

try {
  run('npm', ['i', '-g', '--install-links', '--prefix', prefix, `git+${pathToFileURL(root).href}`], {
    stdio: 'inherit',
  });
  expectOutput(['search', 'replay state after a rollback'], 'packages/rollout/');
  expectOutput(['symbols', 'latestEpiphanyStateFromRolloutItems'], 'replay.ts');
  expectOutput(['update'], 'objective', '{"objective": "Try the install"}');
  expectOutput(['state', '--prompt'], 'Try the install');
  console.log('ok      npm i -g --install-links git+<URL>');
} finally {
  rmSync(prefix, { recursive: true, force: true });
}
