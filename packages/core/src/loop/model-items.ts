import type { Fragment } from '@epiphany/context';
import type { ModelItem, Part } from '@epiphany/model';
import { type ContextItem, type HistoryItem, type StoredImage, textOf } from '@epiphany/protocol';
import type { Blobs } from '@epiphany/rollout';

// Between the history as it is stored and the items of the model's port.

/** One developer message and one user message, each with its fragments in order. */
export function contextItemsOf(fragments: readonly Fragment[]): ContextItem[] {
  return (['developer', 'user'] as const).flatMap((role): ContextItem[] => {
    const sections = fragments.filter((fragment) => fragment.role === role).map(({ kind, text }) => ({ kind, text }));
    return sections.length > 0 ? [{ type: 'context', role, sections }] : [];
  });
}

const textPart = (text: string): Part => ({ type: 'text', text });

function convert(item: HistoryItem, blobs: Blobs): ModelItem {
  const urlOf = ({ blob, media_type }: StoredImage): string | undefined => {
    const bytes = blobs.get(blob);
    return bytes && `data:${media_type};base64,${bytes.toString('base64')}`;
  };
  switch (item.type) {
    case 'user': {
      const text = textOf(item);
      const attachments = (item.attachments ?? []).map((part): Part => {
        if (part.type === 'text') return part;
        const url = urlOf(part);
        return url ? { type: 'image', url } : textPart('[An image was here, and is no longer stored.]');
      });
      return { type: 'message', role: 'user', content: text ? [textPart(text), ...attachments] : attachments };
    }
    case 'context':
      return { type: 'message', role: item.role, content: item.sections.map(({ text }) => textPart(text)) };
    case 'assistant':
      return { type: 'message', role: 'assistant', content: [textPart(item.text)], phase: item.phase };
    case 'reasoning':
      return { type: 'reasoning', summary: item.summary, sealed: item.sealed };
    case 'tool_call':
      return { type: 'tool_call', callId: item.call_id, name: item.name, input: item.input, freeform: item.freeform };
    case 'tool_output':
      return {
        type: 'tool_output',
        callId: item.call_id,
        output: item.output,
        images: item.images?.flatMap((image) => urlOf(image) ?? []),
      };
  }
}

/** The port keeps an item's encoding for as long as it gets the same object, so each is converted once. */
export class ModelItems {
  readonly #converted = new WeakMap<HistoryItem, ModelItem>();

  constructor(private readonly blobs: Blobs) {}

  of(history: readonly HistoryItem[]): ModelItem[] {
    return history.map((item) => {
      const known = this.#converted.get(item) ?? convert(item, this.blobs);
      this.#converted.set(item, known);
      return known;
    });
  }
}

export const answerText = (items: readonly ModelItem[]): string =>
  items
    .flatMap((item) => (item.type === 'message' ? item.content : []))
    .map((part) => (part.type === 'text' ? part.text : ''))
    .join('');

/** What the model said, as it is stored. `id` is that of the item that clients see, if they do. */
export function historyItemOf(item: ModelItem, id: string | undefined): HistoryItem {
  switch (item.type) {
    case 'message':
      return { type: 'assistant', id, text: answerText([item]), phase: item.phase };
    case 'reasoning':
      return { type: 'reasoning', id, summary: item.summary, sealed: item.sealed };
    case 'tool_call':
      return { type: 'tool_call', call_id: item.callId, name: item.name, input: item.input, freeform: item.freeform };
    case 'tool_output':
      return { type: 'tool_output', call_id: item.callId, output: item.output };
  }
}
