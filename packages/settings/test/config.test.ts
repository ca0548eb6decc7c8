import { homedir } from 'node:os';
import { join } from 'node:path';
import { makeFolder, writeFiles } from '@epiphany/test-kit';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { ConfigFile } from '../src/config/load.js';
import { expandDottedKeys } from '../src/config/overrides.js';
import { environmentRules } from '../src/config/protection.js';
import { defaultProviderId, resolveProvider, secretVariables } from '../src/config/providers.js';
import { choose, settingsOf } from '../src/config/settings.js';

function load(toml, overrides = [], extra = {}) {
  const path = join(makeFolder({ 'config.toml': toml }), 'config.toml');
  const { file: _file, ...keys } = new ConfigFile(path, overrides).load(extra);
  return keys;
}

const CODEX_CONFIG = `model = "gpt-5.5"
model_reasoning_effort = "xhigh"
personality = "none"
web_search = "live"
notify = ["say", "done"]
developer_instructions = """
Two
lines"""
approval_policy = { granular = { sandbox_approval = true, rules = false } }

[sandbox_workspace_write]
writable_roots = ["~/.cache"]

[features]
unified_exec = true

[projects."/home/ada/my project"]
trust_level = "trusted"

[model_providers.azure]
base_url = "https://example.invalid/openai"
query_params = { api-version = "2026-01-01" }
supports_websockets = false

[mcp_servers.docs]
command = "docs"
env_vars = ["A", { name = "B", source = "local" }]
startup_timeout_ms = 20000

[mcp_servers.docs.tools.search]
approval_mode = "approve"

[mcp_servers.bundled]
enabled = false
`;

describe('config.toml', () => {
  test("copied from Codex loads, with the keys and values that are Codex's alone", () => {
    const config = load(CODEX_CONFIG);
    expect(config.mcp_servers.docs).toEqual({
      command: 'docs',
      env_vars: ['A', 'B'],
      tools: { search: { approval_mode: 'approve' } },
    });
    expect(settingsOf(config, {}, '/')).toMatchObject({
      model: 'gpt-5.5',
      effort: 'xhigh',
      approvalPolicy: 'on-request',
      sandbox: { writableRoots: [join(homedir(), '.cache')] },
    });
    expect(load('[approval_policy.granular]\nsandbox_approval = false').approval_policy).toBe('never');
  });

  test('with a BOM and CRLF gives the same config', () => {
    expect(load(`\ufeff${CODEX_CONFIG.replaceAll('\n', '\r\n')}`)).toEqual(load(CODEX_CONFIG));
  });

  test('may be missing', () => {
    expect(load(null)).toEqual({});
  });

  test.each([
    ['# model\nmodel = gpt', 'config.toml:2: model: '],
    ['model = "a"\nmodel = "b"', 'config.toml:2: model: '],
    ['model_provider = "a"\nmodel = 7', 'config.toml:2: model: expected string'],
    ['\n\napproval_policy = "nevr"', 'config.toml:3: approval_policy: expected one of'],
    ['developer_instructions = """\nsandbox_mode = 1\n"""\nsandbox_mode = "open"', 'config.toml:4: sandbox_mode'],
    [
      '[model_providers.a]\nbase_url = "http://a"\n[model_providers.b]\nbase_url = "b"',
      'config.toml:4: model_providers.b.base_url: expected an http',
    ],
    ['[mcp_servers.a]\ncommand = "a"\nargs = [\n  "a",\n  2,\n]', 'config.toml:3: mcp_servers.a.args.1: '],
    ['model = "a"\n[mcp_servers.a]\nargs = []', 'config.toml:2: mcp_servers.a: expected either command or url'],
  ])('%j is refused with its file, line and key', (toml, message) => {
    for (const saved of [toml, `\ufeff${toml.replaceAll('\n', '\r\n')}`]) expect(() => load(saved)).toThrow(message);
  });

  test('in UTF-16 is refused with the cause', () => {
    expect(() => load(Buffer.from('\ufeffmodel = "a"', 'utf16le'))).toThrow('cannot be read as UTF-8');
  });
});

describe('a profile', () => {
  const toml = `profile = "safe"\nmodel = "base"\n[mcp_servers.a]\ncommand = "a"
[profiles.safe]\nsandbox_mode = "read-only"\nmcp_servers.a.enabled_tools = []\n[profiles.odd]\nmodel = 7`;

  test('lies over the file and under the overrides', () => {
    expect(load(toml)).toEqual({
      model: 'base',
      sandbox_mode: 'read-only',
      mcp_servers: { a: { command: 'a', enabled_tools: [] } },
    });
    expect(load(toml, ['sandbox_mode=workspace-write']).sandbox_mode).toBe('workspace-write');
  });

  test('may be a file of its own, which is read again when it changes', () => {
    const home = makeFolder({ 'config.toml': 'model = "base"', 'work.config.toml': 'model = "one"' });
    const file = new ConfigFile(join(home, 'config.toml'), ['profile=work']);
    expect(file.load().model).toBe('one');
    writeFiles(home, { 'work.config.toml': '\nsandboxmode = "read-only"' });
    expect(() => file.load()).toThrow('work.config.toml:2: sandboxmode');
  });

  test("that a thread stored lies over the file's choice and under the flag, and what it hides stays out of search", () => {
    const text = 'profile = "a"\n[profiles.a]\nmodel = "a"\n[profiles.b]\nmodel = "b"\nhidden_paths = ["vault"]';
    const path = join(makeFolder({ 'config.toml': text }), 'config.toml');
    const file = new ConfigFile(path);
    expect(choose(file.load(), {}, {})).toEqual({});
    expect(file.load({}, 'b').model).toBe('b');
    expect(file.loadShared()).toMatchObject({ model: 'a', hidden_paths: ['vault'] });
    expect(choose(new ConfigFile(path, ['profile=a']).load({}, 'b'), { profile: 'b' }, {})).toEqual({ profile: 'a' });
    expect(() => file.load({}, 'gone')).toThrow('This thread: profile: there is no profile "gone"');
  });

  test('whose protection would have no effect is refused', () => {
    expect(() => load('[profiles.a]\ndefault_permissions = ":read-only"', ['profile=a'])).toThrow(':2: default_perm');
    expect(() => load('[profiles.a]\nhidden_paths = ["$HOME/a"]', ['profile=a'])).toThrow('no pattern or variable');
  });

  test('that is missing or wrong is refused', () => {
    expect(() => load(toml, ['profile=saef'])).toThrow(/no profile "saef".*\(safe, odd\)/);
    expect(() => load(toml, ['profile=odd'])).toThrow('config.toml:9: model: expected string');
  });
});

describe('a key that has no effect', () => {
  test.each([
    ['sandbox-mode = "read-only"', 1, 'sandbox_mode'],
    ['\nSandboxMode = "danger-full-access"', 2, 'sandbox_mode'],
    ['sandbox = "read-only"', 1, 'sandbox_mode'],
    ['[sandbox]\nmode = "x"', 2, 'sandbox_mode'],
    ['aproval_policy = "never"', 1, 'approval_policy'],
    ['ask_for_approval = "untrusted"', 1, 'approval_policy'],
    ['network_access = false', 1, 'network_access'],
    ['hidden_path = ["a"]', 1, 'hidden_paths'],
    ['[tui]\ntheme = "a"\napproval_policy = "never"', 3, 'approval_policy'],
    ['[projects."/a"]\ntrust_level = "untrusted"\nsandbox_mode = "read-only"', 3, 'sandbox_mode'],
    ['[[skills.config]]\nsandbox_mode = "read-only"', 2, 'sandbox_mode'],
    ['[mcp_servers.a]\ncommand = "a"\n[mcp_servers.a.env]\nsandbox_mode = "read-only"', 4, 'sandbox_mode'],
    ['[mcp_servers.a]\ncommand = "a"\ndisable_tools = ["rm"]', 3, 'disabled_tools'],
    ['[mcp_servers.a]\ncommand = "a"\napproval_mode = "prompt"', 3, 'approval_mode'],
    ['[mcp_servers.a]\ncommand = "a"\ndisabled = true', 3, 'enabled'],
    ['[shell_environment_policy]\nexcludes = ["A"]', 2, 'exclude'],
    ['[shell-environment-policy]\nexclude = ["A"]', 1, 'shell_environment_policy'],
    ['sandbox = "readonly"', 1, 'sandbox_mode'],
    ['read_only = true', 1, 'sandbox_mode'],
    ['[sandbox]\nenabled = true', 1, 'sandbox_mode'],
    ['[profiles.a]\napprovals = "always"', 2, 'approval_policy'],
    ['deny_paths = ["a"]', 1, 'hidden_paths'],
    ['default_profile = "a"', 1, 'profile'],
    ['[shell_env_policy]\ninherit = "none"', 1, 'shell_environment_policy'],
    ['[shell_environment_policy]\nexclude_vars = ["A"]', 2, 'exclude'],
    ['[mcp_servers.a]\ncommand = "a"\nexcludeTools = ["rm"]', 3, 'disabled_tools'],
    ['[mcp_servers.a]\ncommand = "a"\nallowed_tools = ["ls"]', 3, 'enabled_tools'],
    ['[mcp_servers.a]\ncommand = "a"\nrequire_approval = true', 3, 'default_tools_approval_mode'],
    ['[mcp_servers.a]\ncommand = "a"\n[mcp_servers.a.env]\nSANDBOX_MODE = "a"\nsandboxMode = "b"', 5, 'sandbox_mode'],
    ['[profiles.a]\nmodel = "m"\nprofile = "a"', 3, 'profile'],
  ])('stops the start if it was meant to protect: %j', (toml, line, meant) => {
    expect(() => load(toml)).toThrow(new RegExp(`config.toml:${line}: .* did you mean ${meant}\\b`));
  });

  test('is otherwise listed, with its line', () => {
    const more = '[apps.a]\ndefault_tools_approval_mode = "prompt"\n[windows]\nsandbox = "elevated"';
    const file = new ConfigFile(join(makeFolder({ 'config.toml': CODEX_CONFIG + more }), 'config.toml'));
    expect(file.idleKeys().map((key) => key.replace(/.*toml:/, ''))).toEqual([
      '4: web_search',
      '5: notify',
      '14: features',
      '17: projects',
      '23: model_providers.azure.supports_websockets',
      '28: mcp_servers.docs.startup_timeout_ms',
      '35: apps',
      '37: windows',
    ]);
  });
});

test("both of Codex's ways to filter variables count", () => {
  const toml = '[shell_environment_policy]\nexclude = ["A"]\nfilters = { "B*" = "exclude", C = "include" }';
  expect(environmentRules(load(toml)).environment).toMatchObject({ exclude: ['A', 'B*'], includeOnly: ['C'] });
});

describe('overrides', () => {
  test("merge into the file's tables, a thread's over the command line's, and need no quotes", () => {
    const toml = 'model = "file"\n[model_providers.a]\nbase_url = "http://a"\nenv_key = "FILE"';
    const overrides = [
      'model=gpt-5.5',
      'model_context_window=4096',
      'model_providers.a.env_key=LINE',
      'personality=a=b',
    ];
    expect(load(toml, overrides, expandDottedKeys({ 'model_providers.a.env_key': 'THREAD', model: null }))).toEqual({
      model: 'gpt-5.5',
      model_context_window: 4096,
      personality: 'a=b',
      model_providers: { a: { base_url: 'http://a', env_key: 'THREAD' } },
    });
  });

  test('that are wrong are named, and not blamed on the file', () => {
    expect(() => load('', ['model'])).toThrow('-c model: expected key=value');
    expect(() => load('sandbox_mode = "read-only"', ['sandbox_mode=open'])).toThrow(/^config override: sandbox_mode/);
  });

  test('cannot reach a prototype', () => {
    expect(load('', ['__proto__.model=a'], expandDottedKeys({ '__proto__.model': 'b' }))).toEqual({});
    expect({}).not.toHaveProperty('model');
  });
});

describe('providers', () => {
  beforeEach(() => {
    for (const name of secretVariables({})) vi.stubEnv(name, undefined);
  });
  afterEach(() => void vi.unstubAllEnvs());

  test('that are ready-made resolve to their own addresses', () => {
    vi.stubEnv('OPENAI_API_KEY', 'one').stubEnv('ANTHROPIC_API_KEY', ' two\n');
    expect(
      ['openai', 'anthropic', 'ollama', 'lmstudio', 'llamacpp'].map((id) => resolveProvider({}, id)),
    ).toMatchObject([
      { baseUrl: 'https://api.openai.com/v1', wireApi: 'responses', apiKey: 'one' },
      { baseUrl: 'https://api.anthropic.com/v1', wireApi: 'messages', apiKey: 'two' },
      { baseUrl: 'http://127.0.0.1:11434/v1', wireApi: 'ollama', apiKey: undefined },
      { baseUrl: 'http://127.0.0.1:1234/v1', wireApi: 'chat', apiKey: undefined },
      { baseUrl: 'http://127.0.0.1:8080/v1', wireApi: 'chat', apiKey: undefined },
    ]);
  });

  test('are chosen by whichever key is set, and without one say what to set', () => {
    expect(() => resolveProvider({}, defaultProviderId({}))).toThrow('Set OPENAI_API_KEY or ANTHROPIC_API_KEY');
    vi.stubEnv('ANTHROPIC_API_KEY', 'key');
    expect(defaultProviderId({})).toBe('anthropic');
    expect(defaultProviderId({ model_provider: 'ollama' })).toBe('ollama');
  });

  test("of the user's own get no other provider's key, and are refused if unknown or without an address", () => {
    vi.stubEnv('OPENAI_API_KEY', 'one').stubEnv('CODEX_API_KEY', 'two');
    const config = { model_providers: { mine: { base_url: 'http://127.0.0.1:1' }, bare: {} } };
    expect(resolveProvider(config, 'mine').apiKey).toBeUndefined();
    expect(() => resolveProvider(config, 'bare')).toThrow('model_providers.bare.base_url');
    expect(() => resolveProvider(config, 'constructor')).toThrow('there is no provider');
  });

  test("do not inherit another's model when a thread changes to them", () => {
    const config = { model_provider: 'openai', model: 'configured' };
    const modelAfter = (choices) => settingsOf(config, choose(config, { model: 'chosen' }, choices), '/').model;
    expect([modelAfter({ modelProvider: 'openai' }), modelAfter({ modelProvider: 'ollama' })]).toEqual([
      'chosen',
      undefined,
    ]);
  });
});
