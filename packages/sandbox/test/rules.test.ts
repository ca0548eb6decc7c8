import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from '@epiphany/test-kit';
import { describe, expect, it } from 'vitest';
import { confineWithSeatbelt } from '../src/confine/seatbelt.js';
import { canWrite, looksBlocked } from '../src/index.js';
import { FULL_ACCESS, READ_ONLY, WORKSPACE_WRITE } from './running.js';

describe('canWrite', () => {
  it('allows everything under full access, and nothing under read-only', () => {
    const workspace = makeFolder();
    expect(canWrite(FULL_ACCESS, workspace, '/etc/hosts')).toBe(true);
    expect(canWrite(READ_ONLY, workspace, join(workspace, 'a'))).toBe(false);
  });

  it.each([
    ['a', true],
    ['new/../a', true],
    ['.github/ci.yml', true],
    ['.gitignore', true],
    ['..a', true],
    ['../app-two/a', false],
    ['new/../../a', false],
    ['out/a', false],
    ['out/../a', false],
    ['../outside/back', false],
    ['hooks/pre-commit', false],
    ['.GIT/config', false],
    ['.Epiphany/map.json', false],
    ['vendor/clone/.git/config', false],
  ])('says of %s: %s', (path, expected) => {
    const workspace = join(makeFolder({ 'app/a': '', 'outside/a': '' }), 'app');
    symlinkSync('../outside', join(workspace, 'out'));
    symlinkSync('.git/hooks', join(workspace, 'hooks'));
    symlinkSync('../app/a', join(workspace, '../outside/back'));
    expect(canWrite(WORKSPACE_WRITE, workspace, `${workspace}/${path}`)).toBe(expected);
  });

  it('lets a protected path win over a workspace inside it', () => {
    const home = makeFolder({ 'app/a': '' });
    expect(canWrite(WORKSPACE_WRITE, join(home, 'app'), join(home, 'app/a'), [home])).toBe(false);
  });
});

describe('looksBlocked', () => {
  it.each([
    [128, "fatal: Unable to create '/app/.git/index.lock': Read-only file system", true],
    [1, 'npm error code EAI_AGAIN', true],
    [6, 'curl: (6) Could not resolve host: example.invalid', true],
    [1, 'hint: Packages were unavailable because the network was disabled.', true],
    [101, "can't checkout from 'file:///dep': you are in the offline mode (--offline)", true],
    [1, 'FAIL: expected 1 to be 2', false],
    [127, 'bash: pnpm: command not found', false],
    [0, 'warning: Permission denied', false],
  ])('takes exit code %i with "%s" as %s', (exitCode, output, expected) => {
    expect(looksBlocked(exitCode, output)).toBe(expected);
  });
});

describe('the profile for macOS', () => {
  it('denies by default, guards .git after allowing the workspace, and holds no path itself', async () => {
    const workspace = join(makeFolder({ 'a") (allow default/a': '' }), 'a") (allow default');
    const request = {
      argv: ['true'],
      cwd: workspace,
      workspace,
      protectedPaths: [],
      tty: false,
      env: {},
      isSupervised: false,
    };
    const { argv } = await confineWithSeatbelt({ ...request, policy: WORKSPACE_WRITE });
    const profile = argv.find((word) => word.startsWith('(version 1)\n(deny default)')) ?? '';
    const ruleFor = (action: string, path: string) => {
      const name = argv.find((word) => word.endsWith(`=${path}`))?.slice(2, -path.length - 1);
      return profile.indexOf(`(${action} file-write* (subpath (param "${name}")))`);
    };
    expect(ruleFor('allow', workspace)).toBeGreaterThan(0);
    expect(ruleFor('deny', join(workspace, '.git'))).toBeGreaterThan(ruleFor('allow', workspace));
    expect(profile).not.toMatch(/allow default|(remote|local) ip|allow sysctl-read\)|procargs/);
  });
});
