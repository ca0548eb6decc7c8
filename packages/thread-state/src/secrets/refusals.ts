import { type Callbacks, type EditedFile, type Effect, EpiphanyError, isRefusal } from '@epiphany/protocol';
import { type Masks, masksIn } from '@epiphany/sandbox';

const aboutMask = (mask: string): string =>
  `${mask} stands for a secret that you are not shown, and is not its value. Leave that text as it is and out of what you send, or refer to the secret by its variable.`;

/** A mask that the files would hold more often than before: it would replace the real value. */
function writtenMask(files: readonly EditedFile[]): string | undefined {
  const balance = new Map<string, number>();
  const count = (bytes: Uint8Array | undefined, step: number): void => {
    const content = bytes && Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    if (content?.includes('[masked:'))
      for (const mask of masksIn(content.toString())) balance.set(mask, (balance.get(mask) ?? 0) + step);
  };
  for (const { before, after } of files) {
    count(before, -1);
    count(after, 1);
  }
  return [...balance].find(([, more]) => more > 0)?.[0];
}

/** A command or an MCP tool may write what it is given, and we cannot see where. */
function sentBy(effect: Effect | undefined): string | undefined {
  if (effect?.type === 'command') return effect.run.command;
  return effect?.type === 'attend' ? effect.typed : effect?.type === 'remote' ? JSON.stringify(effect.args) : undefined;
}

/** Keeps the model from taking a mask for the secret that it stands for. */
export const maskCallbacks = (thread: { readonly masks: Masks }): Callbacks => ({
  beforeTool({ effect }) {
    const written = effect?.type === 'edit' && writtenMask(effect.files);
    if (written) return { refusal: `The edit would write a mask into a file. ${aboutMask(written)}` };
    const sent = sentBy(effect);
    const mask = sent?.includes('[masked:') && thread.masks.usedIn(sent);
    return mask ? { refusal: aboutMask(mask) } : undefined;
  },
  afterTool({ input }, outcome) {
    // An edit cannot find lines that it quotes with a mask in them.
    const mask = !outcome.ok && !isRefusal(outcome.error) && thread.masks.usedIn(input);
    return mask ? [aboutMask(mask)] : undefined;
  },
});

/** Turns a rule for reads into a check that throws. */
export const guardOf =
  (canRead: (path: string) => boolean) =>
  (path: string): void => {
    if (canRead(path)) return;
    throw new EpiphanyError(
      'notApproved',
      `${path} is hidden, since it may hold credentials. The user can allow it with readable_paths in config.toml.`,
    );
  };
