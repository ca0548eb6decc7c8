import { withdrawnFragment } from '@epiphany/context';
import type { Context, Fragment } from '@epiphany/protocol';
import type { Loop } from './loop.js';
import { contextItemsOf } from './model-items.js';

/** What the model has yet to be told, given the latest text of each kind that it `knows`. */
function untold(contexts: readonly Context[], knows: ReadonlyMap<string, string>): Fragment[] {
  const standing = contexts.flatMap((context) => context.standing ?? []);
  const news = contexts.flatMap((context) => context.news ?? []);
  const gone = [...knows.keys()].filter((kind) => !standing.some((fragment) => fragment.kind === kind));
  const current = [
    ...standing.filter((fragment) => !news.includes(fragment)),
    ...gone.flatMap((kind) => withdrawnFragment(kind) ?? []),
  ];
  return [...current.filter(({ kind, text }) => knows.get(kind) !== text), ...news];
}

/**
 * Brings the history up to date before a request, by appending only: first the context that is new, then the
 * input that waits. It does so under the log's lock, so the state that is rendered is the state on record there.
 */
export async function preparePrompt({ log, callbacks }: Loop, request: { fresh: boolean }): Promise<void> {
  await log.transact(async ({ conversation }) => {
    const contexts: Context[] = [];
    for (const set of callbacks) contexts.push((await set.context?.(request)) ?? {});
    const fragments = untold(contexts, conversation.context);
    if (fragments.length === 0 && conversation.waiting.length === 0) return [];
    const context = fragments.length > 0 ? contextItemsOf(fragments) : undefined;
    return [
      { type: 'prompt', payload: { context, state_flags: contexts.find(({ stateFlags }) => stateFlags)?.stateFlags } },
    ];
  });
}
