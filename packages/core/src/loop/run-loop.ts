import { contextItemOf, type Fragment } from '@epiphany/protocol';
import { callTools, specsOf, toolsOf } from './call-tools.js';
import { AutoCompaction } from './compact.js';
import type { Loop } from './loop.js';
import { preparePrompt } from './prompt.js';
import { sample } from './sample.js';
import { Unfinished } from './unfinished.js';

/** What a callback wants the model to hear before the turn may end. */
async function objection({ callbacks }: Loop): Promise<Fragment | undefined> {
  for (const set of callbacks) {
    const fragment = await set.beforeEnd?.();
    if (fragment) return fragment;
  }
  return undefined;
}

/** Whether the turn is over, now that the model has answered. */
async function ends(loop: Loop): Promise<boolean> {
  const { log } = loop;
  if (log.view.conversation.waiting.length > 0) return false;
  const fragment = await objection(loop);
  let isOver = false;
  // Under the log's lock, a steer is either seen here or refused.
  await log.transact(({ conversation }) => {
    isOver = !fragment && conversation.waiting.length === 0;
    if (isOver) loop.close();
    return fragment ? [{ type: 'history', payload: contextItemOf(fragment) }] : [];
  });
  return isOver;
}

/** Asks the model, runs the tools that it calls, and asks again, until it is done and no input waits. */
export async function runLoop(loop: Loop): Promise<void> {
  const compaction = new AutoCompaction(loop);
  const unfinished = new Unfinished();
  let fresh = true;
  for (;;) {
    const tools = await toolsOf(loop);
    const specs = specsOf(tools);
    if (await compaction.beforeRequest(specs)) fresh = true;
    await preparePrompt(loop, { fresh });
    const response = await sample(loop, specs);
    fresh = !response.ok;
    if (!response.ok) {
      await compaction.afterRefusal(response.error, specs);
      continue;
    }
    compaction.afterResponse();
    await callTools(loop, tools, response.calls);
    const goOn = unfinished.after(response);
    if (goOn) {
      loop.emit({ type: 'warning', message: goOn.warning });
      await loop.log.append(goOn.entry);
    } else if (response.calls.length === 0 && (await ends(loop))) return;
  }
}
