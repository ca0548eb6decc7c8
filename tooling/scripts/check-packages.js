// Takes each package as a stranger would: its tarball passes publint, installs with only what it declares,
// and its README's example compiles under a strict compiler and runs.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build, env, root } from './checkout.js';
import { closure, folderOf, manifestOf, pack, tarballIn } from './tarballs.js';

const STRICT = {
  target: 'es2023',
  module: 'nodenext',
  strict: true,
  noUncheckedIndexedAccess: true,
  skipLibCheck: false,
  types: ['node'],
  typeRoots: [join(root, 'packages/protocol/node_modules/@types')],
};
const tsc = join(root, 'packages/protocol/node_modules/.bin/tsc');

const scratch = mkdtempSync(join(tmpdir(), 'epiphany-packages-'));
const exec = (cwd, program, args, more = {}) =>
  promisify(execFile)(program, args, { cwd, env: { ...env, ...more }, timeout: 300_000 });

const tarballOf = (name) => tarballIn(scratch, name);

async function tryOut(name) {
  await exec(root, 'publint', ['--strict', tarballOf(name)]);
  const project = join(scratch, name);
  const [empty, home] = [join(project, 'empty'), join(project, 'home')];
  mkdirSync(empty, { recursive: true });
  writeFileSync(join(project, 'package.json'), '{ "type": "module", "private": true }');
  await exec(project, 'npm', [
    'install',
    '--prefer-offline',
    '--no-audit',
    '--no-fund',
    ...closure(name).map(tarballOf),
  ]);

  if (manifestOf(name).bin) {
    writeFileSync(join(empty, 'greet.py'), 'def greet_warmly():\n    pass\n');
    const epiphany = (...args) =>
      exec(empty, join(project, 'node_modules/.bin/epiphany'), args, { EPIPHANY_HOME: home });
    for (const command of ['search', 'symbols']) {
      if (!(await epiphany(command, 'greet_warmly')).stdout.includes('greet.py'))
        throw new Error(`${command} found nothing.`);
    }
    return;
  }
  const example = /```ts\n(.*?)```/s.exec(readFileSync(join(folderOf(name), 'README.md'), 'utf8'))?.[1];
  if (!example) throw new Error('Its README has no ts example.');
  writeFileSync(join(project, 'example.ts'), example);
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions: STRICT, files: ['example.ts'] }));
  await exec(project, tsc, []);
  const { stdout } = await exec(empty, process.execPath, [join(project, 'example.js')], { EPIPHANY_HOME: home });
  if (!stdout.trim()) throw new Error('Its example printed nothing.');
}

/** Two at a time. */
async function forEach(names, job) {
  const queue = [...names];
  const worker = async () => {
    for (let name = queue.shift(); name; name = queue.shift()) await job(name);
  };
  await Promise.all([worker(), worker()]);
}

build();
const wanted = process.argv.length > 2 ? process.argv.slice(2) : readdirSync(join(root, 'packages'));
try {
  await forEach(new Set(wanted.flatMap(closure)), (name) => pack(name, scratch));
  await forEach(wanted, async (name) => {
    try {
      await tryOut(name);
      console.log(`ok      @epiphany/${name}`);
    } catch (error) {
      console.log(`FAILED  @epiphany/${name}\n${error.message}\n${error.stdout ?? ''}`);
      process.exitCode = 1;
    }
  });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
