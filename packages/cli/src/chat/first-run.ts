import { existsSync, readFileSync } from 'node:fs';
import type { Result } from '@epiphany/app-server-protocol';
import { EpiphanyError } from '@epiphany/protocol';
import { writeWhole } from '@epiphany/workspace';
import { lines } from '../format/layout.js';
import { cyan } from '../terminal/style.js';
import type { Chat } from './chat.js';

type Offered = Result<'model/epiphany/providers'>['data'][number];

interface Chosen {
  provider: Offered;
  model?: string;
  baseUrl?: string;
}

/** Asks the local servers, or the one at `baseUrl`, for their models, and lets the user pick one. */
async function pickServed(chat: Chat, baseUrl?: string): Promise<Chosen | undefined> {
  const asking = chat.conversation.client.request('model/epiphany/providers', { probeLocal: true, baseUrl });
  const servers = (await chat.busy('Looking for models', asking)).data.filter(({ envKey }) => !envKey);
  const choices = servers.flatMap((provider) =>
    provider.models.map((model) => ({ label: model, description: provider.name, value: { provider, model, baseUrl } })),
  );
  if (choices.length > 0) return chat.dialogs.choose('Use which model?', choices);
  const reasons = servers.map(({ name, error }) => `${name}: ${error ?? 'It runs, but has no model.'}`);
  throw new EpiphanyError('modelNotConfigured', lines('No model was found.', reasons));
}

/** No server is asked until the user has said where to look. */
async function pick(chat: Chat): Promise<Chosen | undefined> {
  const { conversation, dialogs } = chat;
  const { data } = await conversation.client.request('model/epiphany/providers', {});
  const local = data.flatMap(({ name, envKey }) => (envKey ? [] : name)).join(', ');
  const answer = await dialogs.choose<Offered | 'local' | 'address'>('Where is your model?', [
    { label: 'On this machine', description: `looks for ${local}`, value: 'local' },
    ...data.flatMap((one) => (one.envKey ? { label: one.name, description: `needs ${one.envKey}`, value: one } : [])),
    { label: 'At another address', description: "a server with OpenAI's chat API", value: 'address' },
  ]);
  if (answer === 'local') return pickServed(chat);
  if (answer !== 'address') return answer && { provider: answer };
  const baseUrl = (await dialogs.ask('Its base URL, such as http://localhost:8000/v1'))?.trim();
  return baseUrl ? pickServed(chat, baseUrl) : undefined;
}

/** Keeps all else that the file has, its comments included. */
async function writeConfig(path: string, { provider: { id }, model, baseUrl }: Chosen): Promise<void> {
  const { TomlDocument } = await import('../setup/toml-document.js');
  const config = new TomlDocument(existsSync(path) ? new TextDecoder().decode(readFileSync(path)) : '\n');
  config.set(['model_provider'], id);
  if (model) config.set(['model'], model);
  else config.remove(['model']);
  if (baseUrl) {
    const { model_providers: others } = Object(config.value);
    config.set(['model_providers'], { ...others, [id]: { base_url: baseUrl, wire_api: 'chat' } });
  }
  writeWhole(path, config.text, { durable: true, shared: existsSync(path) });
}

/** Has the user choose a provider and a model, and writes them to the config. Says whether a turn can now run. */
export async function setUpModel(chat: Chat): Promise<boolean> {
  const { conversation, transcript } = chat;
  const chosen = await pick(chat);
  if (!chosen) return false;
  const { provider, model } = chosen;
  const { path } = await conversation.client.request('config/epiphany/status', {});
  await writeConfig(path, chosen);
  transcript.say(`Wrote ${model ? `${model}, from ${provider.name},` : provider.name} to ${path}.`);
  conversation.chooseModel(model ?? '', provider.id);
  const ready = await conversation.hasModel();
  if (!ready) transcript.say(`Now quit, run ${cyan(`export ${provider.envKey}=…`)} with your key, and start again.`);
  return ready;
}
