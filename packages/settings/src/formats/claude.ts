import * as z from 'zod';
import { checked, type Layer } from '../config/layer.js';
import type { Table } from '../config/overrides.js';
import { type McpServerConfig, strings } from '../config/schema.js';

// Claude Code's files, in the keys of our config.

const VARIABLE = /\$\{(\w+)(?::-([^}]*))?\}/g;

const serverSchema = z
  .object({
    type: z.string().optional(),
    command: z.string().optional(),
    args: z.array(z.string()).optional(),
    env: strings.optional(),
    cwd: z.string().optional(),
    url: z
      .string()
      .regex(/^(https?:\/\/|wss?:\/\/|\$\{)/, 'expected an http or https URL')
      .optional(),
    headers: strings.optional(),
    disabled: z.boolean().optional(),
  })
  .refine(({ command, url }) => (command === undefined) !== (url === undefined), 'expected either command or url');

const settingsSchema = z.object({
  env: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).transform(String)).optional(),
  permissions: z
    .record(z.string(), z.unknown())
    .and(z.object({ deny: z.array(z.string()).optional() }))
    .optional(),
  disabledMcpjsonServers: z.array(z.string()).optional(),
  disableAllHooks: z.boolean().optional(),
});
const READ_ELSEWHERE = ['$schema', 'hooks', 'enableAllProjectMcpServers', 'enabledMcpjsonServers'];

const defined = <T extends object>(table: T): Partial<T> => JSON.parse(JSON.stringify(table));

/** The `mcpServers` of a file, with their `${VARIABLES}` as they stand. */
export function serversIn(layer: Layer): { servers: Record<string, McpServerConfig>; unsupported: string[] } {
  const { mcpServers } = checked(layer, z.object({ mcpServers: z.record(z.string(), serverSchema).optional() }));
  const unsupported = mcpServers ? [] : Object.keys(layer.table).map((key) => `${key} (servers go under mcpServers)`);
  const servers = Object.entries(mcpServers ?? {}).flatMap(([name, { type, headers, disabled, ...server }]) => {
    if (type !== 'sse' && type !== 'ws')
      return disabled ? [] : [[name, defined({ ...server, http_headers: headers })] as const];
    unsupported.push(`the ${type} server ${name}`);
    return [];
  });
  return { servers: Object.fromEntries(servers), unsupported };
}

/** Fills in each `${NAME}` and `${NAME:-default}`. Throws for one that has no value. */
export function withVariables(server: McpServerConfig, env: NodeJS.ProcessEnv): McpServerConfig {
  const fill = (_: string, name: string, fallback?: string): string => {
    const value = env[name] || (fallback ?? env[name]);
    if (value === undefined) throw new Error(`the environment variable ${name} is not set`);
    return value;
  };
  return JSON.parse(JSON.stringify(server), (_, value) =>
    typeof value === 'string' ? value.replace(VARIABLE, fill) : value,
  );
}

/** What a `settings.json` has beside its hooks. */
export function settingsIn(layer: Layer): {
  table: Table;
  serversOff: string[];
  hooksOff: boolean | undefined;
  unsupported: string[];
} {
  const { env = {}, permissions = {}, disabledMcpjsonServers = [], disableAllHooks } = checked(layer, settingsSchema);
  const { deny = [], ...others } = permissions;
  // `//` starts at the root, and `/` at the project.
  const pathOf = (rule: string): string | undefined =>
    /^Read\(([^*?[\0]+?)(?:\/\*\*)?\)$/.exec(rule)?.[1]?.replace(/^\//, '');
  const hidden = deny.flatMap((rule) => pathOf(rule) || []);
  // These steer Claude Code itself, and may hold its key.
  const set = Object.entries(env).filter(([name]) => !/^(ANTHROPIC|CLAUDE)_/.test(name));
  const idle = ([, value]: [string, unknown]): boolean => !Array.isArray(value) || value.length > 0;
  return {
    table: {
      ...(hidden.length > 0 && { hidden_paths: hidden }),
      ...(set.length > 0 && { shell_environment_policy: { set: Object.fromEntries(set) } }),
    },
    serversOff: disabledMcpjsonServers,
    hooksOff: disableAllHooks,
    unsupported: [
      ...deny.filter((rule) => !pathOf(rule)).map((rule) => `permissions.deny ${rule}`),
      ...Object.entries(others)
        .filter(idle)
        .map(([key]) => `permissions.${key}`),
      ...Object.keys(env)
        .filter((name) => !set.some(([kept]) => kept === name))
        .map((name) => `env.${name}`),
      ...Object.keys(layer.table).filter((key) => !(key in settingsSchema.shape) && !READ_ELSEWHERE.includes(key)),
    ],
  };
}
