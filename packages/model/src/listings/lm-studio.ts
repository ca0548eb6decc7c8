import { fieldOf } from '@epiphany/protocol';
import { objectsIn } from '../json.js';
import { type Listed, type Page, tokensIn } from './listing.js';

/** Loaded models come first. Only they have a window: another gets its own when it loads, and seldom its maximum. */
export async function listLmStudio(page: Page): Promise<Listed[]> {
  const current = objectsIn((await page('/../api/v1/models'))?.models).flatMap(({ key, type, loaded_instances }) => {
    const instances = objectsIn(loaded_instances).map(({ id, config }) => ({
      id,
      type,
      loaded_context_length: fieldOf(config, 'context_length'),
    }));
    return instances.some(({ id }) => id === key) ? instances : [...instances, { ...instances[0], id: key, type }];
  });
  // Before LM Studio 0.4.
  const entries = current.length > 0 ? current : (await page('/../api/v0/models'))?.data;
  return objectsIn(entries)
    .map(({ id, type, loaded_context_length: window }) => ({
      id: String(id),
      chats: !String(type).startsWith('embedding'),
      contextWindow: tokensIn(window),
    }))
    .sort((a, b) => Number(!a.contextWindow) - Number(!b.contextWindow));
}
