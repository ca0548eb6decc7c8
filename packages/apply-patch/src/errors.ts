import { clip } from '@epiphany/protocol';

/** A refusal. Its message is written for the model that sent the patch: what is wrong, where, and how to mend it. */
export class PatchError extends Error {
  override readonly name = 'PatchError';
}

const QUOTE_LENGTH = 200;

/** A line as a message shows it: spaces visible, control characters escaped, length bounded. */
export function quote(line: string): string {
  return JSON.stringify(clip(line, QUOTE_LENGTH));
}
