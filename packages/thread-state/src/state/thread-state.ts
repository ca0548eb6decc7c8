import type { SymbolQuery } from '@epiphany/code-intel';
import { EpiphanyStateInstructions, rulesThatDoNotFit } from '@epiphany/context';
import {
  EpiphanyError,
  type EpiphanyThreadState,
  type Evidence,
  type Fragment,
  type Retrieval,
  type RolloutEntry,
  type SymbolAnswer,
} from '@epiphany/protocol';
import type { SearchOptions } from '@epiphany/retrieval';
import {
  type Author,
  revisionEntry,
  stateAtRevision,
  stateOf,
  type ThreadLog,
  type ThreadView,
  withRunningRequests,
} from '@epiphany/rollout';
import {
  applyPatch,
  carryChange,
  changedFields,
  dropDangling,
  guardUnseen,
  type PatchResult,
  promote,
  type Promotion,
  type PromotionResult,
} from '@epiphany/state';
import type { ModelPaths } from '../model-paths.js';
import { backgroundOf } from '../project/background.js';
import type { Project } from '../project/project.js';
import { ready, tooManyRules } from '../project/rules.js';
import { passOnRules, type RuleSource, ruleEntries, stateWithRules } from '../project/thread-rules.js';
import type { Workspace } from '../workspace/workspace.js';
import { requireState } from './require-state.js';
import { show } from './show.js';

export interface UpdateResult {
  revision: number;
  changedFields: string[];
  epiphanyState: EpiphanyThreadState;
  warnings: string[];
}

/** A model must not write over what the user wrote since it last heard of the state. */
function guard({ state, seen }: ThreadView, next: EpiphanyThreadState, { origin, sight, seen: isOwn }: Author): void {
  if (origin !== 'model' || !state) return;
  if (isOwn) guardUnseen(seen?.state ?? { revision: 0 }, state, next);
  if (!sight?.state) return;
  const heard = sight.state;
  // A refusal quotes the user's text, which the model has then seen.
  sight.state = state;
  guardUnseen(heard, state, next);
  sight.state = carryChange(heard, state, next);
}

/** The operations on a thread's state, the same for a client, the model and another agent. */
export class ThreadState {
  constructor(
    private readonly log: ThreadLog,
    private readonly workspace: () => Workspace,
    /** Resolves once listeners have heard of every revision so far. */
    private readonly announced: () => Promise<void>,
    private readonly isRunning: () => boolean,
    private readonly place: { readonly project: Project; readonly paths: ModelPaths },
  ) {}

  /** Stores in the thread what has changed in its project's rules. */
  async syncRules(): Promise<void> {
    await this.log.catchUp();
    const source = await this.#ruleSource();
    if (source && stateWithRules(this.log.view, source) !== this.log.view.state)
      await this.log.transact((view) => ruleEntries(view, source));
  }

  /** The state with all that is derived, or null for a plain thread. */
  async read({ revision }: { revision?: number } = {}): Promise<EpiphanyThreadState | null> {
    await this.log.catchUp();
    const state = revision === undefined ? await this.#latest() : stateAtRevision(this.log.rollout.readAll(), revision);
    if (revision && state === undefined) {
      throw new EpiphanyError(
        'notFound',
        `This thread has no revision ${revision}; its latest is ${this.log.view.lastRevision}.`,
      );
    }
    return state ? this.present(state) : null;
  }

  /** A stored state as clients get it. */
  async present(state: EpiphanyThreadState): Promise<EpiphanyThreadState> {
    const workspace = this.workspace();
    return { ...(await show(workspace, state)), retrieval: workspace.retrievalState() };
  }

  /** The block, exactly as a model would get it now. */
  async prompt(): Promise<string | null> {
    const shown = await this.read();
    return shown && (await this.block(shown)).text;
  }

  async block(shown: EpiphanyThreadState): Promise<Fragment> {
    const { project, paths } = this.place;
    const isNew = !this.log.view.meta.agent && (shown.ledger?.requests?.length ?? 0) <= 1;
    const background = await backgroundOf(project, { isNew, path: this.log.rollout.path, cwd: paths.cwd });
    return EpiphanyStateInstructions.render(paths.shown(shown), { background });
  }

  /** Applies a patch whole or not at all, and resolves once it is on disk. */
  async update(
    patch: unknown,
    { expectedRevision, overrule, ...author }: Partial<Author> & { expectedRevision?: number; overrule?: boolean } = {},
  ): Promise<UpdateResult> {
    const origin = author.origin ?? 'user';
    let fields: string[] = [];
    const state = await this.#revise(async (view) => {
      const revision = view.state?.revision ?? 0;
      if (expectedRevision !== undefined && expectedRevision !== revision) {
        const message = `The state is at revision ${revision}, not ${expectedRevision}. Read it again, then send the patch anew.`;
        throw new EpiphanyError('revisionConflict', message);
      }
      const shown = view.state && (await show(this.workspace(), view.state));
      const entry = await this.#anchored(
        view,
        applyPatch(view.state, patch, { origin, shown, overrule }),
        {
          ...author,
          origin,
        },
        patch,
      );
      fields = entry.payload.delta ? changedFields(entry.payload.delta) : [];
      return [entry];
    });
    const epiphanyState = await this.present(state);
    const cut = origin === 'user' && fields.includes('invariants') ? rulesThatDoNotFit(epiphanyState) : 0;
    const warnings = cut > 0 ? [tooManyRules(cut)] : [];
    return { revision: state.revision, changedFields: fields, epiphanyState, warnings };
  }

  /** Gives a plain thread its first state. */
  async activate(): Promise<void> {
    await this.syncRules();
    if (!this.log.view.state) await this.update({ mode: { name: 'observe' } });
  }

  async promote(
    promotion: Promotion,
    author: Author = { origin: 'user' },
  ): Promise<{ accepted: boolean; reasons: string[]; evidence?: Evidence[]; revision?: number }> {
    let verdict: Pick<PromotionResult, 'accepted' | 'reasons' | 'evidence'> = { accepted: false, reasons: [] };
    const { revision } = await this.#revise(async (view) => {
      const state = requireState(view);
      const shown = await show(this.workspace(), state);
      const { accepted, reasons, evidence, ...outcome } = promote(state, promotion, { origin: author.origin, shown });
      verdict = { accepted, reasons, ...(evidence && { evidence }) };
      return accepted ? [await this.#anchored(view, outcome, author)] : [];
    });
    return verdict.accepted ? { ...verdict, revision } : verdict;
  }

  /** Changes an active thread's state by one of the harness's rules, as a new revision. */
  apply(rule: (state: EpiphanyThreadState) => EpiphanyThreadState, author: Author): Promise<EpiphanyThreadState> {
    return this.#revise(async (view) => {
      const next = rule(requireState(view));
      guard(view, next, author);
      return [revisionEntry(view, next, author)];
    });
  }

  /** Makes the user's change that leads from one state to another, as a new revision. The project's rules follow it. */
  carry(from: EpiphanyThreadState | undefined, to: EpiphanyThreadState): Promise<EpiphanyThreadState> {
    return this.#revise(async (view) => {
      const now = requireState(view);
      const state = dropDangling(carryChange(now, from, to));
      const remove = now.invariants
        ?.map(({ id }) => id)
        .filter((id) => !state.invariants?.some((rule) => rule.id === id));
      return [await this.#anchored(view, { state, reanchor: [] }, { origin: 'user' }, { remove })];
    });
  }

  async retrieve(query: string, options?: SearchOptions): Promise<Retrieval> {
    const { state } = this.log.view;
    const workspace = this.workspace();
    const shown = state?.graphs && (await workspace.anchors.resolve(state));
    return workspace.retrieve(query, { folder: this.place.paths.cwd, ...options }, shown);
  }

  symbols(query: SymbolQuery): Promise<SymbolAnswer> {
    return this.workspace().symbols(query);
  }

  async #anchored(
    view: ThreadView,
    { state, reanchor, overflow }: PatchResult,
    author: Author,
    patch?: unknown,
  ): Promise<ReturnType<typeof revisionEntry>> {
    guard(view, state, author);
    const own = await this.workspace().anchors.anchor(view.state, state, reanchor);
    const source = this.#sourceNow();
    if (author.origin === 'user') await passOnRules(source.memory, view.state, own, patch);
    const anchored = stateWithRules(view, source, own) ?? own;
    const { type, payload } = revisionEntry(view, view.state ? anchored : withRunningRequests(view, anchored), author);
    return { type, payload: { ...payload, overflow } };
  }

  #sourceNow(): RuleSource {
    const { memory, workspace } = this.place.project;
    return { memory, atTop: workspace === this.workspace() };
  }

  /** Undefined for a thread that was asked to stay plain, which then costs nothing. */
  async #ruleSource(): Promise<RuleSource | undefined> {
    if (this.log.view.meta.plain && !this.log.view.state) return undefined;
    await ready(this.place.project);
    return this.#sourceNow();
  }

  async #latest(): Promise<EpiphanyThreadState | undefined> {
    const source = await this.#ruleSource();
    return source && stateWithRules(this.log.view, source, stateOf(this.log.view, this.isRunning));
  }

  async #revise(decide: (view: ThreadView) => Promise<RolloutEntry[]>): Promise<EpiphanyThreadState> {
    await this.syncRules();
    const state = await this.log.transact(decide, { durable: true });
    await this.announced();
    return state ?? requireState(this.log.view);
  }
}
