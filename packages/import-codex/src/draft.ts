import type {
  Payload,
  RolloutEntry,
  RolloutRecord,
  ThreadItem,
  ToolCall,
  TurnKind,
  UserItem,
} from '@epiphany/protocol';

type RecordOf<Type> = Extract<RolloutRecord, { type: Type }>;

const NO_OUTPUT = 'Outcome unknown: no result of this call was recorded.';

/** The records of a thread that is being imported. It keeps them well formed, whatever lines were lost. */
export class Draft {
  readonly records: RolloutRecord[] = [];
  /** The time of what is added next. */
  now = '';
  /** Calls that have no output yet. */
  readonly openCalls = new Map<string, ToolCall>();
  #turn: { start: Payload<'turn_started'>; at: number } | undefined;
  /** Where each message of the user's begins: the places that a rollback can go back to. */
  readonly #boundaries: { at: number; midTurn: boolean }[] = [];
  readonly #ids = new Set<string>();

  /** The first record of the open turn. */
  get turn(): Payload<'turn_started'> | undefined {
    return this.#turn?.start;
  }

  /** The id itself if it is still free. The same lines always give the same ids. */
  id(wanted?: string | null): string {
    const id = wanted && !this.#ids.has(wanted) ? wanted : `codex-${this.#ids.size}`;
    this.#ids.add(id);
    return id;
  }

  add<Entry extends RolloutEntry>(entry: Entry): Entry & { timestamp: string } {
    const record = { timestamp: this.now, ...entry };
    this.records.push(record);
    return record;
  }

  show(item: ThreadItem): RecordOf<'item'> {
    return this.add({ type: 'item', payload: item });
  }

  startTurn(id: string | null | undefined, kind: TurnKind): void {
    this.endTurn({ status: 'interrupted' });
    this.#turn = { start: { turn_id: this.id(id), kind }, at: this.records.length };
    // To Codex, a review's result is a message of the user's.
    if (kind === 'review') this.#boundaries.push({ at: this.#turn.at, midTurn: false });
    this.add({ type: 'turn_started', payload: this.#turn.start });
  }

  /** The open turn's request or, if it has one, a steer. */
  addInput(input: UserItem): void {
    if (!this.#turn) return;
    const { start, at } = this.#turn;
    this.#boundaries.push(start.input ? { at: this.records.length, midTurn: true } : { at, midTurn: false });
    if (start.input) this.add({ type: 'steer', payload: { input } });
    else Object.assign(start, { kind: 'user', input });
    this.add({ type: 'prompt', payload: {} });
  }

  endTurn(outcome: Payload<'turn_completed'>): void {
    for (const call_id of this.openCalls.keys()) {
      this.add({ type: 'history', payload: { type: 'tool_output', call_id, output: NO_OUTPUT } });
    }
    this.openCalls.clear();
    if (this.#turn) this.add({ type: 'turn_completed', payload: outcome });
    this.#turn = undefined;
  }

  /** Drops the user's last messages and all that followed them. Codex counts a steer as one. */
  rollBack(count: number): void {
    this.endTurn({ status: 'interrupted' });
    const [first] = this.#boundaries.splice(Math.max(0, this.#boundaries.length - count));
    if (!first) return;
    this.records.length = first.at;
    if (first.midTurn) this.add({ type: 'turn_completed', payload: { status: 'completed' } });
  }

  /** Every message of the user's so far, oldest first. */
  inputs(): UserItem[] {
    return this.records.flatMap(({ type, payload }) =>
      type === 'turn_started' || type === 'steer' ? (payload.input ?? []) : [],
    );
  }
}
