import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { strayKeys } from './config/keys.js';
import { checked, fileLayer, type Layer, readText, valueAt } from './config/layer.js';
import { isTable, type Table } from './config/overrides.js';
import { fileSchema, type McpServerConfig } from './config/schema.js';
import { readSettingsFile } from './files/settings-file.js';
import { serversIn, settingsIn } from './formats/claude.js';
import { type HookDefinition, hooksIn } from './formats/hooks.js';

/** `~/.claude.json` also holds Claude Code's history. */
const MAX_KB = 64 * 1024;
/** Tables whose entries are taken one by one. */
const BY_NAME = /^(mcp_servers|model_providers|profiles|shell_environment_policy(\.set)?)$/;

const keysOf = (table: Table, above: string[] = []): SettingsImport['keys'] =>
  Object.entries(table).flatMap(([key, value]) => {
    const path = [...above, key];
    return BY_NAME.test(path.join('.')) && isTable(value) ? keysOf(value, path) : { path, value };
  });

/** What one of another agent's files has for us. */
interface Found {
  file: string;
  table?: Table;
  hooks?: HookDefinition[];
  unsupported: string[];
}

export interface SettingsImport {
  /** For `config.toml`. */
  keys: { path: string[]; value: unknown }[];
  /** For `hooks.json`. */
  hooks: HookDefinition[];
  leftOut: { file: string; names: string[] }[];
}

function ifThere(file: string, read: (layer: Layer) => Omit<Found, 'file'>): Found[] {
  const layer = readSettingsFile(file, MAX_KB);
  return layer ? [{ file, ...read(layer) }] : [];
}

function fromCodex(home: string): Found[] {
  return [
    ...ifThere(join(home, 'config.toml'), (layer) => {
      const table = checked(layer, fileSchema.partial());
      const { hooks, unsupported } = hooksIn(layer, { codex: true });
      const strays = strayKeys(layer.table, []).map(({ path }) => path.join('.'));
      // A profile that is a file stays behind.
      const profile = table.profiles?.[table.profile ?? ''] && table.profile;
      return {
        // Here the default provider is whichever has a key.
        table: { ...table, profile, model_provider: table.model_provider ?? (table.model && 'openai') },
        hooks,
        unsupported: [
          ...strays.filter((key) => key !== 'hooks'),
          ...(table.profile && !profile ? ['profile'] : []),
          ...unsupported,
        ],
      };
    }),
    ...ifThere(join(home, 'hooks.json'), (layer) => hooksIn(layer, { codex: true })),
  ];
}

/** A server that names its variables as our config does, so that no value is copied. Undefined if it cannot. */
function byVariableNames({ env = {}, http_headers = {}, ...rest }: McpServerConfig): McpServerConfig | undefined {
  const server: McpServerConfig = rest;
  for (const [name, value] of Object.entries(env)) {
    if (value === `\${${name}}`) (server.env_vars ??= []).push(name);
    else (server.env ??= {})[name] = value;
  }
  for (const [name, value] of Object.entries(http_headers)) {
    const [, bearer, variable] = /^(Bearer )?\$\{(\w+)\}$/.exec(value) ?? [];
    if (variable && !bearer) (server.env_http_headers ??= {})[name] = variable;
    else if (variable && /^authorization$/i.test(name)) server.bearer_token_env_var = variable;
    else (server.http_headers ??= {})[name] = value;
  }
  return JSON.stringify(server).includes('${') ? undefined : server;
}

function fromClaude(home: string): Found[] {
  // Only the usual home has that file beside it.
  const beside = home === join(homedir(), '.claude') && !process.env.CLAUDE_CONFIG_DIR;
  return [
    ...ifThere(join(home, 'settings.json'), (layer) => {
      const [{ table, unsupported, hooksOff }, found] = [settingsIn(layer), hooksIn(layer)];
      return { table, hooks: hooksOff ? [] : found.hooks, unsupported: [...unsupported, ...found.unsupported] };
    }),
    ...ifThere(join(beside ? homedir() : home, '.claude.json'), (layer) => {
      const { servers, unsupported } = serversIn({ ...layer, table: { mcpServers: layer.table.mcpServers ?? {} } });
      const usable = Object.entries(servers).flatMap(([name, found]) => {
        const server = byVariableNames(found);
        if (!server) unsupported.push(`the server ${name}, which has a variable inside a value`);
        return server ? [[name, server]] : [];
      });
      for (const [folder, project] of Object.entries(Object(layer.table.projects)))
        for (const name of Object.keys(Object(valueAt(project, ['mcpServers']))))
          unsupported.push(`the server ${name} of ${folder}, which can go in its .mcp.json`);
      return { table: { mcp_servers: Object.fromEntries(usable) }, unsupported };
    }),
  ];
}

/** What the user's settings of Codex or Claude Code, in `home`, would add to `configFile` and the hooks beside it. Ours stay. */
export function planSettingsImport(agent: 'codex' | 'claude', home: string, configFile: string): SettingsImport {
  const ours = fileLayer(configFile, readText(configFile) ?? '').table;
  const known = ifThere(join(dirname(configFile), 'hooks.json'), hooksIn).flatMap(({ hooks = [] }) => hooks);
  const plan: SettingsImport = { keys: [], hooks: [], leftOut: [] };
  for (const { file, table = {}, hooks = [], unsupported } of (agent === 'codex' ? fromCodex : fromClaude)(home)) {
    const movesModel = ours.model !== undefined || ours.model_provider !== undefined;
    for (const { path, value } of keysOf(JSON.parse(JSON.stringify(table)))) {
      const own = valueAt(ours, path);
      if (own !== undefined && isDeepStrictEqual(JSON.parse(JSON.stringify(own)), value)) continue;
      if (path.join('.') === 'mcp_servers.epiphany') continue;
      if (path[0] === 'hidden_paths' && Array.isArray(own) && Array.isArray(value)) {
        if (value.some((hidden) => !own.includes(hidden)))
          plan.keys.push({ path, value: [...new Set([...own, ...value])] });
      } else if (own === undefined && !(movesModel && /^(model|model_provider|profile)$/.test(path[0] ?? '')))
        plan.keys.push({ path, value });
      else unsupported.push(`${path.join('.')} (yours stays)`);
    }
    for (const hook of hooks) {
      const isSame = ({ event, command, matcher }: HookDefinition): boolean =>
        event === hook.event && command === hook.command && matcher === hook.matcher;
      if (![...known, ...plan.hooks].some(isSame)) plan.hooks.push(hook);
    }
    if (unsupported.length > 0) plan.leftOut.push({ file, names: unsupported });
  }
  return plan;
}
