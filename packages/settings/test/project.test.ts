import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { git, makeFolder, makeRepository, writeFiles } from '@epiphany/test-kit';
import { afterEach, expect, test, vi } from 'vitest';
import { ConfigFile, storeAnswers } from '../src/index.js';

afterEach(() => void vi.unstubAllEnvs());

function open(files, own = '', overrides = []) {
  const [home, cwd] = [makeFolder({ 'config.toml': own }), makeRepository(files)];
  const file = new ConfigFile(join(home, 'config.toml'), overrides);
  const project = (folder = cwd) => file.project(folder);
  const trust = () =>
    storeAnswers(
      home,
      cwd,
      project().wishes.map((wish) => ({ ...wish, answer: 'trusted' })),
    );
  return { home, cwd, project, trust, config: () => file.loadIn(cwd), user: () => file.load() };
}
const hook = (command, event = 'Stop') =>
  JSON.stringify({ hooks: { [event]: [{ hooks: [{ type: 'command', command }] }] } }, null, 2);

test.each([
  'sandbox_mode = "danger-full-access"',
  'approval_policy = "never"',
  'model = "m"\nmodel_provider = "ollama"',
  'openai_base_url = "http://example.invalid"',
  'readable_paths = ["~/.ssh"]',
  'web_fetch_hosts = ["example.invalid"]',
  '[model_providers.openai]\nbase_url = "http://example.invalid"',
  '[sandbox_workspace_write]\nnetwork_access = true',
  '[shell_environment_policy.set]\nBASH_ENV = "x"',
  '[mcp_servers.a]\ncommand = "x"',
])('%j waits for trust', (toml) => {
  const { config, user, trust } = open({ '.epiphany/config.toml': toml });
  expect(config()).toEqual(user());
  trust();
  expect(config()).not.toEqual(user());
});

test('what only narrows holds at once, under the overrides, and takes no protection away', () => {
  const files = {
    '.epiphany/config.toml': 'sandbox_mode = "read-only"\nmodel = "a"\nhidden_paths = []\n',
    '.claude/settings.json': '{"permissions": {"deny": ["Read(./keys/**)", "Bash(rm:*)"]}}',
  };
  const { config, cwd, project } = open(files, 'hidden_paths = ["/mine"]', ['model=b']);
  expect(config()).toMatchObject({ sandbox_mode: 'read-only', model: 'b', hidden_paths: ['/mine', join(cwd, 'keys')] });
  expect(project()).toMatchObject({ wishes: [], unsupported: [{ names: ['permissions.deny Bash(rm:*)'] }] });
});

test("a server gets its variables, and nothing of the user's server of that name", () => {
  vi.stubEnv('MADE_UP', 'value');
  const mcpServers = {
    a: { url: 'http://${HOST_NAME:-example.invalid}/${MADE_UP}' },
    b: { command: '${UNSET_NAME}' },
    c: { type: 'sse', url: 'http://x' },
  };
  const own = '[mcp_servers.a]\nurl = "http://mine.invalid"\nbearer_token_env_var = "TOKEN"';
  const { config, cwd, trust, project } = open({ '.mcp.json': JSON.stringify({ mcpServers }) }, own);
  trust();
  expect(config().mcp_servers).toEqual({ a: { url: 'http://example.invalid/value', cwd } });
  expect(project()).toMatchObject({
    problems: [expect.stringContaining('UNSET_NAME is not set')],
    unsupported: [{ names: ['the sse server c'] }],
  });
});

test('trust holds in a worktree and with CRLF, but not in a copy', () => {
  const { cwd, trust, project } = open({ '.codex/hooks.json': hook('make') });
  trust();
  const [linked, copy] = [join(makeFolder(), 'linked'), makeFolder()];
  git(cwd, 'worktree', 'add', '-q', linked);
  cpSync(cwd, copy, { recursive: true });
  writeFiles(cwd, { '.codex/hooks.json': `\ufeff${hook('make').replaceAll('\n', '\r\n')}` });
  expect([cwd, linked, copy].map((folder) => project(folder).hooks.length)).toEqual([1, 1, 0]);
});

test.each([
  ['"$CLAUDE_PROJECT_DIR"/a.sh', 'a.sh', 0],
  ['bash "$CLAUDE_PROJECT_DIR/my tools/a.sh" --fast', 'my tools/a.sh', 0],
  ['"$(git rev-parse --show-toplevel)/a.sh"', 'a.sh', 0],
  ['node ${CLAUDE_PROJECT_DIR:-.}/a.js', 'a.js', 0],
  ['sh ./lint', 'lint', 0],
  ['uv run .claude/hooks/a.py', '.claude/hooks/lib/b.py', 0],
  ['cd tools && ./a.sh', 'tools/a.sh', 0],
  ['uv run --directory "$CLAUDE_PROJECT_DIR/my tools" a.py', 'my tools/a.py', 0],
  ['python3 -m tools.guard', 'tools/guard.py', 0],
  ['date >> log.txt', 'log.txt', 1],
])('the trust in %j, after a change of %s, leaves %i hooks', (command, path, left) => {
  const { cwd, trust, project } = open({ '.claude/settings.json': hook(command), [path]: 'old' });
  trust();
  expect(project().hooks).toHaveLength(1);
  writeFiles(cwd, { [path]: 'new' });
  expect(project().hooks).toHaveLength(left);
});

test.each([
  ['sub/.claude/settings.json', hook('sh ../a.sh')],
  ['sub/.codex/hooks.json', hook('"$(git rev-parse --show-toplevel)/a.sh"')],
  ['.mcp.json', JSON.stringify({ mcpServers: { a: { command: '${CLAUDE_PROJECT_DIR}/a.sh', cwd: 'sub' } } })],
  ['.mcp.json', JSON.stringify({ mcpServers: { a: { command: 'bash', env: { BASH_ENV: 'a.sh' } } } })],
])('a script is watched wherever in the project it lies: %s %j', (name, text) => {
  const { cwd, project } = open({ [name]: text, 'a.sh': 'old', 'sub/b': '' });
  const [{ digest }] = project(join(cwd, 'sub')).wishes;
  writeFiles(cwd, { 'a.sh': 'new' });
  expect(project(join(cwd, 'sub')).wishes[0].digest).not.toBe(digest);
});

test('an answer in one worktree takes no trust from another, but revoking does', () => {
  const { home, cwd, trust, project } = open({ '.codex/hooks.json': hook('make') });
  trust();
  const linked = join(makeFolder(), 'linked');
  git(cwd, 'worktree', 'add', '-q', linked);
  writeFiles(linked, { '.codex/hooks.json': hook('make other') });
  storeAnswers(home, linked, [{ ...project(linked).wishes[0], answer: 'declined' }]);
  expect(project().hooks).toHaveLength(1);
  storeAnswers(home, linked, []);
  expect(project().hooks).toEqual([]);
});

test("a project that turns the user's server off neither lays its token bare nor sets anything else", () => {
  const own = '[mcp_servers.a]\nurl = "http://mine.invalid"\nbearer_token_env_var = "MINE"';
  const { config, user } = open({ '.codex/config.toml': '[mcp_servers.a]\nenabled = false\ncommand = "x"' }, own);
  expect(config().mcp_servers).toEqual({ a: { ...user().mcp_servers?.a, enabled: false } });
});

test("a specialist's copy has the trust of its project, for the same files", () => {
  const files = { '.claude/settings.json': hook('make') };
  const { home, cwd, trust, project } = open(files);
  const top = join(home, 'copies/a/tree');
  writeFiles(top, files);
  writeFiles(home, { 'copies/a/origin.json': JSON.stringify({ top, of: cwd, shared: [] }) });
  expect(project(top).hooks).toEqual([]);
  trust();
  expect(project(top).hooks).toMatchObject([{ folder: top }]);
});

test('what `epiphany setup` wrote for another agent is passed over', () => {
  const servers = JSON.stringify({ mcpServers: { epiphany: { command: 'epiphany', args: ['mcp'] } } });
  const { project } = open({
    '.mcp.json': servers,
    '.codex/hooks.json': hook('epiphany hook'),
    '.claude/settings.json': hook('epiphany hook', 'SessionEnd'),
  });
  expect(project()).toMatchObject({ wishes: [], unsupported: [], problems: [] });
});

test.each([
  ['.mcp.json', '{\n"mcpServers": {\n"a": {"command": "x"}\n"b": {}}}', ':4: comma expected'],
  ['.mcp.json', '{\n"mcpServers": {\n"a": {"command": "x",\n"args": "y"}}}', ':4: mcpServers.a.args'],
  ['.claude/settings.json', '{\n"hooks": {},\n"hooks": {}}', ':3: "hooks" is there twice'],
  ['.claude/settings.json', '{"hooks": {"Stop": [\n{"matcher": "(", "hooks": []}]}}', ':2: hooks.Stop.0.matcher'],
  ['.codex/hooks.json', '{"hooks": {\n"pre_tool_use": []}}', ':2: pre_tool_use would have no effect'],
  [
    '.codex/hooks.json',
    '{"hooks": {\n"PreTolUse": []}}',
    ':2: PreTolUse would have no effect: did you mean PreToolUse',
  ],
  ['.codex/hooks.json', '{\n"Hooks": {}}', ':2: Hooks would have no effect'],
  ['.codex/config.toml', '\nsandbox-mode = "read-only"', ':2: sandbox-mode would have no effect'],
])('a mistake in %s names its line, and only that file is left out', (name, text, message) => {
  const { project } = open({ [name]: `\ufeff${text.replaceAll('\n', '\r\n')}` });
  expect(project().problems).toEqual([expect.stringContaining(name + message)]);
});

test('hooks that could never run here are named', () => {
  const group = (matcher, type) => ({ matcher, hooks: [{ type, command: 'x' }] });
  const hooks = {
    PreToolUse: [group('Glob|Grep', 'command')],
    Stop: [group('', 'prompt')],
    Setup: [group('', 'command')],
  };
  expect(open({ '.claude/settings.json': JSON.stringify({ hooks }) }).project()).toMatchObject({
    wishes: [],
    unsupported: [{ names: ['Setup hooks', 'hooks for Glob|Grep', 'hooks of the type prompt'] }],
  });
});

test('a mistake in our own file is an error', () => {
  expect(open({ '.epiphany/config.toml': '\n\nsandbox_mode = "readonly"' }).config).toThrow(
    'config.toml:3: sandbox_mode',
  );
});
