import { dirname, join } from 'node:path';
import { type EnvironmentRules, type Secret, secretsAmong, secretsIn } from '@epiphany/sandbox';
import { copyAt } from '@epiphany/workspace';
import { claudeHome, pathFrom } from '../files/read.js';
import { skillFolders } from '../skills.js';
import { secretVariables } from './providers.js';
import type { Config } from './schema.js';

// What the config keeps from commands and from the model.

export function environmentRules(config: Config): Required<EnvironmentRules> {
  const {
    ignore_default_excludes,
    include_only = [],
    exclude = [],
    filters = {},
    ...same
  } = config.shell_environment_policy ?? {};
  const patterns = (kind: string): string[] => Object.keys(filters).filter((pattern) => filters[pattern] === kind);
  return {
    // A token that an MCP server gets may be the one that `gh` needs too.
    hiddenEnv: secretVariables({ ...config, mcp_servers: undefined }),
    secretEnv: secretVariables(config),
    environment: {
      ...same,
      ignoreDefaultExcludes: ignore_default_excludes,
      exclude: [...exclude, ...patterns('exclude')],
      includeOnly: [...include_only, ...patterns('include')],
    },
  };
}

/** Besides the usual credential stores. A relative path starts at the workspace. */
export function hidingOf(config: Config, workspace: string): { hiddenPaths: string[]; readablePaths: string[] } {
  const home = dirname(config.file);
  const absolute = (paths: string[] = []): string[] => paths.map((path) => pathFrom(workspace, path));
  const copy = copyAt(home, workspace);
  return {
    hiddenPaths: [home, ...absolute(config.hidden_paths)],
    readablePaths: [
      ...skillFolders(home),
      join(claudeHome(), 'rules'),
      ...(copy ? [copy.top] : []),
      ...absolute(config.readable_paths),
    ],
  };
}

/** Those of `--token=x` and `--token x`. */
const secretsInArguments = (args: string[] = []): Secret[] =>
  args.flatMap((word, index) => {
    const [, name, value] = /^-*([\w-]+)=(.*)/s.exec(word) ?? [];
    const flag = /^--([\w-]+)$/.exec(args[index - 1] ?? '')?.[1];
    return secretsIn(name ?? flag ?? 'argument', value ?? (word.startsWith('-') ? '' : word));
  });

const secretsOfTables = new WeakMap<object, Secret[]>();

/** Every use of the masks asks, and a table never changes. */
function remembered(table: object, find: () => Secret[]): Secret[] {
  const secrets = secretsOfTables.get(table) ?? find();
  secretsOfTables.set(table, secrets);
  return secrets;
}

/** The secrets that the config holds, or names the variables of. */
export function secretsOfConfig(config: Config, env: NodeJS.ProcessEnv): Secret[] {
  const { shell_environment_policy: policy, openai_base_url, model_providers = {}, mcp_servers = {} } = config;
  const among = (...tables: (Parameters<typeof secretsAmong>[0] | undefined)[]): Secret[] =>
    tables.flatMap((table) => secretsAmong(table ?? {}));
  return [
    ...secretVariables(config).map((name) => ({ name, value: env[name]?.trim() ?? '' })),
    ...among(policy?.set, openai_base_url ? { openai_base_url } : {}),
    ...Object.values(model_providers).flatMap((one) =>
      remembered(one, () => among(one.http_headers, one.query_params, { base_url: one.base_url })),
    ),
    ...Object.values(mcp_servers).flatMap((one) =>
      remembered(one, () => [...among(one.http_headers, one.env, { url: one.url }), ...secretsInArguments(one.args)]),
    ),
  ];
}
