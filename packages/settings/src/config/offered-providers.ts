import { builtInProviders } from '@epiphany/model';
import { EpiphanyError } from '@epiphany/protocol';
import { probe, resolveProvider } from './providers.js';
import { type Config, httpUrl } from './schema.js';

interface OfferedProvider {
  id: string;
  name: string;
  envKey: string | null;
  models: string[];
  /** Why its server gave no list. */
  error: string | null;
}

async function asked(config: Config, id: string): Promise<Pick<OfferedProvider, 'models' | 'error'>> {
  const served = await probe(resolveProvider(config, id));
  return 'error' in served ? { models: [], error: served.error } : { models: served.models, error: null };
}

/** The providers that a user can choose by name; or, with `baseUrl`, the server there, under an id that is free. Nothing is asked unbidden. */
export async function offeredProviders(
  config: Config,
  { probeLocal, baseUrl }: { probeLocal?: boolean | null; baseUrl?: string | null },
): Promise<OfferedProvider[]> {
  if (baseUrl) {
    if (!httpUrl.safeParse(baseUrl).success)
      throw new EpiphanyError('invalidParams', `${baseUrl} is not an http or https address.`);
    let id = 'custom';
    for (let n = 2; config.model_providers?.[id]; n++) id = `custom-${n}`;
    const trial: Config = { ...config, model_providers: { [id]: { base_url: baseUrl, wire_api: 'chat' } } };
    return [{ id, name: new URL(baseUrl).host, envKey: null, ...(await asked(trial, id)) }];
  }
  const addressed = Object.entries(builtInProviders).filter(([, provider]) => provider.baseUrl);
  return Promise.all(
    addressed.map(async ([id, { name, envKey = null }]) => ({
      id,
      name,
      envKey,
      ...(probeLocal && !envKey ? await asked(config, id) : { models: [], error: null }),
    })),
  );
}
