import { execFileSync } from 'node:child_process';
import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml } from '@decimalturn/toml-patch';
import { makeFolder, readText, writeFiles } from '@epiphany/test-kit';
import fc from 'fast-check';
import { parse as parseJsonc } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { hosts } from '../src/setup/hosts.js';
import { planInstall, planRemoval } from '../src/setup/plan.js';
import { newUser } from './user.js';

const SETTINGS = '.claude/settings.json';
const CONFIG = '.codex/config.toml';
const OURS = { hooks: [{ type: 'command', command: 'epiphany hook', timeout: 1800 }] };

/** Installs twice and removes, and gives the file as it was in between. */
function roundTrip(path: string, text: string, root = makeFolder()): string {
  const host = path.startsWith('.codex') ? hosts.codex : hosts.claude;
  const carryOut = (edits) => writeFiles('/', Object.fromEntries(edits.map((edit) => [edit.path, edit.after])));
  writeFiles(root, { [path]: text });
  carryOut(planInstall(root, host, ['epiphany']));
  const installed = readText(root, path);
  expect(planInstall(root, host, ['epiphany'])).toEqual([]);
  carryOut(planRemoval(root, host));
  expect(readText(root, path)).toBe(text);
  return installed;
}

describe("the rest of the user's file stays byte for byte", () => {
  const json = `{
    // Why not.
    "permissions": {"allow": ["Bash(ls)"]},
    "hooks": {
        "Stop": [{ "hooks": [{ "type": "command", "command": "say done" }] }]
    },
    "model": "opus" // The last word.
}
`;
  const toml =
    '# Mine.\nmodel = "x"  # why\n\n[mcp_servers.other]\n  command = "a"\n\n[features]\nratio = 1.0\n# The end.\n';
  const savings = Object.entries({
    'as it is': (text) => text,
    'with CRLF': (text) => text.replaceAll('\n', '\r\n'),
    'with a BOM': (text) => `\uFEFF${text}`,
    'with tabs': (text) => text.replaceAll('    ', '\t'),
    'with no last newline': (text) => text.trimEnd(),
    'with a trailing comma': (text) => text.replace('"opus"', '"opus",'),
  });

  test.each(savings)('JSON %s', (_name, save) => {
    const installed = roundTrip(SETTINGS, save(json));
    expect(parseJsonc(installed).hooks.Stop).toMatchObject([{ hooks: [{ command: 'say done' }] }, OURS]);
    expect(installed).toContain(save('\n        "SessionStart": [\n            {\n').replace('\uFEFF', ''));
  });

  test.each(savings.slice(0, 5))('TOML %s', (_name, save) => {
    const installed = roundTrip(CONFIG, save(toml));
    expect(parseToml(installed).mcp_servers).toMatchObject({ other: {}, epiphany: { args: ['mcp'] } });
    expect(/(?<!\r)\n/.test(installed)).toBe(!save(toml).includes('\r'));
  });

  test.each([
    'mcp_servers = { a = { command = "a" } }\n',
    '[mcp_servers]\na.command = "a"\n',
    '# Only this.\n',
    'a = 1  \r\nb = 2\n[c] \nd = 3\t\r\n',
  ])('TOML such as %j', (text) =>
    expect(parseToml(roundTrip(CONFIG, text)).mcp_servers.epiphany.command).toBe('epiphany'),
  );

  test('any JSON settings, at any indent', () => {
    const root = makeFolder();
    const others = fc.dictionary(fc.stringMatching(/^[a-g]{1,5}$/), fc.jsonValue({ maxDepth: 2 }), { minKeys: 1 });
    const property = fc.property(others, fc.constantFrom('', '  ', '\t'), (settings, indent) => {
      const text = JSON.stringify(settings, null, indent);
      const { hooks, ...rest } = JSON.parse(roundTrip(SETTINGS, text, root));
      expect([hooks.Stop, rest]).toEqual([[OURS], JSON.parse(text)]);
    });
    fc.assert(property, { seed: 7, numRuns: 20 });
  });
});

test('an earlier set-up is brought up to date, and keeps what the user added to it', () => {
  const Stop = [
    { hooks: [{ command: "/old/node '/old place/epiphany.js' hook", timeout: 5 }, { command: 'a && epi hook' }] },
  ];
  const root = makeFolder({
    [SETTINGS]: JSON.stringify({ hooks: { Stop } }),
    '.mcp.json': JSON.stringify({ mcpServers: { epiphany: { command: '/old/node', args: ['x'], env: { A: '1' } } } }),
  });
  const [settings, servers] = planInstall(root, hosts.claude, ['epiphany']).map(({ after }) => JSON.parse(after));
  expect(settings.hooks.Stop).toEqual([
    { hooks: [{ command: 'epiphany hook', timeout: 5 }, { command: 'a && epi hook' }] },
  ]);
  expect(servers.mcpServers).toEqual({ epiphany: { command: 'epiphany', args: ['mcp'], env: { A: '1' } } });
  expect(JSON.parse(planRemoval(root, hosts.claude)[0].after).hooks.Stop).toEqual([
    { hooks: [{ command: 'a && epi hook' }] },
  ]);
});

test.each([
  [SETTINGS, '{\n"a": 1\n"b": 2}', 'line 3: comma expected'],
  [SETTINGS, '{"hooks": {},\n"hooks": {}}', 'line 2: "hooks" is there twice'],
  [SETTINGS, '{"hooks": []}', 'hooks: '],
  [SETTINGS, '[]', 'its top level'],
  [SETTINGS, Buffer.from('\uFEFF{}', 'utf16le'), 'UTF-16'],
  [CONFIG, 'a = 1\nb = ?\n', '\\(2, '],
  [CONFIG, 'mcp_servers = 1', 'mcp_servers: '],
])('%s holding %j is refused, with the reason', (path, text, reason) => {
  const plan = () => planInstall(makeFolder({ [path]: text }), path === CONFIG ? hosts.codex : hosts.claude, ['epi']);
  expect(plan).toThrow(new RegExp(`${path}: .*${reason}`, 's'));
});

test('setup shows the change, installs a command that runs, and can take it all out again', async () => {
  const user = newUser();
  const before = readdirSync(user.cwd);
  expect((await user.run('setup', 'codex', '--dry-run')).stdout).toContain('+[mcp_servers.epiphany]');
  expect(readdirSync(user.cwd)).toEqual(before);

  await user.run('-C', 'src', 'setup', 'codex');
  const { command } = JSON.parse(readText(user.cwd, '.codex/hooks.json')).hooks.SessionStart[0].hooks[0];
  const input = JSON.stringify({ hook_event_name: 'SessionStart', session_id: 'a', cwd: user.cwd });
  expect(String(execFileSync('sh', ['-c', command], { input, env: user.env }))).toContain('<epiphany_state>');

  expect((await user.run('setup', 'codex', '--remove')).stdout).toContain('-[mcp_servers.epiphany]');
  expect(readdirSync(user.cwd)).toEqual(before);
});

test('one file that does not parse leaves the other alone too, and a link stays a link', async () => {
  const user = newUser({ [SETTINGS]: '{}', '.mcp.json': '{' });
  expect(await user.run('setup', 'claude')).toMatchObject({ code: 2, stderr: expect.stringContaining('.mcp.json') });
  expect(readText(user.cwd, SETTINGS)).toBe('{}');

  writeFiles(user.cwd, { '.mcp.json': null, 'shared.json': '{"a": 1}' });
  chmodSync(join(user.cwd, 'shared.json'), 0o600);
  symlinkSync('shared.json', join(user.cwd, '.mcp.json'));
  await user.run('setup', 'claude');
  expect(readText(user.cwd, 'shared.json')).toContain('"mcp"');
  expect(lstatSync(join(user.cwd, '.mcp.json')).isSymbolicLink()).toBe(true);
  expect(statSync(join(user.cwd, 'shared.json')).mode & 0o777).toBe(0o600);
});

test('a second run gives an earlier set-up the events, tools and limits that it lacks', () => {
  const old = { hooks: [{ type: 'command', command: 'epiphany hook', timeout: 30 }] };
  const root = makeFolder({
    [SETTINGS]: JSON.stringify({ hooks: { PostToolUse: [{ matcher: 'Edit|Mine', ...old }], Stop: [old] } }),
  });
  const { hooks } = JSON.parse(
    planInstall(root, hosts.claude, ['epiphany']).find(({ path }) => path.endsWith(SETTINGS)).after,
  );
  expect(hooks.PostToolUse).toMatchObject([{ matcher: expect.stringMatching(/^Edit\|Mine\|.*Read/) }]);
  expect([hooks.Stop, hooks.SubagentStart.length]).toEqual([[OURS], 1]);
});
