import { once } from 'node:events';
import { eventually, readText, writeFiles } from '@epiphany/test-kit';
import { call, textsIn } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { openChat } from './terminal.js';
import { editNotes, userWithModel } from './user.js';

/** The parent starts one worker, which edits the notes and then never answers. */
async function withStalledWorker(...more) {
  const scripts = {
    worker: [editNotes(), { text: 'Thinking', stall: true }],
    parent: [...more, call('wait_agent', {})],
  };
  const either = (request) =>
    scripts[textsIn(request).join().includes('gave you the task') ? 'worker' : 'parent'].shift() ?? 'All done.';
  const user = await userWithModel([
    call('spawn_agent', { task_name: 'notes', message: 'Edit the notes.' }),
    ...Array(8).fill(either),
  ]);
  return { ...user, stalled: () => eventually(() => scripts.worker.length + scripts.parent.length === 0) };
}

test("after a kill, a worker's edit is kept, shown from the shell, and lands on resume", async () => {
  const user = await withStalledWorker(
    call('spawn_agent', { task_name: 'later', message: 'Wait.', depends_on: ['notes'] }),
  );
  const child = user.start('exec', 'go');
  child.stdin.end();
  await user.stalled();
  child.kill('SIGKILL');
  await once(child, 'close');

  expect(readText(user.cwd, 'notes.txt')).toBe('first\n');
  expect((await user.run('agents', 'notes')).stdout).toMatch(
    /notes worker · interrupted.*Edit the notes\..*\+ second/s,
  );
  expect(await user.run('agents', 'resume', 'notes')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('notes (worker): landed'),
  });
  expect(readText(user.cwd, 'notes.txt')).toBe('second\n');
});

test('the chat shows a specialist live, and /agents stops and lands it', async () => {
  const user = await withStalledWorker();
  const chat = await openChat(user);
  chat.submit('go');
  await user.stalled();
  await chat.sees(/▸ notes worker · running · [\d,]+ tokens · Writing/);
  chat.submit('/agents stop');
  await chat.finishes('All done.');
  await chat.sees('1 specialist unfinished');
  chat.submit('/agents notes');
  await chat.sees('Land its work');
  chat.press('l');
  await chat.finishes('notes (worker): landed');
  expect(readText(user.cwd, 'notes.txt')).toBe('second\n');
});

test("map update saves the mapper's changes", async () => {
  const graphs = (node) => ({ architecture: { nodes: [{ id: 'tax', ...node }] } });
  const user = await userWithModel([
    call('epiphany_update', { patch: { graphs: graphs({ purpose: 'Adds a fifth.' }) } }),
    'Mended.',
  ]);
  writeFiles(user.cwd, {
    '.epiphany/map.json': JSON.stringify({ format_version: 1, graphs: graphs({ title: 'Tax' }) }),
  });
  expect(await user.run('map', 'update')).toMatchObject({ code: 0, stdout: expect.stringContaining('Saved') });
  expect(readText(user.cwd, '.epiphany/map.json')).toContain('Adds a fifth.');
});
