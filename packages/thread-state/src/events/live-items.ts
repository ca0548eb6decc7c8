import type { RolloutEntry, ThreadItem, Turn } from '@epiphany/protocol';
import { insertItem, itemOf } from '@epiphany/rollout';

/** Of a running command's output, a client that comes late gets this much of the end. */
const KEPT_OUTPUT = 32_000;

interface Begun {
  item: ThreadItem;
  /** Reasoning completes when the answer starts, which is before the response is stored. */
  completed: boolean;
  /** The first stored item that began after it. */
  before?: string;
}

function grown(item: ThreadItem, delta: string): ThreadItem {
  if (item.type === 'agentMessage') return { ...item, text: item.text + delta };
  if (item.type === 'reasoning') return { ...item, summary: [item.summary.join('') + delta] };
  if (item.type !== 'commandExecution') return item;
  return { ...item, aggregatedOutput: ((item.aggregatedOutput ?? '') + delta).slice(-KEPT_OUTPUT).toWellFormed() };
}

/** What is to be kept of an item that its turn left unfinished. */
function leftOf(item: ThreadItem): ThreadItem | undefined {
  if (item.type === 'agentMessage') return { ...item, stopped: true };
  if ('status' in item) return { ...item, status: 'failed', stopped: true };
  return item.type === 'reasoning' ? item : undefined;
}

/** What listeners have been shown and the rollout does not hold yet. With it, a read and the rollout match what they saw. */
export class LiveItems {
  /** In the order in which they began. */
  readonly #unstored = new Map<string, Begun>();
  /** The commands whose start is stored, with their output so far. They may outlive their turn. */
  readonly #commands = new Map<string, ThreadItem>();

  hasBegun(id: string): boolean {
    return this.#unstored.has(id) || this.#commands.has(id);
  }

  hasCompleted(id: string): boolean {
    return this.#unstored.get(id)?.completed === true;
  }

  show(item: ThreadItem, { completed }: { completed: boolean }): void {
    this.#unstored.set(item.id, { ...this.#unstored.get(item.id), item, completed });
  }

  grow(id: string, delta: string): void {
    const [begun, command] = [this.#unstored.get(id), this.#commands.get(id)];
    if (begun) begun.item = grown(begun.item, delta);
    else if (command) this.#commands.set(id, grown(command, delta));
  }

  /** The item is now in the rollout, to its end unless it is `running`. */
  stored(item: ThreadItem, { running }: { running: boolean }): void {
    if (this.#commands.delete(item.id)) return;
    const own = this.#unstored.get(item.id);
    for (const [id, earlier] of this.#unstored) {
      if (id === item.id) break;
      // No stored item stands between the two.
      if (earlier.before === own?.before) earlier.before = item.id;
    }
    if (running) this.#commands.set(item.id, own?.item ?? item);
    this.#unstored.delete(item.id);
  }

  /** Forgets what a failed response had begun to say, and returns the ids. */
  dropResponse(): string[] {
    const ids = [...this.#unstored.values()].flatMap(({ item: { id, type } }) =>
      type === 'agentMessage' || type === 'reasoning' ? [id] : [],
    );
    for (const id of ids) this.#unstored.delete(id);
    return ids;
  }

  endTurn(): void {
    this.#unstored.clear();
  }

  /** The entries, with each item in the place where it was shown, and with all that an ending turn has shown. */
  complete(entries: RolloutEntry[]): RolloutEntry[] {
    if (this.#unstored.size === 0) return entries;
    const left = entries.some(({ type }) => type === 'turn_completed')
      ? [...this.#unstored.values()].flatMap(({ item }) => leftOf(item) ?? [])
      : [];
    return [...left.map((payload): RolloutEntry => ({ type: 'item', payload })), ...entries].flatMap((entry) => {
      const id = itemOf(entry)?.id ?? '';
      const before = this.#unstored.get(id)?.before;
      return before ? [{ type: 'item_placed', payload: { id, before } }, entry] : [entry];
    });
  }

  /** Returns what brings turns, read now or later, up to this moment. */
  snapshot(): (turns: Turn[]) => void {
    const unstored = [...this.#unstored.values()].map((begun) => ({ ...begun }));
    const commands = new Map(this.#commands);
    return (turns) => {
      for (const turn of commands.size > 0 ? turns : []) {
        turn.items = turn.items.map(
          (item) => ('status' in item && item.status === 'inProgress' && commands.get(item.id)) || item,
        );
      }
      const last = turns.at(-1);
      if (last?.status !== 'inProgress') return;
      for (const { item, before } of unstored)
        if (!last.items.some(({ id }) => id === item.id)) insertItem(last.items, item, before);
    };
  }
}
