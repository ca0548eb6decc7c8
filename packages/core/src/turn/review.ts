import { renderReview, reviewInstructions, reviewRequest } from '@epiphany/context';
import type { Callbacks, Fragment, ReviewTarget, ThreadItem } from '@epiphany/protocol';
import { v7 as newId } from 'uuid';
import type { Loop } from '../loop/loop.js';
import { runLoop } from '../loop/run-loop.js';

/** A turn of the ordinary loop on a reviewer's brief, between the two items that mark a review for clients. */
export async function review(loop: Loop, target: ReviewTarget): Promise<void> {
  const { prompt, title } = reviewRequest(target);
  const show = (item: ThreadItem): Promise<void> => loop.log.append({ type: 'item', payload: item });
  await show({ type: 'enteredReviewMode', id: newId(), review: title });
  const brief: Fragment[] = [
    { kind: 'review_instructions', role: 'developer', text: reviewInstructions },
    { kind: 'review_request', role: 'user', text: prompt },
  ];
  const briefing: Callbacks = { context: ({ fresh }) => ({ standing: brief, news: fresh ? brief : [] }) };
  let findings = 'The review did not finish.';
  try {
    // Clients get the answer once, after the item that ends the review.
    await runLoop({ ...loop, quiet: true, callbacks: [...loop.callbacks, briefing] });
    const last = loop.log.view.conversation.history.findLast(({ type }) => type !== 'reasoning');
    findings = renderReview(last?.type === 'assistant' ? last.text : '');
  } finally {
    await show({ type: 'exitedReviewMode', id: newId(), review: findings });
  }
  await show({ type: 'agentMessage', id: newId(), text: findings });
}
