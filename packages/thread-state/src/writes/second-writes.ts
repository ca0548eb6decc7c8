import { tryLstat } from '@epiphany/workspace';

const EVERY_MS = 50;
const MAX_FILES = 200;

/** Undefined for a file that is absent or empty, as it is for a moment while it is replaced. */
function stateOf(file: string): string | undefined {
  const stats = tryLstat(file);
  return stats?.size ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : undefined;
}

/**
 * Watches files that a command is to write once, until it `isOver`. Returns how to stop, and to learn which of them
 * came to rest after a change and then changed again.
 */
export function watchForSecondWrites(files: readonly string[], isOver: () => boolean): () => Set<string> {
  const waiting = new Map(files.slice(0, MAX_FILES).map((file) => [file, { start: stateOf(file), last: '' }]));
  const rested = new Map<string, string>();
  const timer = setInterval(() => {
    for (const [file, seen] of waiting) {
      const state = stateOf(file);
      if (state === seen.last && state !== seen.start) {
        rested.set(file, state);
        waiting.delete(file);
      }
      seen.last = state ?? '';
    }
    if (waiting.size === 0 || isOver()) clearInterval(timer);
  }, EVERY_MS).unref();
  return () => {
    clearInterval(timer);
    return new Set([...rested].flatMap(([file, state]) => (stateOf(file) === state ? [] : file)));
  };
}
