import { dirname, join } from 'node:path';
import {
  builtInProvider,
  builtInProviders,
  findModel,
  type FoundModel,
  knowsPatches,
  probeProvider,
  type Provider,
} from '@epiphany/model';
import { EpiphanyError } from '@epiphany/protocol';
import type { Config } from './schema.js';

export interface ModelTarget extends FoundModel {
  editTool: 'apply_patch' | 'edit_file';
}

const PROBE_TIMEOUT_MS = 3000;

/** The config's provider, or else the first ready-made one whose key is set. */
export function defaultProviderId(config: Config): string {
  const withKey = Object.entries(builtInProviders).find(
    ([, { envKey, baseUrl }]) => baseUrl && envKey && process.env[envKey],
  );
  return config.model_provider ?? withKey?.[0] ?? 'openai';
}

/** The config's model belongs to the config's provider, and would mean nothing to another. */
export function defaultModel(config: Config, providerId: string): string | undefined {
  const ready = builtInProvider(providerId)?.defaultModel;
  return providerId === defaultProviderId(config)
    ? (config.model ?? ready)
    : (ready ?? (builtInProvider(providerId) ? undefined : config.model));
}

export function checkProviderId(config: Config, id: string): void {
  const known = [...new Set([...Object.keys(builtInProviders), ...Object.keys(config.model_providers ?? {})])];
  if (known.includes(id)) return;
  const advice = `Choose one of ${known.join(', ')}, or add [model_providers.${id}] to ${config.file}.`;
  throw new EpiphanyError('invalidConfig', `model_provider: there is no provider ${JSON.stringify(id)}. ${advice}`);
}

/** The environment variables that hold providers' secrets, which commands must not see. */
export function secretVariables(config: Config): string[] {
  const names = [
    'CODEX_API_KEY',
    config.search?.embeddings?.env_key,
    config.search?.qdrant?.env_key,
    ...Object.values(builtInProviders).map(({ envKey }) => envKey),
    ...Object.values(config.model_providers ?? {}).flatMap((own) => [
      own.env_key,
      ...Object.values(own.env_http_headers ?? {}),
    ]),
    ...Object.values(config.mcp_servers ?? {}).flatMap((server) => [
      server.bearer_token_env_var,
      ...Object.values(server.env_http_headers ?? {}),
    ]),
  ];
  return names.filter((name) => name !== undefined);
}

/** Each name with the value of its environment variable, if that is set. */
export function fromEnvironment(
  variables: readonly (readonly [name: string, variable: string])[],
): Record<string, string> {
  const values = variables.flatMap(([name, variable]) => {
    const value = process.env[variable];
    return value ? [[name, value] as const] : [];
  });
  return Object.fromEntries(values);
}

/** Refuses with what to set, if the provider cannot be called as things stand. */
export function resolveProvider(config: Config, id: string): Provider {
  checkProviderId(config, id);
  const ready = builtInProvider(id);
  const own = config.model_providers?.[id] ?? {};
  const baseUrl = own.base_url ?? (id === 'openai' ? config.openai_base_url : undefined) ?? ready?.baseUrl;
  if (!baseUrl)
    throw new EpiphanyError('invalidConfig', `model_providers.${id}.base_url is not set in ${config.file}.`);

  // A gateway that signs requests with headers of its own needs no key of the provider's.
  const signsItself = own.base_url && Object.keys({ ...own.http_headers, ...own.env_http_headers }).length > 0;
  const usual = signsItself && !process.env[ready?.envKey ?? ''] ? undefined : ready?.envKey;
  const envKey = own.env_key ?? usual;
  // Codex's SDK passes its `apiKey` as CODEX_API_KEY.
  const apiKey = (id === 'openai' && process.env.CODEX_API_KEY) || (envKey && process.env[envKey]?.trim()) || undefined;
  if (envKey && !apiKey) {
    const message =
      config.model_provider === undefined && id === 'openai'
        ? `No model is set up. Set OPENAI_API_KEY or ANTHROPIC_API_KEY, or use a local server: put model_provider = "ollama" (or "lmstudio", or "llamacpp") in ${config.file}.`
        : `The provider "${id}" needs an API key. Set the environment variable ${envKey}.`;
    throw new EpiphanyError('modelNotConfigured', message);
  }
  return {
    id,
    wireApi: own.wire_api ?? ready?.wireApi ?? 'responses',
    baseUrl,
    apiKey,
    envKey,
    headers: { ...own.http_headers, ...fromEnvironment(Object.entries(own.env_http_headers ?? {})) },
    queryParams: own.query_params,
    maxRetries: own.request_max_retries,
    idleTimeoutMs: own.stream_idle_timeout_ms,
  };
}

export const probe = (provider: Provider, model?: string): ReturnType<typeof probeProvider> =>
  probeProvider(provider, { model, signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) });

/** The window as far as it is known without asking a server. Claude's differ too much for the least to stand in. */
export const configuredWindow = (config: Config, providerId: string): number | undefined =>
  config.model_context_window ?? (providerId === 'anthropic' ? undefined : builtInProvider(providerId)?.contextWindow);

/** The provider's server is asked for what the config leaves open: the model, its window and its output limit. */
export async function resolveModel(
  config: Config,
  providerId: string,
  model: string | undefined,
): Promise<ModelTarget> {
  const wishes = {
    model,
    contextWindow: config.model_context_window,
    cacheFolder: join(dirname(config.file), 'cache', 'models'),
  };
  const found = await findModel(resolveProvider(config, providerId), wishes);
  if ('error' in found) {
    throw new EpiphanyError(
      'modelNotConfigured',
      `No model is set for the provider "${providerId}": set model in ${config.file}. ${found.error}`,
    );
  }
  const { edit_tool: wanted = 'auto' } = config;
  const trained = knowsPatches(found.provider, found.model) ? 'apply_patch' : 'edit_file';
  return { ...found, editTool: wanted === 'auto' ? trained : wanted };
}
