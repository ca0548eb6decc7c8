import { sandboxStatus } from '@epiphany/sandbox';
import { requires } from '@epiphany/test-kit';
import { shell } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { startRig } from './rig.js';

const confined = requires(
  'bubblewrap',
  process.platform === 'linux' && (await sandboxStatus()).available,
  'the test of a background server',
);

test.runIf(confined)('a server that was started with & answers the next command', async () => {
  const files = { 'serve.cjs': "require('net').createServer((s) => s.end('hi')).listen(3000, '127.0.0.1')" };
  const rig = await startRig({ files, sandbox: 'workspace-write' });
  await rig.turn(
    await rig.thread(),
    'Serve',
    shell(`nohup '${process.execPath}' serve.cjs > log 2>&1 &`, { yield_time_ms: 100 }),
    shell('for n in $(seq 200); do (cat < /dev/tcp/127.0.0.1/3000) 2>/dev/null && break; sleep 0.1; done'),
  );
  expect(rig.outputs()).toEqual([expect.stringContaining('Still running'), 'Exit code: 0\nOutput:\nhi']);
});
