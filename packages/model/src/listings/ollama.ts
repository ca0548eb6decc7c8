import { fieldOf } from '@epiphany/protocol';
import { objectsIn } from '../json.js';
import { OLLAMA_WINDOW } from '../wires/ollama-request.js';
import { type Listed, type Page, seemsToChat, tokensIn } from './listing.js';

/** Each costs a request. */
const MAX_DESCRIBED = 32;

export const isSameModel = (a: string, b: string): boolean => [a, `${a}:latest`].includes(b) || a === `${b}:latest`;

/** Those that can call tools come first. Undefined if the server does not speak Ollama's own API. */
export async function listOllama(page: Page, wanted: string | undefined): Promise<Listed[] | undefined> {
  const [tags, running] = await Promise.all([page('/../api/tags'), page('/../api/ps')]);
  if (tags?.models === undefined) return undefined;
  const models = objectsIn(tags.models).map(async ({ name, model, remote_host: remote }, index) => {
    const id = String(name ?? model);
    const describes = wanted ? isSameModel(id, wanted) : index < MAX_DESCRIBED;
    const shown = describes ? await page('/../api/show', { model: id }) : undefined;
    const can = Array.isArray(shown?.capabilities) ? shown.capabilities : undefined;
    const info = shown?.model_info;
    const trained = tokensIn(fieldOf(info, `${String(fieldOf(info, 'general.architecture'))}.context_length`));
    const own = tokensIn(Number(/^num_ctx\s+(\d+)/m.exec(String(shown?.parameters))?.[1]));
    // A model that is loaded with more keeps it: another size would load it again.
    const loaded = tokensIn(objectsIn(running?.models).find((entry) => entry.name === id)?.context_length) ?? 0;
    const wish = own ?? (remote && trained ? trained : Math.max(OLLAMA_WINDOW, loaded));
    return {
      id,
      chats: can ? can.includes('completion') : seemsToChat(id),
      blind: can && !can.includes('vision'),
      contextWindow: Math.min(wish, trained ?? wish),
      // A cloud model sends the code to another host, so it is the last choice.
      rank: remote ? 2 : can?.includes('tools') ? 0 : 1,
    };
  });
  return (await Promise.all(models)).sort((a, b) => a.rank - b.rank);
}
