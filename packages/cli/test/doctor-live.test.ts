import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { eventually, makeFolder } from '@epiphany/test-kit';
import { call } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { userWithModel } from './user.js';

const quoting = (pattern) => (request) => ({
  text: pattern.exec(request.raw)[1],
  usage: { input: 100, output: 5, cached: 80 },
});
const ticket = quoting(/ticket number is (\d+)/);

async function live(steps, ...args) {
  const user = await userWithModel(steps);
  user.env.TMPDIR = makeFolder();
  const { code, stdout, stderr } = await user.run('doctor', '--live', '--json', ...args);
  expect([...readdirSync(user.env.TMPDIR), ...readdirSync(user.home)].join()).not.toMatch(/doctor|sessions/);
  const findings = JSON.parse(stdout);
  return { code, stderr, findings, statuses: findings.map(({ name, status }) => `${name} ${status}`).join(', ') };
}

test('a model that does the work passes each step, with its tokens, and no MCP server is started', async () => {
  const edit = call('edit_file', { path: 'note.txt', old_string: 'draft', new_string: 'final' });
  const steps = [
    call('read_file', { path: 'note.txt' }),
    quoting(/code: (\d{6})/),
    edit,
    'Done.',
    ticket,
    'Gist.',
    ticket,
  ];
  const { code, stderr, statuses, findings } = await live(steps, '-c', 'mcp_servers.gone.command="/no/such/program"');
  expect([code, stderr, statuses]).toEqual([0, '', 'Tool ok, Edit ok, Turns ok, Cache ok, Compact ok, Spent ok']);
  expect(findings[2].detail).toContain('105 tokens');
  expect(findings.slice(0, -1).reduce((sum, { tokens }) => sum + tokens, 0)).toBe(findings.at(-1).tokens);
});

test('a model that only claims to have done the work does not pass', async () => {
  const { code, statuses } = await live(Array(5).fill('Done.'));
  expect([code, statuses]).toEqual([
    1,
    'Tool problem, Edit problem, Turns problem, Cache warning, Compact problem, Spent ok',
  ]);
});

test("a refused key ends it, with the server's words", async () => {
  const { findings } = await live([{ status: 401, body: { error: { message: 'Bad key.' } } }]);
  expect(findings).toMatchObject([{ status: 'problem', detail: expect.stringContaining('Bad key.') }, { tokens: 0 }]);
});

test('a compaction whose summary the server refuses does not pass', async () => {
  const refused = { status: 400, body: { error: { message: 'No.' } } };
  const { findings } = await live(['Done.', 'Done.', ticket, refused, ticket]);
  expect(findings[4]).toMatchObject({ status: 'problem', detail: expect.stringContaining('summary') });
});

test('an interrupt leaves no folder behind', async () => {
  const user = await userWithModel([{ text: 'Hm', stall: true }]);
  user.env.TMPDIR = makeFolder();
  const child = user.start('doctor', '--live');
  await eventually(() => user.model.requests.length === 1);
  child.kill('SIGINT');
  const [code] = await once(child, 'close');
  expect([code, readdirSync(user.env.TMPDIR).filter((name) => name.includes('doctor'))]).toEqual([130, []]);
});
