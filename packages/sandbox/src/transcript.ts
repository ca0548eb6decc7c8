import { OutputBuffer } from './output.js';
import { Screen } from './screen.js';
import type { Masks } from './secrets/masks.js';

export interface Transcript {
  push: (bytes: Buffer) => void;
  end: () => void;
  take: (maxBytes: number) => string;
}

/** One stream of a command: masked, heard, tidied unless it is raw, and kept. */
export function transcript(masks: Masks, isRaw: boolean, onMasked?: (bytes: Buffer) => void): Transcript {
  const kept = new OutputBuffer();
  const screen = isRaw ? undefined : new Screen((bytes) => kept.push(bytes));
  const masking = masks.stream((bytes) => {
    (screen ?? kept).push(bytes);
    onMasked?.(bytes);
  });
  return {
    push: masking.push,
    end: masking.flush,
    take(maxBytes) {
      screen?.flush();
      // Again, for a secret that the command has itself just stored, or that colour codes had broken up.
      return masks.refresh().mask(kept.take(maxBytes));
    },
  };
}
