import { type AgentTask, isAtWork, isUnfinished } from '@epiphany/protocol';
import { formatAgent } from '../format/agents.js';
import { count } from '../format/layout.js';
import { dim } from '../terminal/style.js';
import { listAgents } from '../threads/agents.js';
import type { Conversation } from './conversation.js';
import { fit } from './theme.js';

const MAX_ROWS = 8;

/** The specialists of the thread that the chat is on: a live row for each that works, and a line when it ends. */
export class Specialists {
  readonly #known = new Map<string, { task: AgentTask; activity?: string | undefined }>();
  #threadId = '';

  constructor(
    private readonly conversation: Conversation,
    say: (text: string) => void,
  ) {
    conversation.on('thread/epiphany/agentUpdated', ({ agent: task, activity }) => {
      this.#follow();
      const before = this.#known.get(task.id);
      const isSame = before?.task.status === task.status;
      this.#known.set(task.id, { task, activity: activity ?? (isSame ? before.activity : undefined) });
      if (before && !isSame && !isAtWork(task)) say(formatAgent(task));
    });
  }

  rows(width: number): string[] {
    this.#follow();
    const known = [...this.#known.values()];
    const working = known.filter(({ task }) => isAtWork(task));
    const shown = working.toSorted((a, b) => Number(a.task.status === 'pending') - Number(b.task.status === 'pending'));
    const left = known.filter(({ task }) => isUnfinished(task)).length;
    return [
      ...shown.slice(0, MAX_ROWS).map(({ task, activity }) => formatAgent(task, activity)),
      ...(working.length > MAX_ROWS ? [dim(`and ${working.length - MAX_ROWS} more`)] : []),
      ...(left > 0
        ? [dim(`${count(left, 'specialist')} unfinished · /agents resume goes on, /agents shows more`)]
        : []),
    ].map((row) => fit(` ${row}`, width));
  }

  /** Starts anew when the chat has gone to another thread. */
  #follow(): void {
    const { conversation } = this;
    const { threadId, client, used } = conversation;
    if (threadId === this.#threadId) return;
    this.#threadId = threadId;
    this.#known.clear();
    if (!used) return;
    listAgents(client, threadId)
      .then((tasks) => {
        if (threadId !== this.#threadId) return;
        for (const task of tasks) if (!this.#known.has(task.id)) this.#known.set(task.id, { task });
        conversation.onChange();
      })
      // `/agents` asks again, and says what is wrong.
      .catch(() => {});
  }
}
