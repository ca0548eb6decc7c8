import type { ModelEvent, ModelItem } from '@epiphany/model';
import { v7 as newId } from 'uuid';
import type { TurnContext } from './turn-context.js';

/** Shows a response to clients as it streams, and remembers the id under which each item was shown. */
export function showStream(turn: TurnContext, ids: Map<ModelItem, string>): (event: ModelEvent) => void {
  const open: { text?: string; reasoning?: string } = {};
  const idOf = (kind: 'text' | 'reasoning'): string => {
    if (open[kind]) return open[kind];
    const id = newId();
    open[kind] = id;
    turn.startItem(
      kind === 'text' ? { type: 'agentMessage', id, text: '' } : { type: 'reasoning', id, summary: [], content: [] },
    );
    return id;
  };
  // Clients get a review's answer once, after the item that ends the review.
  const showsText = turn.kind !== 'review';
  return (event) => {
    if (event.type === 'waiting') return;
    if (event.type === 'text') {
      if (showsText) turn.emit({ type: 'textDelta', turnId: turn.id, itemId: idOf('text'), delta: event.delta });
    } else if (event.type === 'reasoning') {
      turn.emit({ type: 'reasoningDelta', turnId: turn.id, itemId: idOf('reasoning'), delta: event.delta });
    } else if (event.type === 'retry') {
      open.text = undefined;
      open.reasoning = undefined;
    } else if (event.item.type === 'message' && showsText) {
      ids.set(event.item, idOf('text'));
      open.text = undefined;
    } else if (event.item.type === 'reasoning' && (open.reasoning || event.item.summary.length > 0)) {
      const id = idOf('reasoning');
      ids.set(event.item, id);
      open.reasoning = undefined;
      turn.emit({
        type: 'itemCompleted',
        turnId: turn.id,
        item: { type: 'reasoning', id, summary: event.item.summary, content: [] },
      });
    }
  };
}
