import { hash, randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type CommandRun, isInside } from '@epiphany/protocol';
import { storeFile } from '@epiphany/rollout';
import { readParts } from '@epiphany/sandbox';
import { attempt, isIncidental, relativeInside, type Sight, type Snapshots, tryLstat } from '@epiphany/workspace';

/** How soon other processes learn what a command that still runs has written. */
const POLL_MS = 1000;
const TICK_MS = 35;
const DEPENDENCIES = /\/(node_modules|site-packages|dist-packages|gems)\//;

type Process = NonNullable<CommandRun['process']>;

/** What a check can depend on, at one time. */
export interface Look {
  digest: string;
  sight: Sight;
  epoch: string;
}

/** What else a check's script does. */
export interface Company {
  /** Something that may write comes after it, so what the script wrote out of sight is not the check's own. */
  isFollowed?: boolean;
  /** Where the script has commands that may write and are no checks. */
  edits?: { before: boolean; after: boolean };
  /** A time before the check began, and after what came before it. */
  startedAt?: number | undefined;
}

interface Followed {
  run: Pick<CommandRun, 'command' | 'cwd' | 'policy'> & { isCheck: boolean };
  /** From before it began. */
  before: Sight | undefined;
  /** Each path that it has written, as it was at the last look. */
  known: Map<string, number | undefined>;
}

/** Where the system does not say what a command wrote. Only a check is slow enough to be worth a look at every file. */
async function mayHaveWritten({ run, before }: Followed, hasEnded: boolean, after: Sight): Promise<boolean> {
  if (run.isCheck && before) return hasEnded && after.missedChangeSince(before);
  return !(await readParts(run.command, run.cwd)).seemsToOnlyRead;
}

/**
 * The content that checks run on. Listed files are hashed. The rest, such as `node_modules`, is too large for that, so
 * an _epoch_ stands for it, which is drawn anew whenever an agent may have written there. It is a file in the home and
 * no part of a state, so that every thread and process goes by it, and no rewind takes it back.
 */
export class Content {
  readonly #followed = new Map<Process, Followed>();
  /** The epochs between which only this command wrote. */
  readonly #own = new WeakMap<Process, { from: string; to: string }>();
  #queue: Promise<unknown> = Promise.resolve();
  #isWanted = false;
  #advancedAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly place: { top: string; snapshots: Snapshots; epochFile: string }) {}

  /** Undefined for a folder that cannot be listed, where no check can be current. */
  look(): Promise<Look | undefined> {
    this.#isWanted = true;
    const look = this.#queue.then(() => this.#look()).catch(() => undefined);
    this.#queue = look;
    return look;
  }

  /** The latest sight, where writes are followed. */
  get lastSight(): Sight | undefined {
    return this.#isOn ? this.place.snapshots.lastSight : undefined;
  }

  /** The same, taken now: a write may remove an ignored file that no survey has met yet. */
  async freshSight(): Promise<Sight | undefined> {
    return this.#isOn ? (await this.look())?.sight : undefined;
  }

  /** The look before a check. From the first one on, every process follows the writes in this worktree. */
  async lookBeforeCheck(): Promise<Look | undefined> {
    if (!existsSync(this.place.epochFile)) storeFile(this.place.epochFile, '', { durable: false });
    // File times are coarse, and what was written just now must not pass for this check's doing.
    if (performance.now() - this.#advancedAt < TICK_MS) await sleep(TICK_MS);
    await this.place.snapshots.audit();
    return this.look();
  }

  /**
   * The digest of what a command ran on, from the look before it to now. Undefined if that changed under it.
   * What it built itself is no such change, nor is what its script wrote before it began.
   */
  async heldSince(before: Look | undefined, process: Process, { isFollowed, edits, startedAt }: Company) {
    await this.place.snapshots.audit();
    const after = await this.look();
    // Between two edits, such as a stash and its return, it ran on content that no look has seen.
    if (!before || !after || (edits?.before && edits.after)) return undefined;
    const changed = after.sight.writtenSince(before.sight);
    const during = changed.filter((path) => !startedAt || !after.sight.isSettledBy(path, startedAt, before.sight));
    if (before.sight.digest !== after.sight.digest && (during.length > 0 || changed.length === 0)) return undefined;
    const built = edits?.before || edits?.after ? [] : process.written();
    const written = new Set(built?.map((path) => relativeInside(this.place.top, path)));
    if (during.some((path) => !written.has(path))) return undefined;
    const own = isFollowed ? undefined : this.#own.get(process);
    const isSame = before.epoch === after.epoch || (own?.from === before.epoch && own.to === after.epoch);
    return isSame ? after.digest : undefined;
  }

  /** Whether a command has ended others' results by what it wrote out of sight. */
  wroteUnseen(process: Process): boolean {
    return this.#own.has(process);
  }

  /** Follows a command of an agent's to its end. `before` is the latest sight from before it began. */
  follow(process: Process & { exited: Promise<number> }, run: Followed['run'], before: Sight | undefined): void {
    this.#followed.set(process, { run, before, known: new Map() });
    const mayMatter = (): boolean =>
      this.#isOn && (process.written()?.some((path) => this.#isBeyond(path, run) || this.#inside(path)) ?? true);
    const timer = setInterval(() => {
      if (!this.#own.has(process) && process.written() && mayMatter()) void this.look();
    }, POLL_MS).unref();
    void process.exited.then(() => {
      clearInterval(timer);
      if (mayMatter()) void this.look();
      else this.#followed.delete(process);
    });
  }

  /** An agent or a rewind wrote these absolute paths or, with no list, may have written anywhere. */
  async wrote(paths?: readonly string[], before = this.lastSight): Promise<void> {
    const isListed = (file: string): boolean => before?.lists(this.#inside(file) ?? '') === true;
    if (!this.#isOn || paths?.every(isListed)) return;
    const after = paths && (await this.look())?.sight;
    if (!paths || !after || paths.some((path) => this.#isUnseen(path, before, after) ?? !isIncidental(path)))
      this.#advance();
  }

  /** Resolves once the commands that have ended are accounted for. */
  async settled(): Promise<void> {
    await this.#queue;
  }

  get #isOn(): boolean {
    return this.#isWanted || existsSync(this.place.epochFile);
  }

  get #epoch(): string {
    return attempt(() => readFileSync(this.place.epochFile, 'utf8')) ?? '';
  }

  #advance(by?: Process): void {
    const [from, to, own] = [this.#epoch, randomBytes(8).toString('hex'), by && this.#own.get(by)];
    storeFile(this.place.epochFile, to, { durable: false });
    this.#advancedAt = performance.now();
    if (by) this.#own.set(by, { from: own?.to === from ? own.from : from, to });
  }

  async #look(): Promise<Look> {
    // Asked before the survey, so that all which these commands wrote is in it.
    const reports = [...this.#followed].map(([process, followed]) => {
      const hasEnded = process.exitCode !== undefined;
      return { process, followed, hasEnded, written: process.written() };
    });
    for (const { written = [] } of reports) this.place.snapshots.suspect(written);
    const sight = await this.place.snapshots.sight();
    for (const { process, followed, hasEnded, written } of reports) {
      const wrote = written
        ? this.#wroteUnseen(followed, written, sight)
        : (hasEnded || !this.#own.has(process)) && (await mayHaveWritten(followed, hasEnded, sight));
      if (wrote) this.#advance(process);
      if (hasEnded) this.#followed.delete(process);
    }
    const epoch = this.#epoch;
    return { sight, epoch, digest: epoch ? hash('sha256', `${sight.digest} ${epoch}`) : sight.digest };
  }

  #wroteUnseen({ run, before, known }: Followed, written: string[], after: Sight): boolean {
    const news = written.filter((path) => {
      const [wasKnown, was, now] = [known.has(path), known.get(path), tryLstat(path)?.ctimeMs];
      known.set(path, now);
      return !wasKnown || was !== now;
    });
    if (news.some((path) => this.#isUnseen(path, before, after) ?? this.#isBeyond(path, run))) return true;
    const inside = news.flatMap((path) => this.#inside(path) ?? []);
    return before !== undefined && after.emptyFolderChanged(before, inside);
  }

  /** A path from the top, if it lies in the worktree and may matter to a check. */
  #inside(file: string): string | undefined {
    const path = relativeInside(this.place.top, file);
    return path && !isIncidental(path) ? path : undefined;
  }

  /** Undefined for a path outside the worktree. */
  #isUnseen(file: string, before: Sight | undefined, after: Sight): boolean | undefined {
    if (!isInside(this.place.top, file)) return undefined;
    const path = this.#inside(file);
    if (!path) return false;
    return after.misses(path) || (before ? before.misses(path) : !tryLstat(file));
  }

  /** Outside the worktree, commands write mostly caches and temporary files. */
  #isBeyond(file: string, { policy }: Followed['run']): boolean {
    if (isInside(this.place.top, file) || isIncidental(file)) return false;
    if (policy.type === 'workspaceWrite') return policy.writableRoots.some((root) => isInside(root, file));
    return DEPENDENCIES.test(file);
  }
}
