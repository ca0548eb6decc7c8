// A cache of what replay gave, so that opening a thread costs by its view, and not by all that it has been through.
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { ROLLOUT_FORMAT_VERSION } from '@epiphany/protocol';
import { attempt } from '@epiphany/workspace';
import { Conversation } from './conversation.js';
import { replay, type ThreadView } from './replay.js';
import { storeFile } from './store/files.js';
import type { Home } from './store/home.js';

/** Raise it when the same records come to give another view. A field that is added or removed is noticed without. */
const VERSION = 1;
const SEAL_LENGTH = 64;

export interface Checkpoint {
  view: ThreadView;
  /** The view is that of the rollout's bytes up to here. */
  end: number;
  wholeStateEnd: number;
  /** Tells whether the rollout is still the one that it was. */
  fingerprint: string;
}

export const checkpointPath = (home: Home, threadId: string): string => home.path('cache', 'checkpoints', threadId);

const sealOf = (bytes: Buffer): string =>
  hash('sha256', `${VERSION} ${ROLLOUT_FORMAT_VERSION} ${hash('sha256', bytes)}`);
const shapeOf = (view: ThreadView): string => String([Object.keys(view).sort(), Object.keys(view.conversation).sort()]);

/** Returns its size. A failure is no error: the next to open the thread reads more. */
export function saveCheckpoint(path: string, checkpoint: Checkpoint): number {
  const bytes = attempt(() => serialize(checkpoint));
  if (bytes) attempt(() => storeFile(path, Buffer.concat([Buffer.from(sealOf(bytes)), bytes]), { durable: false }));
  return bytes?.length ?? 0;
}

/** Undefined if it is missing, damaged or another release's. */
export function loadCheckpoint(path: string): (Checkpoint & { bytes: number }) | undefined {
  return attempt(() => {
    const file = readFileSync(path);
    const bytes = file.subarray(SEAL_LENGTH);
    if (file.toString('latin1', 0, SEAL_LENGTH) !== sealOf(bytes)) return undefined;
    const checkpoint: Checkpoint = deserialize(bytes);
    const { view } = checkpoint;
    const blank = replay([{ timestamp: view.createdAt, type: 'session_meta', payload: view.meta }]);
    if (shapeOf(view) !== shapeOf(blank)) return undefined;
    view.conversation = Object.assign(new Conversation(), view.conversation);
    return { ...checkpoint, bytes: bytes.length };
  });
}
