import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder, readText, requires } from '@epiphany/test-kit';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { sandboxStatus } from '../src/index.js';
import { eventually, FULL_ACCESS, isAlive, run, start, startHost, WORKSPACE_WRITE } from './running.js';

const confined = requires('a sandbox', (await sandboxStatus()).available, 'the tests of confined commands');
afterEach(() => vi.unstubAllEnvs());

describe.each(confined ? [FULL_ACCESS, WORKSPACE_WRITE] : [FULL_ACCESS])('a command under $type', (policy) => {
  it('gives its exit code, and both streams in the order written', async () => {
    const script = 'echo one; echo two >&2; echo three > /dev/stdout; echo four > /dev/stderr; exit 7';
    expect(await run(makeFolder(), script, { policy })).toEqual({ exitCode: 7, output: 'one\ntwo\nthree\nfour\n' });
  });

  it('reports death by a signal as a shell does', async () => {
    expect((await run(makeFolder(), 'kill -TERM $$', { policy })).exitCode).toBe(143);
  });

  it('runs in a folder with spaces, quotes and other scripts in its name', async () => {
    const name = `my "笔记" it's\n$HOME`;
    const workspace = join(makeFolder({ [`${name}/src/a`]: '' }), name);
    const cwd = join(workspace, 'src');
    expect((await run(workspace, 'touch b && pwd', { policy, cwd })).output).toBe(`${cwd}\n`);
  });

  it('has its input closed unless it has a terminal', async () => {
    const { running, heard } = await start(makeFolder(), 'cat; test -t 0 || echo closed; sleep 60', { policy });
    await eventually(heard).toBe('closed\n');
    expect(() => running.write('x')).toThrow('Start it with tty');
  });

  it('can be typed to in a terminal', async () => {
    const script = 'test -t 0 && read -r name < /dev/tty && echo "hello $name"; exit 4';
    const { running, heard } = await start(makeFolder(), script, { policy, tty: true });
    running.write('Zoë\n');
    expect(await running.exited).toBe(4);
    expect(heard()).toContain('hello Zoë\r\n');
  });

  it('decides for itself what Ctrl-C means', async () => {
    const script = 'trap "echo caught" INT; echo ready; until [ "$word" ]; do read -t 1 word; done; echo "then $word"';
    const { running, heard } = await start(makeFolder(), script, { policy, tty: true });
    await eventually(heard).toContain('ready');
    running.write('\x03');
    await eventually(heard).toContain('caught');
    running.write('more\n');
    expect(await running.exited).toBe(0);
    expect(heard()).toContain('then more');
  });

  it('delivers all that it printed to a terminal just before it exited', async () => {
    const { output } = await run(makeFolder(), 'seq 1 10000', { policy, tty: true });
    expect(output.trimEnd().split('\r\n')).toHaveLength(10_000);
  });

  it('exits although a background process holds its output open', async () => {
    expect(await run(makeFolder(), 'sleep 600 & echo started', { policy })).toEqual({
      exitCode: 0,
      output: 'started\n',
    });
  });

  it('fails with any part of a pipeline under pipefail, whatever the shell', async () => {
    const workspace = makeFolder();
    expect((await run(workspace, 'false | cat', { policy })).exitCode).toBe(0);
    expect((await run(workspace, 'false | cat', { policy, pipefail: true, shell: '/bin/sh' })).exitCode).toBe(1);
  });

  it.each([false, true])('sees no provider key, and other secrets only unconfined (login: %s)', async (login) => {
    const values = { MY_PROVIDER: 'key', GITHUB_TOKEN: 'token', TOKENIZER_PATH: 'harmless' };
    const exports = Object.entries(values).map(([name, value]) => `export ${name}=${value}\n`);
    const home = makeFolder({ '.bash_profile': exports.join('') });
    vi.stubEnv('HOME', home);
    if (!login) for (const [name, value] of Object.entries(values)) vi.stubEnv(name, value);
    const script = `printenv ${Object.keys(values).join('; printenv ')}`;
    const { output } = await run(home, script, { policy, login, hiddenEnv: ['MY_PROVIDER'] });
    expect(output).toBe(policy.type === 'dangerFullAccess' ? 'token\nharmless\n' : 'harmless\n');
  });

  it('reads the profile only as a login shell', async () => {
    const home = makeFolder({ '.bash_profile': 'export GREETING=hello\n' });
    vi.stubEnv('HOME', home);
    expect((await run(home, 'echo "[$GREETING]"', { policy })).output).toBe('[]\n');
    expect((await run(home, 'echo "[$GREETING]"', { policy, login: true })).output).toContain('[hello]');
  });

  it('streams the start of a flood, and keeps its start and its end', async () => {
    let streamed = '';
    const onOutput = (text: string) => (streamed += text);
    const { output } = await run(makeFolder(), 'echo first; yes 🙂 | head -n 2000000; echo last', { policy, onOutput });
    expect(output).toMatch(/^first\n🙂.*\n\[\.\.\. 99\d{5} bytes cut \.\.\.\]\n.*🙂\nlast\n$/su);
    expect(Buffer.byteLength(streamed)).toBeLessThan(1024 * 1024 + 100);
    expect(streamed).toMatch(/^first\n.*not shown \.\.\.\]\n$/s);
    expect(output + streamed).not.toContain('\ufffd');
  });
});

describe('a command that cannot be started', () => {
  it.each([
    ['x'.repeat(128 * 1024), '.', '128 KiB or longer'],
    ['echo \0', '.', 'NUL'],
    ['true', 'gone', 'no such folder'],
  ])('is refused with the reason (%#)', async (command, folder, reason) => {
    const workspace = makeFolder();
    await expect(run(workspace, command, { policy: FULL_ACCESS, cwd: join(workspace, folder) })).rejects.toThrow(
      reason,
    );
  });

  it('names a shell that is missing', async () => {
    const result = await run(makeFolder(), 'true', { policy: FULL_ACCESS, shell: '/no/such/shell' });
    expect(result).toEqual({ exitCode: 127, output: expect.stringContaining('/no/such/shell') });
  });

  it.runIf(process.platform === 'linux')('is never run unconfined for want of a sandbox', async () => {
    const workspace = makeFolder();
    const options = { command: ': > ran', workspace, cwd: workspace, policy: WORKSPACE_WRITE };
    expect(await startHost(options, { PATH: makeFolder() }).report()).toEqual({
      error: expect.stringContaining('cannot be confined'),
      status: { available: false, reason: expect.stringContaining('Install the bubblewrap package') },
    });
    expect(existsSync(join(workspace, 'ran'))).toBe(false);
  });
});

describe.each([false, true])('the processes of an unconfined command (tty: %s)', (tty) => {
  // A plain child, one that has dropped its environment, and an orphan in a process group of its own.
  const FAMILY = `trap '' HUP TERM; sleep 120 & echo $$ $! > list; env -i sleep 120 & echo $! >> list
    (set -m; sleep 120 & echo $! >> list); mv list pids`;
  const policy = FULL_ACCESS;

  async function family(workspace: string) {
    await eventually(() => existsSync(join(workspace, 'pids'))).toBe(true);
    const pids = readText(workspace, 'pids').trim().split(/\s+/).map(Number);
    expect(pids.slice(1).filter(isAlive)).toHaveLength(3);
    return () => pids.filter(isAlive);
  }

  it('end when it is killed, while those of another command go on', async () => {
    const [workspace, other] = [makeFolder(), makeFolder()];
    const { running } = await start(workspace, `${FAMILY}; wait`, { policy, tty });
    await start(other, `${FAMILY}; wait`, { policy, tty });
    const [living, others] = [await family(workspace), await family(other)];
    await running.kill();
    expect(running.exitCode).toBe(137);
    await eventually(living).toEqual([]);
    expect(others()).toHaveLength(4);
  });

  it('may run on after it exits, until it is killed', async () => {
    const workspace = makeFolder();
    const { running } = await start(workspace, FAMILY, { policy, tty });
    await running.exited;
    const living = await family(workspace);
    await running.kill();
    await eventually(living).toEqual([]);
  });

  it('end when the server is killed', async () => {
    const workspace = makeFolder();
    const { host } = startHost({ command: `${FAMILY}; wait`, workspace, cwd: workspace, policy, tty });
    const living = await family(workspace);
    host.kill('SIGKILL');
    await eventually(living).toEqual([]);
  });

  it('neither keep the server from exiting nor outlive it', async () => {
    const workspace = makeFolder();
    const command = `trap '' HUP; sleep 120 & echo $!`;
    const { output } = await startHost({ command, workspace, cwd: workspace, policy, tty }).report();
    expect(Number(output)).toBeGreaterThan(1);
    await eventually(() => isAlive(Number(output))).toBe(false);
  });
});
