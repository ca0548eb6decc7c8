import type { Fragment } from '@epiphany/context';
import type { ThreadEvent, ThreadItem } from '@epiphany/protocol';
import type { TurnKind } from '@epiphany/protocol/internal';
import type { ModelTarget } from '../config/providers.js';
import type { Session } from '../session/session.js';
import type { Surroundings } from '../session/surroundings.js';

const DEFAULT_WINDOW = 128_000;

/** What the steps of one turn share. Nothing here outlives the turn: what must is in the rollout. */
export class TurnContext {
  /** Set once the turn takes no more input. */
  ending = false;
  surroundings: Surroundings | undefined;
  /** What the turn is for, if no user message says so. The model gets it with each fresh context. */
  brief: Fragment[] = [];
  briefed = false;
  /** What servers say of the tools that they offer. */
  toolInstructions: Fragment[] = [];
  /** Under `enforce`: the claims that have been stale ever since the turn began. */
  staleClaims: string[] = [];
  /** Folders that the turn has worked in, whose AGENTS.md files the model gets with its next request. */
  readonly visitedFolders = new Set<string>();
  /** Each patched file's text before the turn and now, by absolute path. */
  readonly patched = new Map<string, { before: string | null; after: string | null }>();
  /** Completes the items of commands that are still running when the turn ends. */
  readonly atEnd = new Set<() => Promise<void>>();
  readonly #controller = new AbortController();
  readonly signal: AbortSignal = this.#controller.signal;

  constructor(
    readonly session: Session,
    readonly id: string,
    readonly kind: TurnKind,
    readonly target: ModelTarget,
    readonly outputSchema: object | undefined,
  ) {}

  /** In tokens, if known. What the server said when it refused a request counts for more than the config. */
  get knownWindow(): number | undefined {
    const { learnedWindow } = this.session;
    return learnedWindow?.model === this.target.model ? learnedWindow.tokens : this.target.contextWindow;
  }

  get window(): number {
    return this.knownWindow ?? DEFAULT_WINDOW;
  }

  abort(): void {
    this.#controller.abort();
  }

  emit(event: ThreadEvent): void {
    this.session.events.emit(event);
  }

  startItem(item: ThreadItem): void {
    this.emit({ type: 'itemStarted', turnId: this.id, item });
  }

  completeItem(item: ThreadItem): Promise<void> {
    return this.session.log.append({ type: 'item', payload: item });
  }
}
