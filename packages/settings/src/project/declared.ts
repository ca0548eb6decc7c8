import { join } from 'node:path';
import { messageOf } from '@epiphany/protocol';
import { realPath } from '@epiphany/workspace';
import { strayKeys } from '../config/keys.js';
import { checked, type Layer, refuse } from '../config/layer.js';
import type { Table } from '../config/overrides.js';
import { configSchema, type McpServerConfig } from '../config/schema.js';
import { claudeHome, codexHome, isFile } from '../files/read.js';
import { readSettingsFile } from '../files/settings-file.js';
import { serversIn, settingsIn } from '../formats/claude.js';
import { type HookDefinition, hooksIn } from '../formats/hooks.js';
import { projectFolders } from '../project-folders.js';

/** What one file of a project asks for. */
export interface Declared {
  file: string;
  table?: Table;
  servers?: Record<string, McpServerConfig>;
  hooks?: HookDefinition[];
  serversOff?: string[];
  hooksOff?: boolean | undefined;
  unsupported?: string[];
  /** Why the file is left out. */
  problem?: string;
}

/** Where the code is sent for search, and what runs under another agent, are the user's alone to say. */
const USERS_ALONE = /^(search|allow_unsandboxed_checks|snapshots_max_mb)$/;
/** Codex's choice of model would mean nothing to another provider. */
const CODEXS_OWN = /^(model|openai_base_url$)/;

function fromToml(layer: Layer, codex: boolean): Omit<Declared, 'file'> {
  const { hooks: _, profile, profiles, ...rest } = layer.table;
  const strays = strayKeys(rest, []);
  const misses = strays.filter(({ advice }) => advice).slice(0, 10);
  if (misses.length > 0)
    throw refuse(
      misses.map(({ path, advice }) => `${layer.placeOf(path)}: ${path.join('.')} would have no effect: ${advice}`),
    );
  const isIdle = (key: string): boolean => USERS_ALONE.test(key) || (codex && CODEXS_OWN.test(key));
  const table = Object.fromEntries(Object.entries(rest).filter(([key]) => !isIdle(key)));
  const { mcp_servers: servers, ...settings } = checked({ ...layer, table }, configSchema);
  const { hooks, unsupported } = hooksIn(layer, { codex });
  const idle = [...Object.keys(rest).filter(isIdle), ...strays.map(({ path }) => path.join('.'))];
  return {
    table: settings,
    servers,
    hooks,
    unsupported: [...idle, ...(profile || profiles ? ['profiles'] : []), ...unsupported],
  };
}

function fromClaudeSettings(layer: Layer): Omit<Declared, 'file'> {
  const [settings, { hooks, unsupported }] = [settingsIn(layer), hooksIn(layer)];
  return { ...settings, hooks, unsupported: [...settings.unsupported, ...unsupported] };
}

/** A later file lies over an earlier one. */
const FILES: [name: string, read: (layer: Layer) => Omit<Declared, 'file'>][] = [
  ['.codex/config.toml', (layer) => fromToml(layer, true)],
  ['.mcp.json', serversIn],
  ['.claude/settings.json', fromClaudeSettings],
  ['.claude/settings.local.json', fromClaudeSettings],
  ['.codex/hooks.json', (layer) => hooksIn(layer, { codex: true })],
  ['.epiphany/hooks.json', (layer) => hooksIn(layer)],
  ['.epiphany/config.toml', (layer) => fromToml(layer, false)],
];

/** The files at hand from which a thread in `cwd` takes its hooks and limits. Whoever can rewrite one can drop a guard. */
export const guardFiles = (cwd: string): string[] =>
  projectFolders(cwd)
    .flatMap((folder) => FILES.flatMap(([name]) => (name.includes('/') ? join(folder, name) : [])))
    .filter(isFile);

/** The settings files of one folder. A mistake in one of ours is an error; another agent's file is left out for it. */
export function declaredIn(folder: string, home: string): Declared[] {
  return FILES.flatMap(([name, read]): Declared[] => {
    const file = join(folder, name);
    try {
      const layer = readSettingsFile(file);
      // In the user's home folder these files are no project's.
      const isUsers = (owner: string): boolean => realPath(owner) === realPath(join(file, '..'));
      if (!layer || (name.includes('/') && [home, claudeHome(), codexHome()].some(isUsers))) return [];
      return [{ file, ...read(layer) }];
    } catch (error) {
      if (name.startsWith('.epiphany')) throw error;
      return [{ file, problem: `${messageOf(error)}. The file is left out.`.replace(/([.?])\. The/, '$1 The') }];
    }
  });
}
