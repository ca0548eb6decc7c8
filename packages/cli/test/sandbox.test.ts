import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { sandboxStatus } from '@epiphany/sandbox';
import { makeFolder, requires } from '@epiphany/test-kit';
import { shell } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { newUser, userWithModel } from './user.js';

const onLinux = process.platform === 'linux';
const confined = requires('a sandbox', (await sandboxStatus()).available, "the test of a thread's loopback");

test.runIf(confined && onLinux)(
  "a thread started in a subfolder reaches its own server, and keeps the top's AGENTS.md",
  async () => {
    const serve = `'${process.execPath}' -e "net.createServer((s) => s.end('served')).listen(3000, '127.0.0.1')"`;
    const ask = 'until cat < /dev/tcp/127.0.0.1/3000; do sleep 0.05; done 2> /dev/null';
    const steps = [shell(serve, { yield_time_ms: 0 }), shell(ask), 'Done.'];
    const user = await userWithModel(steps, { 'AGENTS.md': 'Use tabs.', 'apps/web/page': '' });
    expect(await user.run('exec', '-s', 'workspace-write', '--cd', 'apps/web', 'serve')).toMatchObject({ code: 0 });
    expect(user.model.requests.at(-1).raw).toMatch(/user's browser.*Use tabs\..*Output:\\nserved/);
  },
);

test.runIf(onLinux)('exec and doctor print the fix where AppArmor stops bubblewrap', async () => {
  const tools = makeFolder({ bwrap: '#!/bin/sh\necho "bwrap: setting up uid map: Permission denied" >&2; exit 1' });
  chmodSync(join(tools, 'bwrap'), 0o755);
  const user = await userWithModel(['Hello.']);
  user.env.PATH = `${tools}:${user.env.PATH}`;
  expect((await user.run('exec', '-s', 'workspace-write', 'hi')).stderr).toMatch(/AppArmor.*apparmor_parser/s);
  expect((await user.run('doctor')).stdout).toMatch(/AppArmor.*apparmor_parser/s);
});

test('a folder that cannot be made writable is refused at the start', async () => {
  const user = newUser();
  const { code, stderr } = await user.run('exec', '--add-dir', user.home, 'hi');
  expect([code, stderr]).toEqual([2, expect.stringContaining('cannot be made writable')]);
});
