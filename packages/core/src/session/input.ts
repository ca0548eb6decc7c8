import { resolve } from 'node:path';
import { EpiphanyError, textOf, type UserInput, type UserItem } from '@epiphany/protocol';
import { type Blobs, bytesOfDataUrl, readAttachment, storeImage } from '@epiphany/rollout';
import { v7 as newId } from 'uuid';

const MAX_TEXT_LENGTH = 1024 * 1024;
/** No real text is sparser. */
const MAX_CHARACTERS_PER_TOKEN = 6;

const invalid = (message: string): EpiphanyError => new EpiphanyError('invalidParams', message);

/** A user's message as it is stored: what it points to is read now, and an image is kept once, in `blobs/`. */
export function userItemOf(
  input: readonly UserInput[],
  options: { blobs: Blobs; cwd: string; clientId?: string | null; window?: number },
): UserItem {
  const { blobs, cwd, window = Number.POSITIVE_INFINITY } = options;
  const attachments: NonNullable<UserItem['attachments']> = [];
  const item: UserItem = { type: 'user', id: newId(), client_id: options.clientId ?? undefined, content: [...input] };
  const text = textOf(item);
  // Making room for a message that can never fit would cost the thread its history, for nothing.
  const limit = Math.min(MAX_TEXT_LENGTH, window * MAX_CHARACTERS_PER_TOKEN);
  if (text.length > limit) {
    throw new EpiphanyError(
      'limitExceeded',
      `The message has ${text.length} characters, and the limit for this model is ${limit}. Put it in a file and name that.`,
    );
  }
  item.content = input.map((part) => {
    switch (part.type) {
      case 'text':
        return part;
      case 'image': {
        const bytes = bytesOfDataUrl(part.url);
        if (!bytes) throw invalid('An image must be a base64 data: URL or a local file; Epiphany fetches nothing.');
        const image = storeImage(blobs, bytes, 'The attached image');
        attachments.push(image);
        return { type: 'localImage', path: blobs.path(image.blob) };
      }
      case 'localImage':
        attachments.push(storeImage(blobs, readAttachment(resolve(cwd, part.path)), part.path));
        return part;
      case 'skill':
        attachments.push({
          type: 'text',
          text: `Use the skill ${part.name} (${part.path}):\n\n${new TextDecoder().decode(readAttachment(resolve(cwd, part.path)))}`,
        });
        return part;
      case 'mention':
        attachments.push({ type: 'text', text: `${part.name} is ${part.path}` });
        return part;
    }
  });
  if (!text.trim() && attachments.length === 0) throw invalid('The message is empty.');
  return attachments.length > 0 ? { ...item, attachments } : item;
}
