import type { EpiphanyThreadState } from '@epiphany/protocol';
import { RolloutFile, ThreadLog } from '@epiphany/rollout';

const LOCK_TIMEOUT_MS = 200;

export interface StoredState {
  state: EpiphanyThreadState;
  updatedAt: string;
  /** Where it began. */
  folder: string;
}

/** Another thread's state, from the end of its rollout. Undefined if it is plain, gone or unreadable. */
export async function storedState(path: string): Promise<StoredState | undefined> {
  try {
    const log = await ThreadLog.open(new RolloutFile(path, { stateOnly: true, lockTimeoutMs: LOCK_TIMEOUT_MS }));
    const { state, updatedAt, meta } = log.view;
    await log.close();
    return state && { state, updatedAt, folder: meta.cwd };
  } catch {
    return undefined;
  }
}
