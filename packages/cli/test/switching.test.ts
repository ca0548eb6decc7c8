import { once } from 'node:events';
import { existsSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, makeFolder, readText, writeFiles } from '@epiphany/test-kit';
import { textsIn } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { KEYS, openTerminal } from './terminal.js';
import { newUser, userWithModel } from './user.js';

const hook = (command) => ({ hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command', command }] }] } });
const PROJECT = {
  'CLAUDE.md': 'Use tabs.',
  '.claude/commands/fix-it.md': '---\ndescription: Mends a bug\n---\nFix bug $1.',
  '.claude/settings.json': JSON.stringify({ ...hook('touch first'), statusLine: {} }),
};

test('the chat says what it loaded, asks once for trust and again after a change, and runs a command from a file', async () => {
  const user = await userWithModel(['Fixed.', 'Again.'], PROJECT);
  const chat = openTerminal(user);
  await chat.sees('Loaded CLAUDE.md, 1 command · 1 not trusted · 1 unsupported');
  await chat.sees(/touch first[^]*Trust it\?/);
  chat.press('y');
  await chat.sees('Loaded CLAUDE.md, 1 command, 1 hook');
  chat.press('/fix');
  await chat.sees('Mends a bug');
  chat.submit('-it 7');
  await chat.sees('Fixed.');
  await chat.loses('Esc');
  expect(textsIn(user.model.requests[0]).at(-1)).toBe('Fix bug 7.');

  writeFiles(user.cwd, { '.claude/settings.json': JSON.stringify(hook('touch second')) });
  chat.submit('more');
  await chat.sees(/touch second[^]*Trust it\?/);
  chat.press('why');
  chat.press(KEYS.enter);
  await chat.sees('Again.');
  expect(['first', 'second'].map((name) => existsSync(join(user.cwd, name)))).toEqual([true, false]);
  expect((await user.json('trust', '--dry-run')).wishes).toMatchObject([{ answer: 'declined' }]);
});

test('the chat warns once, finds a command with a dot, keeps plan mode through trust, and stops a hook at Esc', async () => {
  const user = await userWithModel(['One.', 'Two.'], {
    'CLAUDE.md': '@gone.md',
    '.claude/commands/kit.spec.md': 'Specify $ARGUMENTS.',
    '.claude/commands/tasks.md': 'Mine',
  });
  writeFiles(user.env.EPIPHANY_HOME, {
    'hooks.json': JSON.stringify(hook('if grep -q slow; then touch waits; sleep 60; fi')),
  });
  const chat = openTerminal(user);
  await chat.sees('gone.md is left out');
  chat.submit('/plan');
  await chat.sees('Plan mode is on');
  writeFiles(user.cwd, { '.epiphany/config.toml': 'developer_instructions = "Be brief."' });
  chat.submit('/kit.spec login');
  await chat.sees('Trust it?');
  chat.press('y');
  await chat.sees('One.');
  await chat.loses('Esc');
  expect(textsIn(user.model.requests[0]).join()).toMatch(/Be brief.*plan mode.*Specify login.$/is);
  chat.submit('/health.json fails');
  await chat.sees('Two.');
  await chat.loses('Esc');
  chat.submit('/help');
  await chat.sees('/project:tasks');
  chat.submit('slow');
  await chat.sees('Sending');
  await eventually(() => existsSync(join(user.cwd, 'waits')));
  chat.press(KEYS.escape);
  await chat.sees('The message was not sent');
  expect(chat.text().match(/gone.md is left out/g)).toHaveLength(1);
});

test('exec says what it skipped, until `trust`', async () => {
  const user = await userWithModel(['One.', 'Two.'], PROJECT);
  expect((await user.run('exec', '/fix-it 8')).stderr).toMatch(/Skipped.*hook UserPromptSubmit.*epiphany trust/);
  expect(textsIn(user.model.requests[0]).at(-1)).toBe('Fix bug 8.');
  expect((await user.run('trust')).stdout).toMatch(/touch first.*Unsupported in .claude\/settings.json: statusLine/s);
  expect(existsSync(join(user.cwd, 'first'))).toBe(false);
  expect((await user.run('exec', 'go')).stderr).not.toContain('Skipped');
  expect(existsSync(join(user.cwd, 'first'))).toBe(true);
  expect((await user.json('trust', '--revoke')).hooks).toEqual([]);
});

test('Ctrl+C ends exec while a hook holds up its message', async () => {
  const user = await userWithModel();
  writeFiles(user.home, { 'hooks.json': JSON.stringify(hook('touch waits; sleep 60')) });
  const child = user.start('exec', 'go');
  child.stdin.end();
  await eventually(() => existsSync(join(user.cwd, 'waits')));
  child.kill('SIGINT');
  expect([await once(child, 'exit'), user.model.requests]).toEqual([[130, null], []]);
});

const THEIRS = {
  '.codex/config.toml':
    'model = "m"\npersonality = "friendly"\nnotify = ["x"]\n[mcp_servers.docs]\ncommand = "docs"\nenv = { API_TOKEN = "made-up-4f9a8b7c6d5e" }\n' +
    '[shell_environment_policy]\ninherit = "core"\n[profiles.p.shell_environment_policy.set]\nP_TOKEN = "made-up-1a2b3c4d5e6f"\n',
  '.claude/settings.json': JSON.stringify({
    ...hook('true "Authorization: Bearer made-up-7a8b9c0d1e2f"'),
    env: { STAGE: 'dev' },
  }),
  '.claude.json': JSON.stringify({
    mcpServers: { web: { type: 'http', url: 'http://web.invalid', headers: { Authorization: 'Bearer ${WEB}' } } },
  }),
};

test("import previews both agents' settings without their secrets, and adds only what is new", async () => {
  const user = newUser();
  const own = '# Mine\npersonality = "pragmatic"\n\n[mcp_servers.own]\ncommand = "own"\n';
  const home = (user.env.EPIPHANY_HOME = makeFolder({ 'config.toml': own }));
  writeFiles(user.home, THEIRS);
  const { stderr } = await user.run('import');
  expect(stderr).toMatch(
    /mcp_servers.docs.*masked:API_TOKEN.*notify, personality \(yours stays\).*"bearer_token_env_var":"WEB"/s,
  );
  expect(stderr).not.toContain('made-up');
  expect(readText(home, 'config.toml')).toBe(own);

  expect((await user.run('import', '--yes')).code).toBe(0);
  expect(await user.json('trust')).toMatchObject({
    hooks: ['UserPromptSubmit'],
    servers: expect.arrayContaining(['own', 'docs', 'web']),
  });
  expect(readText(home, 'config.toml')).toMatch(/^# Mine\npersonality = "pragmatic"\n[^[]*model_provider = "openai"/);
  expect(readText(home, 'config.toml')).toMatch(/inherit = "core"[^]*STAGE = "dev"/);
  expect(statSync(join(home, 'hooks.json')).mode & 0o077).toBe(0);
  expect((await user.run('import', '--yes')).stdout).toContain('no new settings');
  for (const [name, text] of Object.entries(THEIRS)) expect(readText(user.home, name)).toBe(text);
});

test("import does not write through a link into an agent's home", async () => {
  const user = newUser();
  writeFiles(user.home, THEIRS);
  symlinkSync(join(user.home, '.codex/config.toml'), join(user.home, 'config.toml'));
  expect(await user.run('import', 'claude', '--yes')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('only read'),
  });
  expect(readText(user.home, '.codex/config.toml')).toBe(THEIRS['.codex/config.toml']);
});
