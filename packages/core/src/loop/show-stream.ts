import type { ModelEvent, ModelItem } from '@epiphany/model';
import type { HistoryItem, ThreadItem } from '@epiphany/protocol';
import { v7 as newId } from 'uuid';
import type { Loop } from './loop.js';

interface ShownStream {
  show(event: ModelEvent): void;
  /** The id under which each item was shown. */
  ids: Map<ModelItem, string>;
  /** The messages so far, for a response that is stopped here. */
  stopped(): HistoryItem[];
}

/** Shows a response to clients as it streams. */
export function showStream(loop: Loop): ShownStream {
  const ids = new Map<ModelItem, string>();
  const texts = new Map<string, string>();
  const open: { text?: string; reasoning?: string } = {};
  const idOf = (kind: 'text' | 'reasoning'): string => {
    if (open[kind]) return open[kind];
    const id = newId();
    open[kind] = id;
    const item: ThreadItem =
      kind === 'text' ? { type: 'agentMessage', id, text: '' } : { type: 'reasoning', id, summary: [], content: [] };
    loop.emit({ type: 'itemStarted', turnId: loop.turnId, item });
    return id;
  };
  const showsText = !loop.quiet;
  const show = (event: ModelEvent): void => {
    if (event.type === 'waiting') return;
    if (event.type === 'text') {
      if (!showsText) return;
      const itemId = idOf('text');
      texts.set(itemId, (texts.get(itemId) ?? '') + event.delta);
      loop.emit({ type: 'textDelta', turnId: loop.turnId, itemId, delta: event.delta });
    } else if (event.type === 'reasoning') {
      loop.emit({ type: 'reasoningDelta', turnId: loop.turnId, itemId: idOf('reasoning'), delta: event.delta });
    } else if (event.type === 'retry') {
      open.text = undefined;
      open.reasoning = undefined;
      texts.clear();
    } else if (event.item.type === 'message' && showsText) {
      ids.set(event.item, idOf('text'));
      open.text = undefined;
    } else if (event.item.type === 'reasoning' && (open.reasoning || event.item.summary.length > 0)) {
      const id = idOf('reasoning');
      ids.set(event.item, id);
      open.reasoning = undefined;
      loop.emit({
        type: 'itemCompleted',
        turnId: loop.turnId,
        item: { type: 'reasoning', id, summary: event.item.summary, content: [] },
      });
    }
  };
  const stopped = (): HistoryItem[] =>
    [...texts].flatMap(([id, text]) => (text.trim() ? [{ type: 'assistant', id, text, stopped: true }] : []));
  return { show, ids, stopped };
}
