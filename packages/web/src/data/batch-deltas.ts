import type { TranscriptEvent } from './transcript.js';

const PAUSE_MS = 50;

/**
 * A fast model sends hundreds of deltas a second, and each render parses the whole message again. This holds deltas back
 * for a moment, so that they share a render. Any other event goes at once, after those that came before it.
 */
export function batchDeltas(deliver: (event: TranscriptEvent) => void): (event: TranscriptEvent) => void {
  const waiting: TranscriptEvent[] = [];
  const flush = (): void => {
    for (const event of waiting.splice(0)) deliver(event);
  };
  return (event) => {
    waiting.push(event);
    if (!('delta' in event)) flush();
    else if (waiting.length === 1) setTimeout(flush, PAUSE_MS);
  };
}
