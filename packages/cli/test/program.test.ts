import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { makeFolder, requires, writeFiles } from '@epiphany/test-kit';
import { describe, expect, test } from 'vitest';
import { commands } from '../src/commands/table.js';
import { newUser, userWithModel } from './user.js';

const firstLine = async (stream) => (await once(createInterface(stream), 'line'))[0];

test('the help lists every command, and a command has its own', async () => {
  const user = newUser({});
  const { code, stdout } = await user.run('--help');
  expect(code).toBe(0);
  for (const name of commands.keys()) expect(stdout).toMatch(new RegExp(`^ {2}${name} {2,}\\w`, 'm'));
  expect((await user.run('help', 'search')).stdout).toMatch(/--limit.*--config/s);
  expect((await user.run('--version')).stdout).toMatch(/^\d+\.\d+\.\d+/);
});

test.each([
  [['serach', 'x'], 'Did you mean search?'],
  [['\x1b[2J'], "unknown command '␛[2J'"],
  [['threads', '--plain'], "unknown option '--plain'"],
  [['threads', '-c', 'model'], 'key=value'],
  [['-C', 'absent', 'threads'], 'No such folder'],
  [['app-server', '--listen', 'http://127.0.0.1:1'], 'ws://HOST:PORT'],
  [['ui', '--port', '70000'], 'from 0 to 65535'],
  [['completions', 'csh'], 'bash, zsh, fish'],
  [[], 'The chat needs a terminal'],
])('%j exits 2 with a message and no stack trace', async (args, message) => {
  const { code, stdout, stderr } = await newUser({}).run(...args);
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test.each([[[]], [['-c', 'model=m']]])(
  'app-server %j answers on stdio, and exits when its input ends',
  async (args) => {
    const user = newUser({});
    const initialize = { id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } };
    const child = user.start('app-server', ...args);
    child.stdin.write(`${JSON.stringify(initialize)}\n`);
    expect(JSON.parse(await firstLine(child.stdout))).toMatchObject({ id: 1, result: { codexHome: user.home } });
    child.stdin.end();
    expect(await once(child, 'close')).toEqual([0, null]);
  },
);

test('app-server --listen names its address, which a second server cannot take', async () => {
  const user = newUser({});
  const child = user.start('app-server', '--listen', 'ws://127.0.0.1:0');
  const [url] = /ws:\/\/127\.0\.0\.1:[1-9]\d*/.exec(await firstLine(child.stderr));
  expect(await user.run('app-server', '--listen', url)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('in use'),
  });
  child.kill('SIGTERM');
  expect(await once(child, 'close')).toEqual([0, null]);
});

test('ui prints an address that serves the page, but only with its token', async () => {
  const child = newUser({}).start('ui', '--port', '0', '--no-open');
  const url = new URL(await firstLine(child.stdout));
  const [cookie] = (await fetch(url, { redirect: 'manual' })).headers.getSetCookie()[0].split(';');
  expect(await (await fetch(url.origin, { headers: { cookie } })).text()).toContain('<script');
  expect((await fetch(url.origin)).ok).toBe(false);
  child.kill('SIGINT');
  expect(await once(child, 'close')).toEqual([0, null]);
});

test('doctor passes a working set-up, and says how to mend a broken one', async () => {
  const user = await userWithModel();
  expect(await user.run('doctor')).toMatchObject({ code: 0, stdout: expect.stringMatching(/✓ Model +scripted/) });
  await user.model.close();
  expect(await user.run('doctor')).toMatchObject({ code: 1, stdout: expect.stringMatching(/✗ Model .*127\.0\.0\.1/) });

  writeFiles(user.home, { 'config.toml': 'model = 5\n' });
  user.env.PATH = makeFolder();
  const findings = await user.json('doctor');
  expect(findings).toContainEqual({
    name: 'Config',
    status: 'problem',
    detail: expect.stringContaining('config.toml:1: model'),
  });
  expect(findings).toContainEqual({ name: 'Git', status: 'warning', detail: expect.stringContaining('Install git') });
});

const hasShell = (name: string) => requires(name, spawnSync(name, ['--version']).status === 0, `completion in ${name}`);

describe.runIf(hasShell('bash'))('in bash', () => {
  test('completion offers commands, subcommands, flags and their values', async () => {
    const { stdout: script } = await newUser({}).run('completions', 'bash');
    const offered = (line: string) => {
      const words = line.split(' ');
      const call = `COMP_WORDS=(${words.map((word) => `'${word}'`).join(' ')}); COMP_CWORD=${words.length - 1}; _epiphany`;
      return execFileSync('bash', ['-c', `${script}\n${call}; echo "\${COMPREPLY[*]}"`], { encoding: 'utf8' }).trim();
    };
    expect(offered('epiphany sea')).toBe('search');
    expect(offered('epi -c model=m map ')).toBe('show check reanchor update save');
    expect(offered('epiphany map show --m')).toBe('--mermaid');
    expect(offered('epiphany exec --sandbox r')).toBe('read-only');
    expect(offered('epiphany completions z')).toBe('zsh');
  });
});
