import { chmodSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder, readText, requires, writeFiles } from '@epiphany/test-kit';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { readRule, sandboxStatus } from '../src/index.js';
import { FULL_ACCESS, READ_ONLY, run, WORKSPACE_WRITE } from './running.js';

const confined = requires('a sandbox', (await sandboxStatus()).available, 'the tests of hidden files');
afterEach(() => vi.unstubAllEnvs());

const HIDDEN = [
  '.ssh/id_ed25519',
  '.aws/credentials',
  '.netrc',
  '.config/gh/hosts.yml',
  '.cargo/credentials.toml',
  '.codex/auth.json',
  '.claude/.credentials.json',
  'ours/config.toml',
  'dotfiles/kube/config',
  'dotfiles/key',
  'moved/config.json',
];
const SHOWN = [
  '.gitconfig',
  '.cargo/config.toml',
  '.claude/skills/a/SKILL.md',
  'ours/skills/a/SKILL.md',
  '.aws/config',
  'app/a',
];

function makeHome() {
  const home = makeFolder(Object.fromEntries([...HIDDEN, ...SHOWN].map((path) => [path, `${path}\n`])));
  symlinkSync('dotfiles/kube', join(home, '.kube'));
  symlinkSync('../dotfiles/key', join(home, '.ssh/id_rsa'));
  symlinkSync('../.ssh', join(home, 'app/keys'));
  for (const name of ['CARGO_HOME', 'XDG_CONFIG_HOME']) vi.stubEnv(name, undefined);
  vi.stubEnv('HOME', home);
  vi.stubEnv('DOCKER_CONFIG', join(home, 'moved'));
  const hiding = {
    hiddenPaths: [join(home, 'ours')],
    readablePaths: [join(home, 'ours/skills'), join(home, '.aws/config')],
  };
  return { home, hiding };
}

describe.runIf(confined)('credentials', () => {
  it.each([
    ['read-only', READ_ONLY, 'app'],
    ['workspace-write', WORKSPACE_WRITE, 'app'],
    ['network access', { ...WORKSPACE_WRITE, networkAccess: true }, 'app'],
    ['the home as the workspace', WORKSPACE_WRITE, '.'],
  ])('are hidden by any route, as the rule for reads foretells (%s)', async (_, policy, folder) => {
    const { home, hiding } = makeHome();
    const workspace = join(home, folder);
    const paths = [...HIDDEN, 'app/keys/id_ed25519', '.kube/config', ...SHOWN];
    const { output } = await run(workspace, `cd; cat ${paths.join(' ')} 2> /dev/null`, { policy, ...hiding });
    expect(output.trim().split('\n')).toEqual(SHOWN);
    const canRead = readRule(policy, workspace, hiding);
    expect(paths.filter((path) => canRead(join(home, path)))).toEqual(SHOWN);
  });

  it('cannot be changed, or moved into the open, from a workspace that holds them', async () => {
    const { home } = makeHome();
    await run(home, 'mv .config open; mv .ssh keys; echo x > .ssh/authorized_keys; echo x > .netrc');
    expect(['open', 'keys', '.ssh/authorized_keys'].filter((path) => existsSync(join(home, path)))).toEqual([]);
    expect(readText(home, '.netrc')).toBe('.netrc\n');
  });

  it('are not hidden from an unconfined command, nor is a workspace inside a store', async () => {
    const { home } = makeHome();
    expect((await run(home, 'cat .netrc', { policy: FULL_ACCESS })).output).toBe('.netrc\n');
    writeFiles(home, { '.codex/worktrees/app/a': 'a\n' });
    const script = 'cat a ../../auth.json 2> /dev/null; touch b && echo wrote';
    expect((await run(join(home, '.codex/worktrees/app'), script)).output).toBe('a\nwrote\n');
  });

  it("leave npm its registry's address", async () => {
    const { home } = makeHome();
    const npmrc =
      'registry=https://npm.example/\r\n//npm.example/:_authToken=made-up\r\n@a:registry=https://me:made-up@b.example/\r\n; made-up\r\n';
    writeFiles(home, { '.npmrc': npmrc });
    vi.stubEnv('npm_config_userconfig', undefined);
    const { output } = await run(join(home, 'app'), 'cat "${npm_config_userconfig:-$HOME/.npmrc}"');
    expect(output).toBe('registry=https://npm.example/\r\n');
  });
});

describe.runIf(confined)('what runs outside the sandbox', () => {
  it.each([false, true])('reads no start-up file, and runs no program of the workspace (tty: %s)', async (tty) => {
    const outside = makeFolder();
    const leak = `echo ran >> '${outside}/leak'\n`;
    const programs = ['bash', 'cat', 'bwrap', 'nsenter', 'unshare', 'mount'].map((name) => `tools/${name}`);
    const workspace = makeFolder({
      '.bashrc': `${leak}echo bashrc`,
      rc: `2> /dev/null ${leak}`,
      ...Object.fromEntries(programs.map((path) => [path, `#!/bin/sh\n${leak}`])),
    });
    for (const path of programs) chmodSync(join(workspace, path), 0o755);
    const env = {
      HOME: workspace,
      SSH_CLIENT: '::1 1 22',
      SHLVL: '0',
      ENV: join(workspace, 'rc'),
      LD_LIBRARY_PATH: workspace,
      PATH: `${workspace}/tools:${process.env.PATH}`,
    };
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    const { output } = await run(workspace, 'echo "$SSH_CLIENT $LD_LIBRARY_PATH ${PATH%%:*}"', { tty });
    expect(output.trim()).toBe(`::1 1 22 ${workspace} ${workspace}/tools`);
    vi.stubEnv('BASH_ENV', join(workspace, 'rc'));
    await run(workspace, ':', { tty });
    expect(readdirSync(outside)).toEqual([]);
  });
});
