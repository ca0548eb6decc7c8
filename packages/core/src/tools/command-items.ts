import { type CommandItem, keptOutput, startedCommand, type ToolContext } from '@epiphany/protocol';
import type { ThreadLog } from '@epiphany/rollout';
import { v7 as newId } from 'uuid';

/** What clients see of one command: an item in each turn that attends to it. All stay open until it ends. */
export class CommandItems {
  /** That of the latest. */
  id = '';
  readonly #open: { id: string; context: ToolContext; output: string }[] = [];

  constructor(
    private readonly log: ThreadLog,
    private readonly launch: { command: string; cwd: string },
  ) {}

  /** Its start is stored, so that a crash leaves a trace of it. */
  async show(context: ToolContext): Promise<void> {
    if (this.#open.at(-1)?.context.turnId === context.turnId) return;
    const { command, cwd } = this.launch;
    this.id = newId();
    this.#open.push({ id: this.id, context, output: '' });
    await this.log.append({ type: 'command_started', payload: { id: this.id, command, cwd } });
  }

  stream(delta: string): void {
    const latest = this.#open.at(-1);
    latest?.context.emit({ type: 'outputDelta', turnId: latest.context.turnId, itemId: latest.id, delta });
  }

  keep(output: string): void {
    const latest = this.#open.at(-1);
    if (latest) latest.output = keptOutput(latest.output + output);
  }

  async complete(end: Pick<CommandItem, 'status'> & Partial<CommandItem>): Promise<void> {
    const { command, cwd } = this.launch;
    const open = this.#open.splice(0);
    if (open.length === 0) return;
    await this.log.transact(({ openTurn }) =>
      open.map(({ id, output, context: { turnId } }) => {
        const item = { ...startedCommand({ id, command, cwd }), aggregatedOutput: output, ...end };
        return openTurn?.id === turnId
          ? { type: 'item', payload: item }
          : { type: 'command_ended', payload: { turn_id: turnId, item } };
      }),
    );
  }
}
