import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { git, makeFolder, makeRepository, readText, requires, writeFiles } from '@epiphany/test-kit';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { planMounts } from '../src/confine/mounts.js';
import { writeRules } from '../src/confine/write-rules.js';
import { canWrite, Loopback, sandboxStatus } from '../src/index.js';
import {
  eventually,
  FULL_ACCESS,
  isWatched,
  NODE,
  READ_ONLY,
  run,
  start,
  startHost,
  WORKSPACE_WRITE,
} from './running.js';

const confined = requires('a sandbox', (await sandboxStatus()).available, 'the tests of everyday tools');
const supervised = requires('seccomp notification', await isWatched(READ_ONLY), "the tests of a command's own sockets");
const onLinux = confined && process.platform === 'linux';
afterEach(() => vi.unstubAllEnvs());

describe.runIf(onLinux)('caches', () => {
  function makeHome(files: Record<string, string>) {
    const home = makeFolder(files);
    vi.stubEnv('HOME', home);
    for (const name of [
      'XDG_CACHE_HOME',
      'UV_CACHE_DIR',
      'npm_config_cache',
      'NPM_CONFIG_CACHE',
      'CARGO_HOME',
      'GOPATH',
    ])
      vi.stubEnv(name, undefined);
    return home;
  }
  const trial = mkdtempSync(join(tmpdir(), 'overlay-'));
  const mount = 'mkdir l u w; mount -t overlay -o lowerdir=l,upperdir=u,workdir=w,userxattr none l';
  const canLayer = spawnSync('unshare', ['-Urm', 'sh', '-c', mount], { cwd: trial }).status === 0;
  spawnSync('chmod', ['-R', 'u+rwx', trial]);
  rmSync(trial, { recursive: true });

  it.runIf(requires('overlay mounts', canLayer, 'the test of layered caches'))(
    "show the user's files, and keep changes for the project alone",
    async () => {
      const files = ['.cache/uv/a', '.npm/a', '.cargo/registry/a', 'go/pkg/mod/a'];
      const home = makeHome(Object.fromEntries(files.map((path) => [path, 'user\n'])));
      const [workspace, cacheFolder] = [makeFolder(), join(makeFolder(), 'a, b:c')];
      const read = async (cacheFolder: string) =>
        (await run(workspace, `cd; cat ${files.join(' ')}`, { cacheFolder })).output;
      await run(workspace, `cd; echo own | tee -a ${files.join(' ')}`, { cacheFolder });
      expect(await read(cacheFolder)).toBe('user\nown\n'.repeat(4));
      expect(await read(makeFolder())).toBe('user\n'.repeat(4));
      expect(files.map((path) => readText(home, path)).join('')).toBe('user\n'.repeat(4));
      writeFiles(home, { '.cache/uv/later': 'later\n' });
      expect((await run(workspace, 'cat ~/.cache/uv/later', { cacheFolder })).output).toBe('later\n');
      await eventually(() => readdirSync(cacheFolder).filter((name) => name.startsWith('mounts'))).toEqual([]);
    },
  );

  it('are given to tools of which the user has none, even inside a hidden folder', async () => {
    const [home, ours] = [makeHome({}), makeFolder()];
    const options = { cacheFolder: join(ours, 'cache'), hiddenPaths: [ours], protectedPaths: [ours] };
    const script =
      'for folder in "$XDG_CACHE_HOME" "$UV_CACHE_DIR" "$GOCACHE" "$npm_config_cache"; do mkdir "$folder/new" || exit; done';
    expect(await run(makeFolder(), script, options)).toEqual({ exitCode: 0, output: '' });
    expect(readdirSync(home)).toEqual([]);
  });
});

it.runIf(confined)(
  'package managers work offline just where there is no network, unless the user says otherwise',
  async () => {
    for (const name of ['UV_OFFLINE', 'npm_config_prefer_offline']) vi.stubEnv(name, undefined);
    vi.stubEnv('CARGO_NET_OFFLINE', 'false');
    const script = 'echo "$UV_OFFLINE,$npm_config_prefer_offline,$CARGO_NET_OFFLINE"';
    const policies = [WORKSPACE_WRITE, { ...WORKSPACE_WRITE, networkAccess: true }, FULL_ACCESS];
    const outputs = await Promise.all(
      policies.map(async (policy) => (await run(makeFolder(), script, { policy })).output),
    );
    expect(outputs).toEqual(['1,true,false\n', ',,false\n', ',,false\n']);
  },
);

describe.runIf(supervised)("a command's own Unix sockets", () => {
  const SERVE = `const net = require('net'), path = process.argv[2].replace('@', '\\0');
    const server = net.createServer((socket) => { socket.end('served'); server.close(); });
    server.listen(path, () => net.connect(path).pipe(process.stdout));`;

  it.each([false, true])('work by any kind of name (network: %s)', async (networkAccess) => {
    const workspace = makeFolder({ 'serve.cjs': SERVE });
    const script = `for name in here.sock /tmp/own.sock @own-${process.pid}; do ${NODE} serve.cjs $name; done`;
    expect((await run(workspace, script, { policy: { ...WORKSPACE_WRITE, networkAccess } })).output).toBe(
      'served'.repeat(3),
    );
  });

  it("do not include the user's, once that has taken the name of one", async () => {
    const workspace = makeFolder({
      'swap.cjs': `const net = require('net');
        net.createServer().listen('own', () => {
          require('fs').renameSync('users', 'own');
          net.connect('own').on('error', ({ code }) => console.log(code)).on('close', () => process.exit());
        });`,
    });
    let connections = 0;
    const server = createServer((socket) => socket.end(`${++connections}`)).listen(join(workspace, 'users'));
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    expect((await run(workspace, `${NODE} swap.cjs`)).output).toBe('ECONNREFUSED\n');
    expect(connections).toBe(0);
  });
});

describe.runIf(onLinux)('a loopback', () => {
  it('is shared by the commands that were given it, and by no other', async () => {
    const [workspace, loopback] = [makeFolder(), new Loopback()];
    onTestFinished(() => loopback.close());
    const serve = `${NODE} -e "net.createServer((s) => s.end('hi')).listen(3000, '127.0.0.1', () => console.log('up'))"`;
    await eventually((await start(workspace, serve, { loopback })).heard).toBe('up\n');
    const ask = 'cat < /dev/tcp/127.0.0.1/3000';
    expect((await run(workspace, ask, { loopback })).output).toBe('hi');
    expect((await run(workspace, ask, { loopback, policy: READ_ONLY })).output).toBe('hi');
    expect((await run(workspace, ask)).output).toContain('refused');
  });
});

describe.runIf(confined)('repositories', () => {
  it.runIf(supervised)('are not made to appear in a folder while a command runs there', async () => {
    const workspace = join(makeRepository({ 'apps/web/a': '' }), 'apps/web');
    const script =
      'git init -q; mkdir x; mv x .epiphany; ln -s x .git; mkdir /proc/self/cwd/.git; rmdir x; echo ready; sleep 60';
    await eventually((await start(workspace, script)).heard).toContain('ready');
    expect(readdirSync(workspace)).toEqual(['a']);
  });

  it('are not hidden by a placeholder where there is no supervisor, and their clones are guarded', () => {
    const workspace = join(makeRepository({ 'web/a': '' }), 'web');
    git(workspace, 'init', '-q', 'vendor/clone');
    const request = {
      argv: [],
      env: {},
      cwd: workspace,
      workspace,
      policy: WORKSPACE_WRITE,
      protectedPaths: [],
      tty: false,
      isSupervised: false,
    };
    const { mounts, release } = planMounts(
      request,
      writeRules(WORKSPACE_WRITE, workspace, []),
      { hidden: [], shown: [] },
      [],
    );
    onTestFinished(release);
    expect(existsSync(join(workspace, '.git'))).toBe(false);
    const clone = join(workspace, 'vendor/clone/.git');
    expect(mounts).toContainEqual(['--ro-bind', clone, clone]);
  });

  it.runIf(supervised)("are guarded at any depth if they are the user's, and not if a command made them", async () => {
    const workspace = makeRepository();
    const clone = 'a/b/c/d/clone';
    git(workspace, 'init', '-q', clone);
    symlinkSync(makeFolder(), join(workspace, '.epiphany'));
    const config = readText(workspace, `${clone}/.git/config`);
    await run(
      workspace,
      `rm .epiphany; cd ${clone}; echo x >> .git/config; ln .git/config c; mv .git old; rm -rf .git; touch b`,
    );
    expect(readText(workspace, `${clone}/.git/config`)).toBe(config);
    expect(readdirSync(join(workspace, clone))).toEqual(['.git', 'b']);
    expect(existsSync(join(workspace, '.epiphany'))).toBe(true);
    expect((await run(workspace, 'git init -q made && mv made moved')).exitCode).toBe(0);
    expect(await run(workspace, 'git -C moved config a.b c && rm -rf moved')).toEqual({ exitCode: 0, output: '' });
  });

  it("take a commit from a worktree once the user has added the main one's .git", async () => {
    const [main, linked] = [makeRepository({ a: '' }), join(makeFolder(), 'linked')];
    git(main, 'worktree', 'add', '-q', linked);
    const policy = { ...WORKSPACE_WRITE, writableRoots: [join(main, '.git')] };
    const commit = 'echo x > a && git -c user.name=A -c user.email=a@example.com commit -qam Second';
    expect(await run(linked, commit, { policy })).toEqual({ exitCode: 0, output: '' });
    expect(canWrite(policy, linked, join(main, '.git/worktrees/linked/HEAD'))).toBe(true);
    expect(canWrite(policy, linked, join(linked, '.git'))).toBe(false);
  });

  it('are not opened by a writable root that has become a link to one', () => {
    const workspace = makeRepository();
    symlinkSync('.git', join(workspace, 'out'));
    const policy = { ...WORKSPACE_WRITE, writableRoots: [join(workspace, 'out')] };
    expect(canWrite(policy, workspace, join(workspace, '.git/config'))).toBe(false);
  });
});

describe('an unattended command', () => {
  it.each([false, true])('waits in no editor or pager (tty: %s)', async (tty) => {
    const workspace = makeRepository({ a: '' });
    const settings = {
      'core.editor': 'sleep 60;:',
      'sequence.editor': 'sleep 60;:',
      'core.pager': 'sleep 60',
      'user.name': 'A',
      'user.email': 'a@example.com',
    };
    for (const [key, value] of Object.entries(settings)) git(workspace, 'config', key, value);
    vi.stubEnv('GIT_EDITOR', 'sleep 60;:');
    const script =
      'git commit -q --amend && git rebase -qi --root && git log && git -c sequence.editor=own config sequence.editor';
    const { output } = await run(workspace, script, { policy: FULL_ACCESS, tty });
    expect(output).toMatch(/Start\s+own\s+$/);
  });

  it('shows the last of its progress frames, unless it is raw, when its errors come apart', async () => {
    const script = "printf '1%%\\r2%%\\n'; echo warning > /dev/stderr";
    for (const policy of confined ? [FULL_ACCESS, READ_ONLY] : [FULL_ACCESS]) {
      expect((await run(makeFolder(), script, { policy })).output).toBe('2%\nwarning\n');
      const { running, heard } = await start(makeFolder(), `${script}; sleep 60 & exit 3`, { policy, raw: true });
      expect([await running.exited, heard(), running.takeErrors(100)]).toEqual([3, '1%\r2%\n', 'warning\n']);
    }
  });
});

it.runIf(process.platform === 'linux')(
  'names AppArmor, and the fix, when bubblewrap fails as it does under it',
  async () => {
    const tools = makeFolder({ bwrap: '#!/bin/sh\necho "bwrap: setting up uid map: Permission denied" >&2; exit 1' });
    spawnSync('chmod', ['+x', join(tools, 'bwrap')]);
    const options = { command: ':', workspace: '/', cwd: '/', policy: READ_ONLY };
    const { status } = await startHost(options, { PATH: `${tools}:${process.env.PATH}` }).report();
    expect(status.reason).toMatch(/AppArmor.*\/bwrap" flags=\(unconfined\) \{ userns, \}.*sudo apparmor_parser -r/);
  },
);
