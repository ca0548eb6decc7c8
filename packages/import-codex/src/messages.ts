import { summaryFragment } from '@epiphany/context';
import {
  type ContextItem,
  contextItemOf,
  EpiphanyError,
  type Payload,
  type StoredImage,
  textInput,
  textOf,
  type UserInput,
  type UserItem,
} from '@epiphany/protocol';
import { type Blobs, bytesOfDataUrl, storeImage } from '@epiphany/rollout';
import { type Compaction, type Parts, textIn } from './codex-lines.js';

// Codex's messages in the user's role: the user's own, and the context that Codex wrote.

/** Epiphany tells the model of the machine and of AGENTS.md itself, as they are when the thread goes on. */
const STANDING_CONTEXT = /^\s*(<environment_context>|<user_instructions>|# AGENTS\.md instructions)/;

export const withoutStandingContext = (content: Parts): Parts =>
  content.filter(({ text }) => !STANDING_CONTEXT.test(text ?? ''));

const noteOf = (text: string): ContextItem['sections'][number] => ({ kind: 'imported', text });

export const contextOf = (text: string): ContextItem => ({ type: 'context', role: 'user', sections: [noteOf(text)] });

/** Stores the inline images. One that is only linked to, or that no provider would take, is left out. */
export function imagesIn(content: Parts, blobs: Blobs): StoredImage[] {
  return content.flatMap(({ image_url: url }) => {
    const bytes = bytesOfDataUrl(url ?? '');
    try {
      return bytes ? [storeImage(blobs, bytes, 'The image')] : [];
    } catch (error) {
      if (error instanceof EpiphanyError && error.code === 'invalidParams') return [];
      throw error;
    }
  });
}

export function inputOf(id: string, text: string, sent: Parts, blobs: Blobs): UserItem {
  const images = imagesIn(sent, blobs);
  const content: UserInput[] = images.map(({ blob }) => ({ type: 'localImage', path: blobs.path(blob) }));
  if (text || images.length === 0) content.unshift(...textInput(text || '(an attachment)'));
  return { type: 'user', id, content, ...(images.length > 0 && { attachments: images }) };
}

/** The same history as the one that Codex put in place. Undefined if the summary is sealed, as OpenAI's servers leave it. */
export function compactionOf(
  { message, replacement_history: replacement }: Compaction,
  inputs: readonly UserItem[],
): Payload<'compacted'> | undefined {
  if (!message.trim()) return undefined;
  const texts = replacement?.flatMap((item) =>
    item?.type === 'message' && item.role === 'user' ? [textIn(withoutStandingContext(item.content))] : [],
  );
  const idsByText = new Map<string, string[]>();
  for (const input of inputs) idsByText.set(textOf(input), [...(idsByText.get(textOf(input)) ?? []), input.id]);

  const kept: string[] = [];
  // Such as a message that Codex cut short, or a review's result.
  const others: string[] = [];
  for (const text of texts ?? inputs.map(textOf)) {
    const id = idsByText.get(text)?.pop();
    if (id) kept.push(id);
    else if (text && text !== message) others.push(text);
  }
  const summary = contextItemOf(summaryFragment(message));
  return {
    kept_ids: kept,
    summary: { ...summary, sections: [...others.map(noteOf), ...summary.sections] },
    requeued_ids: [],
  };
}
