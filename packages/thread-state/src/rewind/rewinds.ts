import {
  EpiphanyError,
  messageOf,
  type Payload,
  type RewindReport,
  type RolloutEntry,
  type RolloutRecord,
  type ThreadEvent,
} from '@epiphany/protocol';
import { bookkeeping, replay, stamp, type ThreadLog, type ThreadView } from '@epiphany/rollout';
import { dropDangling } from '@epiphany/state';
import type { Workspace } from '../workspace/workspace.js';
import { keptEntries } from './kept-state.js';
import { type FilePlan, planFiles, untouched } from './plan-files.js';
import {
  type Past,
  planRedo,
  planRewind,
  previewOf,
  type RewindOptions,
  type RewindPlan,
  type RewindPreview,
  type RewindTarget,
} from './plan-rewind.js';
import { reportOf } from './report.js';
import { unfinishedIn } from './unfinished.js';

export interface RewindHost {
  readonly log: ThreadLog;
  workspace(): Workspace;
  cwd(): string;
  isRunning(): boolean;
  relatives(): RolloutRecord[][];
  /** Runs a task that no turn may overlap. */
  exclusively<T>(task: () => Promise<T>): Promise<T>;
  /** Records what the commands that still run have changed. With `stop`, it ends them first. */
  settleCommands(options: { stop: boolean }): Promise<void>;
  emit(event: ThreadEvent): void;
  /** The turns that stand have changed. */
  rewound(): Promise<void>;
}

const PROGRESS_EVERY_MS = 200;

/** A thread that has never had a state has no revisions to use up. */
const nextRevision = ({ lastRevision }: ThreadView): number => (lastRevision > 0 ? lastRevision + 1 : 0);

/** Takes a thread back and forth: its conversation, its state and its files. */
export class Rewinds {
  constructor(private readonly host: RewindHost) {}

  async preview(request: Parameters<typeof previewOf>[1]): Promise<RewindPreview> {
    if (!this.host.isRunning()) await this.host.settleCommands({ stop: false });
    await this.host.log.catchUp();
    return previewOf(this.#past(), request);
  }

  /** Returns the thread to the moment just before a turn began. After one that was cut short, it finishes that instead. */
  rewind(target: RewindTarget, options: RewindOptions = {}): Promise<RewindReport> {
    return this.host.exclusively(async () => {
      const confirmed = async (): Promise<RewindPlan> => {
        const plan = await planRewind(this.#past(), target, options);
        if (!options.expectedPlanId || plan.matches(options.expectedPlanId)) return plan;
        throw new EpiphanyError(
          'previewOutdated',
          'The thread or its files have changed since the preview, so nothing was undone. Look at it again.',
        );
      };
      // A command that is still running would write over what is restored. A refusal must not cost it its life.
      if (options.restoreFiles) {
        await this.host.settleCommands({ stop: false });
        if (options.expectedPlanId) await confirmed();
        await this.host.settleCommands({ stop: true });
      }
      return this.#carryOut('undo', confirmed, (view, { cut, files }) => {
        if (!cut) return [];
        const revision = nextRevision(view);
        return [
          {
            type: 'rolled_back',
            payload: { before_turn_id: cut.turnId, revision, ...this.#restoring(files), ...this.#left(files) },
          },
          ...(options.keepRules ? keptEntries(cut.states, revision) : []),
        ];
      });
    });
  }

  /** Takes back the latest rewind. Updates that were made since stay, but for what they built on records that now go. */
  redo(): Promise<RewindReport> {
    return this.host.exclusively(() =>
      this.#carryOut(
        'redo',
        () => planRedo(this.#past()),
        (view, { files, finishes }) => {
          if (finishes) return [];
          const entry: RolloutEntry = {
            type: 'rollback_undone',
            payload: { revision: nextRevision(view), ...this.#restoring(files) },
          };
          return [entry, ...bookkeeping(replay([...this.host.log.rollout.readAll(), ...stamp([entry])]), dropDangling)];
        },
      ),
    );
  }

  /** Before a turn: it must not start on files that are half restored. */
  async finish(): Promise<void> {
    const [log, workspace] = [this.host.log, this.host.workspace()];
    const unfinished = log.view.restoring ? unfinishedIn(workspace, log.rollout.readAll()) : undefined;
    if (!unfinished) return;
    const cause = unfinished.record.type === 'rolled_back' ? 'undo' : 'redo';
    this.host.emit({
      type: 'warning',
      message: `The last ${cause} was cut short. Its remaining files are put back first.`,
    });
    workspace.snapshots.tidy(unfinished.deltas.map(({ path }) => path));
    await this.#restore(cause, await planFiles(workspace, unfinished.deltas));
  }

  #past(): Past {
    const [log, workspace] = [this.host.log, this.host.workspace()];
    return {
      all: log.rollout.readAll(),
      workspace,
      cwd: this.host.cwd(),
      running: this.host.isRunning(),
      relatives: () => this.host.relatives(),
    };
  }

  #restoring({ restore }: FilePlan): Pick<Payload<'rolled_back'>, 'restored' | 'root' | 'pending'> {
    return restore.length > 0 ? { restored: restore, root: this.host.workspace().top, pending: true } : {};
  }

  #left(files: FilePlan): Pick<Payload<'rolled_back'>, 'left'> {
    const report = reportOf({ workspace: this.host.workspace(), cwd: this.host.cwd() }, files, '');
    const remarks = report.warnings.concat(report.beyondProject ?? []);
    return report.skippedPaths.length + remarks.length > 0 ? { left: { paths: report.skipReasons, remarks } } : {};
  }

  /** The rollout names the files before they change, so that after a crash the job can be finished or taken back. */
  async #carryOut<Plan extends RewindPlan>(
    cause: 'undo' | 'redo',
    makePlan: () => Promise<Plan>,
    entriesOf: (view: ThreadView, plan: Plan) => RolloutEntry[],
  ): Promise<RewindReport> {
    const [log, workspace] = [this.host.log, this.host.workspace()];
    const made: Plan[] = [];
    await log.transact(
      async (view) => {
        const plan = await makePlan();
        made.push(plan);
        return entriesOf(view, plan);
      },
      { durable: true },
    );
    const [plan] = made;
    if (!plan) throw new Error('The rewind was not planned.');
    workspace.snapshots.tidy(plan.unfinished?.deltas.map(({ path }) => path) ?? []);
    const outcome = await this.#restore(cause, plan.files);
    // The thread's next turn tries again.
    await this.host.rewound().catch((error: unknown) => this.host.emit({ type: 'warning', message: messageOf(error) }));
    return reportOf({ workspace, cwd: this.host.cwd() }, outcome, plan.planId);
  }

  /** Returns what came of the plan. */
  async #restore(cause: 'undo' | 'redo', plan: FilePlan): Promise<FilePlan> {
    const [log, workspace] = [this.host.log, this.host.workspace()];
    let [outcome, toldAt] = [plan, performance.now()];
    const onProgress = (done: number, total: number): void => {
      if (performance.now() - toldAt < PROGRESS_EVERY_MS) return;
      toldAt = performance.now();
      this.host.emit({ type: 'restoreProgress', done, total });
    };
    // These are a kindness, and must not keep the files from going back.
    if (cause === 'undo') await workspace.snapshots.setAsideEarlier(plan.left).catch(() => {});
    try {
      if (plan.restore.length > 0) await workspace.snapshots.restore(plan, { cause, onProgress });
    } catch (error) {
      const { skipped, warnings } = untouched(
        plan.restore,
        `${messageOf(error)} Mend the cause, and ${cause} again to finish.`,
      );
      outcome = {
        ...plan,
        restore: [],
        skipped: [...skipped, ...plan.skipped],
        warnings: [...warnings, ...plan.warnings],
      };
    }
    if (outcome === plan && log.view.restoring)
      await log.transact(() => [{ type: 'files_restored', payload: {} }], { durable: true });
    if (plan.restore.length > 0) await workspace.restored(plan.restore);
    for (const message of outcome.warnings) this.host.emit({ type: 'warning', message });
    return outcome;
  }
}
