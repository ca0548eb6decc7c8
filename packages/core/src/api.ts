import type { EpiphanyThreadState, Retrieval, ThreadEvent, Turn, UserInput } from '@epiphany/protocol';
import { Harness as WholeHarness, type HarnessOptions, type StartOptions, type ThreadOptions } from './harness.js';
import type { UpdateResult } from './state/thread-state.js';
import type { TurnOptions } from './turn/start-turn.js';

// The part of `Harness` and `Session` that is promised to users. The app-server is the way to all the rest.

/** A loaded thread. With no client to ask, whatever needs approval is refused. */
export interface Session {
  readonly id: string;
  readonly state: {
    /** Null for a plain thread. */
    read(options?: { revision?: number }): Promise<EpiphanyThreadState | null>;
    /** Applies a patch of the user's whole or not at all, and resolves once it is on disk. */
    update(patch: unknown, options?: { expectedRevision?: number }): Promise<UpdateResult>;
    /** The block, exactly as a model would get it now. */
    prompt(): Promise<string | null>;
    retrieve(query: string, options?: { limit?: number; pathPrefixes?: string[] }): Promise<Retrieval>;
  };
  /** Returns how to stop listening. */
  subscribe(listener: (event: ThreadEvent) => void): () => void;
  /** Resolves once the turn has started. */
  startTurn(input: readonly UserInput[], options?: TurnOptions): Promise<Turn>;
  interrupt(): void;
  /** Resolves when no turn is under way. */
  idle(): Promise<void>;
}

export interface Harness {
  startThread(options?: StartOptions): Promise<Session>;
  /** Fails with `threadHeld` while another process runs the thread. */
  resumeThread(threadId: string, options?: ThreadOptions): Promise<Session>;
  forkThread(threadId: string, options?: ThreadOptions): Promise<Session>;
  /** Interrupts every turn, ends every command and lets go of every thread. */
  close(): Promise<void>;
}

/** The threads of one home. Nothing is read or written until one is started or resumed. */
export const openHarness = (options?: HarnessOptions): Harness => new WholeHarness(options);
