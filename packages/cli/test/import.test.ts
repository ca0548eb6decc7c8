import { join } from 'node:path';
import { writeFiles } from '@epiphany/test-kit';
import { expect, test } from 'vitest';
import { newUser } from './user.js';

const [ID, PACKED] = ['1', '2'].map((digit) => `01900000-0000-7000-8000-00000000000${digit}`);
const timestamp = '2025-03-04T05:06:07.000Z';
const line = (type, payload) => `${JSON.stringify({ timestamp, type, payload })}\n`;

test('import codex finds the home in ~/.codex, names what it left out, and can be run again', async () => {
  const user = newUser();
  writeFiles(join(user.home, '.codex/sessions'), {
    [`rollout-2025-03-04T05-06-07-${ID}.jsonl`]: [
      line('session_meta', { id: ID, timestamp, cwd: user.cwd }),
      'not JSON\n',
      line('event_msg', { type: 'user_message', message: 'Hello' }),
    ].join(''),
    [`rollout-2025-03-04T05-06-07-${PACKED}.jsonl.zst`]: 'packed',
  });

  const first = await user.run('import', 'codex');
  expect(first).toMatchObject({ code: 1, stdout: expect.stringContaining('Imported 1 thread; 1 skipped.') });
  expect(first.stderr).toMatch(/Skipped .*2\.jsonl\.zst.*zstd -d/);
  expect(first.stderr).toMatch(/Left out 1 line of .*1\.jsonl that cannot be read: 2\./);
  expect(await user.json('import', 'codex')).toMatchObject({ imported: [], unchanged: [ID] });
  expect(await user.json('threads')).toMatchObject([{ id: ID, preview: 'Hello' }]);
});

test('import codex takes --from before CODEX_HOME, and says when there is nothing there', async () => {
  const user = newUser();
  user.env.CODEX_HOME = '/from/the/variable';
  expect(await user.run('import', 'codex')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('/from/the/variable'),
  });
  expect((await user.run('import', 'codex', '--from', 'src')).stderr).toContain(`no Codex threads in ${user.cwd}/src`);
});
