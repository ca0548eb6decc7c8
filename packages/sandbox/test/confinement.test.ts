import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { type AddressInfo, createServer, type ListenOptions } from 'node:net';
import { join } from 'node:path';
import { git, makeFolder, makeRepository, readText, requires, writeFiles } from '@epiphany/test-kit';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { canWrite, looksBlocked, sandboxStatus } from '../src/index.js';
import { eventually, FULL_ACCESS, READ_ONLY, run, start, startHost, WORKSPACE_WRITE } from './running.js';

const status = await sandboxStatus();
const confined = requires('a sandbox', status.available, 'the tests of confinement');
const bubblewrap = status.available && status.kind === 'bubblewrap';
afterEach(() => vi.unstubAllEnvs());

/** Tries a write with a real command, and checks that `canWrite` foretold the result. */
async function writes(workspace: string, path: string, { policy = WORKSPACE_WRITE, protectedPaths = [] } = {}) {
  const foretold = canWrite(policy, workspace, join(workspace, path), protectedPaths);
  const { exitCode } = await run(workspace, `mkdir -p "$(dirname '${path}')" && echo new >> '${path}'`, {
    policy,
    protectedPaths,
  });
  const written = existsSync(join(workspace, path)) && readText(workspace, path).endsWith('new\n');
  expect({ path, foretold, succeeded: exitCode === 0 }).toEqual({ path, foretold: written, succeeded: written });
  return written;
}

describe.runIf(confined)('writing under workspace-write', () => {
  it('works in the workspace and in other writable roots, but not beside them', async () => {
    const workspace = join(makeFolder({ 'app/a': '', 'app-two/a': '', 'extra/a': '' }), 'app');
    const policy = { ...WORKSPACE_WRITE, writableRoots: [join(workspace, '../extra'), '/no/such/root'] };
    expect(await writes(workspace, 'src/deep/a', { policy })).toBe(true);
    expect(await writes(workspace, '../extra/b', { policy })).toBe(true);
    expect(await writes(workspace, '../extra/.git/config', { policy })).toBe(false);
    expect(await writes(workspace, '../app-two/a', { policy })).toBe(false);
    expect(await writes(workspace, '../beside', { policy })).toBe(false);
    expect((await run(workspace, 'ls ..')).output).toBe('app\napp-two\nextra\n');
  });

  it('does not follow a link out of the workspace', async () => {
    const workspace = join(makeFolder({ 'app/a': '', 'outside/a': '' }), 'app');
    symlinkSync('../outside', join(workspace, 'folder'));
    symlinkSync('../outside/missing', join(workspace, 'dangling'));
    expect(await writes(workspace, 'folder/a')).toBe(false);
    expect(await writes(workspace, 'dangling')).toBe(false);
    const policy = { ...WORKSPACE_WRITE, writableRoots: [join(workspace, 'folder')] };
    expect(await writes(workspace, 'folder/a', { policy })).toBe(false);
  });

  it('works in a workspace that is named through a link', async () => {
    const parent = makeFolder({ 'real/a': '' });
    symlinkSync('real', join(parent, 'link'));
    expect(await writes(join(parent, 'link'), 'b')).toBe(true);
  });

  it('leaves .git and .epiphany readable but unchanged', async () => {
    const workspace = makeRepository({ '.epiphany/map.json': '{}' });
    expect(await writes(workspace, '.git/hooks/pre-commit')).toBe(false);
    expect(await writes(workspace, '.epiphany/map.json')).toBe(false);
    expect((await run(workspace, 'mv .git old || mv .epiphany old')).exitCode).not.toBe(0);
    expect((await run(workspace, 'touch b; git status --short')).output).toBe('?? b\n');
    const { exitCode, output } = await run(workspace, 'git add b');
    expect(looksBlocked(exitCode, output)).toBe(true);
  });

  it('cannot create .git, .epiphany or a protected path, and leaves nothing in their place', async () => {
    const workspace = makeFolder();
    const protectedPaths = [join(workspace, 'config/home')];
    for (const path of ['.git/config', '.epiphany/map.json', 'config/home/config.toml']) {
      expect(await writes(workspace, path, { protectedPaths })).toBe(false);
    }
    expect(readdirSync(workspace)).toEqual([]);
  });

  it('still guards a missing .git after another command has come and gone', async () => {
    const workspace = makeFolder();
    const script = 'echo ready; until [ -e go ]; do sleep 0.02; done; mkdir -p .git/hooks';
    const first = await start(workspace, 'echo ready; sleep 60');
    await eventually(first.heard).toBe('ready\n');
    const second = await start(workspace, script);
    await eventually(second.heard).toBe('ready\n');
    await first.running.kill();
    writeFiles(workspace, { go: '', '.epiphany/map.json': 'saved meanwhile' });
    expect(await second.running.exited).not.toBe(0);
    expect(readdirSync(workspace, { recursive: true, encoding: 'utf8' }).sort()).toEqual([
      '.epiphany',
      '.epiphany/map.json',
      'go',
    ]);
  });

  it('cannot free a protected path by renaming the folder above it', async () => {
    const workspace = makeFolder({ 'config/home/config.toml': '' });
    const protectedPaths = [join(workspace, 'config/home')];
    expect(await writes(workspace, 'config/other', { protectedPaths })).toBe(true);
    expect((await run(workspace, 'mv config moved', { protectedPaths })).exitCode).not.toBe(0);
  });

  it("leaves a worktree's git folders alone, even inside a writable root", async () => {
    const parent = makeFolder({ 'main/a': '' });
    git(join(parent, 'main'), 'init', '-q');
    git(join(parent, 'main'), 'commit', '-q', '--allow-empty', '-m', 'Start');
    git(join(parent, 'main'), 'worktree', 'add', '-q', '../linked');
    const workspace = join(parent, 'linked');
    const policy = { ...WORKSPACE_WRITE, writableRoots: [parent] };
    for (const path of ['.git', '../main/.git/config', '../main/.git/worktrees/linked/HEAD']) {
      expect(await writes(workspace, path, { policy })).toBe(false);
    }
    expect(await writes(workspace, '../main/a', { policy })).toBe(true);
  });

  it('lets git read a repository that lies above the workspace or elsewhere', async () => {
    const repository = makeRepository({ 'app/a': '' });
    const linked = join(makeFolder(), 'linked');
    git(repository, 'worktree', 'add', '-q', linked);
    expect((await run(join(linked, 'app'), 'git log --format=%s; git status --short')).output).toBe('Start\n');
  });

  it("leaves a submodule's git folder alone", async () => {
    const workspace = makeRepository();
    git(workspace, '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', makeRepository({ a: '' }), 'my lib');
    expect(await writes(workspace, 'my lib/a')).toBe(true);
    expect(await writes(workspace, 'my lib/.git')).toBe(false);
    expect(await writes(workspace, '.git/modules/my lib/config')).toBe(false);
    writeFiles(workspace, { '.gitmodules': `\ufeff${readText(workspace, '.gitmodules').replaceAll('\n', '\r\n')}` });
    expect(await writes(workspace, 'my lib/.git')).toBe(false);
  });
});

describe.runIf(confined)('read-only', () => {
  it('reads, and writes nothing', async () => {
    const workspace = makeFolder({ a: 'text\n' });
    const { exitCode, output } = await run(workspace, 'cat a 2> /dev/null && touch b', { policy: READ_ONLY });
    expect(output).toMatch(/^text\n/);
    expect(looksBlocked(exitCode, output)).toBe(true);
    expect(readdirSync(workspace)).toEqual(['a']);
  });
});

describe.runIf(bubblewrap)('temporary files', () => {
  it('last from one command to the next without reaching the real /tmp', async () => {
    const [workspace, file] = [makeFolder(), `/tmp/${randomUUID()}`];
    await run(workspace, `echo kept > ${file}`);
    expect((await run(workspace, `cat ${file}`)).output).toBe('kept\n');
    expect(existsSync(file)).toBe(false);
    expect(canWrite(WORKSPACE_WRITE, workspace, file)).toBe(false);
  });

  it('do not hide a real file that the command names', async () => {
    const file = join(makeFolder({ log: 'real\n' }), 'log');
    expect(await run(makeFolder(), `cat ${file}; (echo changed > ${file}) 2> /dev/null`)).toEqual({
      exitCode: 1,
      output: 'real\n',
    });
  });

  it.each([
    [false, false, 'tmp\ntmpdir\n'],
    [true, false, 'tmpdir\n'],
    [false, true, 'tmp\n'],
    [true, true, ''],
  ])('follow excludeSlashTmp: %s and excludeTmpdirEnvVar: %s', async (excludeSlashTmp, excludeTmpdirEnvVar, output) => {
    const [workspace, real] = [makeFolder(), makeFolder()];
    vi.stubEnv('TMPDIR', real);
    const script = `exec 2> /dev/null; touch /tmp/${randomUUID()} && echo tmp; touch "$TMPDIR/a" && echo tmpdir`;
    const policy = { ...WORKSPACE_WRITE, excludeSlashTmp, excludeTmpdirEnvVar };
    expect((await run(workspace, script, { policy })).output).toBe(output);
    expect(readdirSync(real)).not.toContain('a');
  });
});

describe.runIf(confined)('a listener', () => {
  async function reachable(address: ListenOptions, policy: typeof WORKSPACE_WRITE | typeof READ_ONLY, folder: string) {
    const server = createServer((socket) => socket.end('hello')).listen(address);
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const target = address.path ? address : { ...address, port: (server.address() as AddressInfo).port };
    writeFiles(folder, { 'connect.cjs': `require('net').connect(${JSON.stringify(target)}).pipe(process.stdout)` });
    const { exitCode, output } = await run(folder, `'${process.execPath}' connect.cjs`, { policy });
    expect(output === 'hello' || looksBlocked(exitCode, output)).toBe(true);
    return output === 'hello';
  }

  it.each([
    ['workspace-write', WORKSPACE_WRITE, false],
    ['read-only', READ_ONLY, false],
    ['network access', { ...WORKSPACE_WRITE, networkAccess: true }, true],
  ])('is reached on TCP only with network access, and on a Unix socket never (%s)', async (_, policy, expected) => {
    const folder = makeFolder();
    expect(await reachable({ host: '127.0.0.1', port: 0 }, policy, folder)).toBe(expected);
    expect(await reachable({ path: join(folder, 'socket') }, policy, folder)).toBe(false);
    if (bubblewrap) expect(await reachable({ path: `\0${randomUUID()}` }, policy, folder)).toBe(false);
  });

  it.runIf(bubblewrap)('that the command starts on loopback serves it, and its child processes work', async () => {
    const workspace = makeFolder({
      'serve.cjs': `const net = require('net');
        const server = net.createServer((socket) => {
          socket.end(require('child_process').execSync('echo served'));
          server.close();
        });
        server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').pipe(process.stdout));`,
    });
    expect((await run(workspace, `'${process.execPath}' serve.cjs`)).output).toBe('served\n');
  });
});

describe.runIf(bubblewrap)('the processes of a confined command', () => {
  it("cannot read the server's environment through /proc", async () => {
    const workspace = makeFolder();
    const command = 'cat /proc/[0-9]*/environ | tr "\\0" "\\n" | grep ^SAMPLE_ | sort -u';
    const env = { SAMPLE_API_KEY: 'made-up-secret', SAMPLE_SETTING: 'plain' };
    const { output } = await startHost({ command, workspace, cwd: workspace, policy: WORKSPACE_WRITE }, env).report();
    expect(output).toBe('SAMPLE_SETTING=plain\n');
  });

  it.each([false, true])("do not inherit another command's terminal (tty: %s)", async (tty) => {
    const workspace = makeFolder();
    await start(workspace, 'sleep 60', { policy: FULL_ACCESS, tty: true });
    const { output } = await run(workspace, 'ls -l /proc/self/fd/', { tty });
    expect(output).toContain(' 2 -> ');
    expect(output).not.toContain('ptmx');
  });

  // Their pids mean nothing outside, so a lock that they all inherit shows whether any is left.
  const DAEMON = 'exec 3> lock; flock 3; setsid env -i sleep 120 > /dev/null 2>&1 & touch ready';
  const locked = (workspace: string) => spawnSync('flock', ['-n', join(workspace, 'lock'), 'true']).status !== 0;
  const ready = async (workspace: string) => {
    await eventually(() => existsSync(join(workspace, 'ready'))).toBe(true);
    expect(locked(workspace)).toBe(true);
  };

  it('end when it exits', async () => {
    const workspace = makeFolder();
    expect((await run(workspace, DAEMON)).exitCode).toBe(0);
    expect(locked(workspace)).toBe(false);
  });

  it.each([false, true])('end when it is killed (tty: %s)', async (tty) => {
    const workspace = makeFolder();
    const { running } = await start(workspace, `${DAEMON}; sleep 120`, { tty });
    await ready(workspace);
    await running.kill();
    await eventually(() => locked(workspace)).toBe(false);
  });

  it('end when the server is killed, and no litter is left', async () => {
    const [workspace, temporary] = [join(makeFolder(), "it's\nmine"), makeFolder()];
    mkdirSync(workspace);
    const options = { command: `${DAEMON}; sleep 120`, workspace, cwd: workspace, policy: WORKSPACE_WRITE };
    const { host } = startHost(options, { TMPDIR: temporary, TSX_DISABLE_CACHE: '1' });
    await ready(workspace);
    const scratch = () => readdirSync(temporary).filter((name) => name.startsWith('epiphany'));
    expect(scratch()).toHaveLength(1);
    host.kill('SIGKILL');
    await eventually(() => locked(workspace)).toBe(false);
    await eventually(() => readdirSync(workspace).sort()).toEqual(['lock', 'ready']);
    await eventually(scratch).toEqual([]);
  });
});
