import { randomUUID } from 'node:crypto';
import {
  type Callbacks,
  type Effect,
  EpiphanyError,
  isRefusal,
  keptOutput,
  messageOf,
  startedCommand,
} from '@epiphany/protocol';
import { type FileDelta, isFolderDelta, isIncidental, netDeltas } from '@epiphany/workspace';
import { FinishLine, memoryAtStart, type RunCheck } from '../checks/finish-line.js';
import type { Versions } from '../checks/set-up.js';
import type { Thread } from '../thread.js';

interface FinishingTurn {
  id: string;
  signal: AbortSignal;
  /** Resolves if the thread's settings or the user allow the command, and else throws a refusal. */
  allow(effect: Effect, itemId: string): Promise<void>;
}

/** Runs a check as the model's own commands run: approved, shown to clients, and with its writes recorded. */
function checkInTurn(thread: Thread, turn: FinishingTurn): RunCheck {
  return async (invariantId, { isRepeat }) => {
    const [turnId, id, startedAt] = [turn.id, randomUUID(), Date.now()];
    const onOutput = (delta: string): void => thread.events.emit({ type: 'outputDelta', turnId, itemId: id, delta });
    const check = await thread.checks.prepare({ invariantId }, { signal: turn.signal, isRepeat, onOutput });
    const { command, cwd } = check.effect.run;
    let item = startedCommand({ id, command, cwd });
    await thread.log.append({ type: 'command_started', payload: { id, command, cwd } });
    try {
      await turn.allow(check.effect, id);
      const record = await thread.writes.begin(check.effect);
      const { evidence, output } = await check.run().finally(() => record?.());
      item = {
        ...item,
        status: evidence.status === 'ok' ? 'completed' : 'failed',
        aggregatedOutput: keptOutput(output),
        exitCode: evidence.exit_code ?? null,
        durationMs: Date.now() - startedAt,
      };
      return undefined;
    } catch (error) {
      const why = turn.signal.aborted ? { stopped: true as const } : { reason: thread.masks.mask(messageOf(error)) };
      item = { ...item, ...why, status: isRefusal(error) ? 'declined' : 'failed' };
      if (turn.signal.aborted || !(error instanceof EpiphanyError) || error.code === 'storageFailed') throw error;
      // The rest of a refusal is addressed to the model.
      return messageOf(error).replace(/\. Say in your answer.*|\.$/, '');
    } finally {
      await thread.log.append({ type: 'item', payload: item });
    }
  };
}

async function textsOf(workspace: Thread['workspace'], deltas: FileDelta[], name: string): ReturnType<Versions> {
  const own = deltas.filter(({ path }) => workspace.nameOf(path) === name);
  const [before, after] = await Promise.all(
    [own[0]?.before, own.at(-1)?.after].map(async (version) =>
      version ? workspace.snapshots.read(version) : new Uint8Array(),
    ),
  );
  return before && after ? [new TextDecoder().decode(before), new TextDecoder().decode(after)] : undefined;
}

/** Holds a turn that changed files to the user's rules, and gives its end the harness's own account. It goes last. */
export async function finishCallbacks(thread: Thread, turn: FinishingTurn): Promise<Callbacks> {
  const start = thread.view.state ?? { revision: 0 };
  const deltas: FileDelta[] = [];
  const memory = await memoryAtStart(start, (state) => thread.state.present(state));
  const line = new FinishLine(thread, memory, (name) => textsOf(thread.workspace, deltas, name));
  thread.writes.takeRecent();

  const changedFiles = (): string[] => {
    for (const { changes, isTraced, isCheck } of thread.writes.takeRecent()) {
      // Where the system says what a command wrote, the rest is someone else's. What a check builds is no change.
      const isWork = (delta: FileDelta): boolean =>
        delta.ignored || isFolderDelta(delta)
          ? !delta.uncertain && !isCheck && !isIncidental(delta.path)
          : !(delta.uncertain && isTraced);
      for (const delta of changes) if (isWork(delta)) deltas.push(delta);
    }
    const folders = deltas.filter(isFolderDelta);
    const net = [...netDeltas(deltas.filter((delta) => !isFolderDelta(delta))), ...folders];
    return [...new Set(net.map(({ path }) => thread.workspace.nameOf(path)))];
  };
  let checked = start.ledger?.checks;

  return {
    async beforeTool({ effect }) {
      if (effect?.type !== 'read' && !memory.known && changedFiles().length === 0) await line.recall();
      return undefined;
    },
    async afterTool() {
      const checks = thread.view.state?.ledger?.checks;
      if (checks !== checked && changedFiles().length === 0) await line.noteFailures();
      checked = checks;
      return undefined;
    },
    async beforeEnd() {
      await thread.writes.flush();
      const files = changedFiles();
      // In plan mode the sandbox is read-only, where few checks can run.
      if (files.length === 0 || thread.settings.planning) return undefined;
      const objection = await line.hold(files, checkInTurn(thread, turn));
      if (objection) thread.warn("A rule's check fails, so the work goes back to the model.");
      return objection;
    },
    async afterTurn() {
      const files = changedFiles();
      return files.length > 0 ? { finish: await line.report(files) } : undefined;
    },
  };
}
