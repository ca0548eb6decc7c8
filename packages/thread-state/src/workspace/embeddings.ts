import { embedTexts, type Provider } from '@epiphany/model';
import { EpiphanyError, messageOf } from '@epiphany/protocol';
import type { EmbeddingOptions } from '@epiphany/retrieval';
import type { Config, ConfigFile } from '@epiphany/settings';

function keyIn(variable: string | undefined, table: string): string | undefined {
  const key = variable && process.env[variable]?.trim();
  if (!variable || key) return key;
  throw new EpiphanyError('invalidConfig', `[${table}] needs a key. Set the environment variable ${variable}.`);
}

/** Search needs no config, so a broken one is worth a word only to those who asked for embeddings. */
function searchTableOf(file: ConfigFile): Config['search'] {
  try {
    return file.load().search;
  } catch (error) {
    if (file.loadOrLast().search || messageOf(error).includes(': search.')) throw error;
    return undefined;
  }
}

/** What `[search]` asks for. Give it the user's own config alone: it decides where their code is sent. */
export function embeddingsOf(file: ConfigFile): EmbeddingOptions | undefined {
  const { embeddings, qdrant } = searchTableOf(file) ?? {};
  if (!embeddings) return undefined;
  const { base_url: baseUrl, model, env_key: envKey } = embeddings;
  const id = 'search.embeddings';
  const provider: Provider = { id, wireApi: 'chat', baseUrl, envKey, apiKey: keyIn(envKey, id) };
  return {
    model,
    embed: (texts, signal) => embedTexts(provider, model, texts, signal),
    queryPrefix: embeddings.query_prefix,
    documentPrefix: embeddings.document_prefix,
    qdrant: qdrant && { url: qdrant.url, apiKey: keyIn(qdrant.env_key, 'search.qdrant') },
  };
}
