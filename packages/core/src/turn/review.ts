import { renderReview, reviewInstructions, reviewRequest } from '@epiphany/context/internal';
import type { ReviewTarget } from '@epiphany/protocol';
import { v7 as newId } from 'uuid';
import { work } from './run-turn.js';
import type { TurnContext } from './turn-context.js';

/** A turn of the ordinary loop on a reviewer's brief, between the two items that mark a review for clients. */
export async function review(turn: TurnContext, target: ReviewTarget): Promise<void> {
  const { session } = turn;
  const { prompt, title } = reviewRequest(target);
  await turn.completeItem({ type: 'enteredReviewMode', id: newId(), review: title });
  turn.brief = [
    { kind: 'review_instructions', role: 'developer', text: reviewInstructions },
    { kind: 'review_request', role: 'user', text: prompt },
  ];
  let findings = 'The review did not finish.';
  try {
    await work(turn);
    const last = session.view.conversation.history.findLast(({ type }) => type !== 'reasoning');
    findings = renderReview(last?.type === 'assistant' ? last.text : '');
  } finally {
    await turn.completeItem({ type: 'exitedReviewMode', id: newId(), review: findings });
  }
  await turn.completeItem({ type: 'agentMessage', id: newId(), text: findings });
}
